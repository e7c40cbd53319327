//! Writes that leave a file or a folder either as it was or whole, whenever they are interrupted.

use std::fs::{self, File};
use std::io::ErrorKind::{PermissionDenied, ResourceBusy};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::{TempDir, TempPath};

use crate::model::{AtPath, Error, Result};
use crate::text::file_name;

/// The name of a draft repeats, so that one which a kill left behind goes with the next write.
pub(super) const DRAFT: &str = ".judge-draft";
/// A new folder is filled as `.judge-XXXXXX/problem`.
const HIDDEN: &str = ".judge-";
const FILLED: &str = "problem";

/// The sole right to write in a folder. It locks the folder itself, and so leaves no file behind.
pub struct Lock {
    folder: PathBuf,
    _held: File,
}

impl Lock {
    /// Waits for whoever holds it.
    pub fn take(folder: &Path) -> Result<Self> {
        let held = File::open(folder).at_path("open", folder)?;
        held.lock().at_path("lock", folder)?;
        Ok(Self { folder: folder.into(), _held: held })
    }

    pub fn write(&self, file: &Path, contents: &[u8]) -> Result<()> {
        self.write_checked(file, contents, |_| Ok(()))
    }

    /// Leaves `file` as it is unless `check` accepts a draft of it.
    pub fn write_checked(
        &self,
        file: &Path,
        contents: &[u8],
        check: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<()> {
        if file.metadata().is_ok_and(|old| old.permissions().readonly()) {
            return Err(Error::new(format!("{} is read-only", file.display()))
                .help("make it writable, or work on a copy"));
        }
        let draft = draft(self.folder.join(DRAFT), file, contents).at_path("write", file)?;
        check(&draft)?;
        put(draft, file).at_path("write", file)
    }
}

/// Writes at `path` what `file` is meant to become. Dropping the result removes it.
pub(super) fn draft(path: PathBuf, file: &Path, contents: &[u8]) -> io::Result<TempPath> {
    let (draft, new) = unsynced_draft(path, file, contents)?;
    new.sync_all().map(|()| draft)
}

/// Far quicker, and as safe against all but a crash of the machine.
pub(super) fn unsynced_draft(
    path: PathBuf,
    file: &Path,
    contents: &[u8],
) -> io::Result<(TempPath, File)> {
    let draft = TempPath::try_from_path(path)?;
    let _ = fs::remove_file(&draft);
    let mut new = File::create_new(&draft)?;
    new.write_all(contents)?;
    file.metadata().map_or(Ok(()), |old| new.set_permissions(old.permissions()))?;
    Ok((draft, new))
}

/// Goes through a symlink rather than replace it.
pub(super) fn put(draft: TempPath, file: &Path) -> io::Result<()> {
    let real = file.canonicalize().unwrap_or_else(|_| file.into());
    fs::rename(&draft, &real)?;
    // Not every file system can sync a folder, and the file is in place either way.
    let _ = File::open(real.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Writes a file. If one is there already, it survives a failure.
pub fn replace(file: &Path, contents: &[u8]) -> Result<()> {
    let is_stream = file.starts_with("/dev/fd") || file.parent() == Some(Path::new("/dev"));
    if let Some(old) = file.canonicalize().ok().filter(|old| old.is_file() && !is_stream) {
        let name = format!("{DRAFT}-{:.8}", blake3::hash(file_name(&old).as_bytes()).to_hex());
        match draft(old.with_file_name(name), &old, contents).and_then(|draft| put(draft, &old)) {
            // In a closed folder, or mounted into a container, a file can only be written in place.
            Err(cause) if [PermissionDenied, ResourceBusy].contains(&cause.kind()) => {}
            result => return result.at_path("write", file),
        }
    }
    fs::write(file, contents).at_path("write", file)
}

/// Fills a hidden folder beside `target`, and renames it. That fails if `target` holds anything.
pub fn create_folder<T>(target: &Path, fill: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    in_hidden_folder(target, |folder, place| {
        let value = fill(folder)?;
        fs::rename(folder, place).at_path("create", target).map(|()| value)
    })
}

/// `make` writes a file, and may use the folder around it. The file then becomes `target`, unless
/// that exists.
pub fn create_file<T>(target: &Path, make: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
    in_hidden_folder(target, |folder, place| {
        let draft = TempPath::try_from_path(folder.join(DRAFT)).at_path("create", target)?;
        let value = make(&draft)?;
        draft.persist_noclobber(place).map_err(io::Error::from).at_path("create", target)?;
        Ok(value)
    })
}

/// `work` gets an empty folder beside `target`, and the whole path of `target`.
fn in_hidden_folder<T>(target: &Path, work: impl FnOnce(&Path, &Path) -> Result<T>) -> Result<T> {
    let place = std::path::absolute(target).at_path("find", target)?;
    let parent = place.parent().unwrap_or(&place);
    fs::create_dir_all(parent).at_path("create", parent)?;
    remove_abandoned(parent);
    let hidden = TempDir::with_prefix_in(HIDDEN, parent).at_path("write in", parent)?;
    let _in_use = File::open(hidden.path()).inspect(|held| _ = held.lock_shared());
    // The temporary folder itself is private, and a problem's is not.
    let folder = hidden.path().join(FILLED);
    fs::create_dir_all(&folder).at_path("write in", parent)?;
    work(&folder, &place)
}

/// Removes the hidden folders of judges that were killed, and so no longer lock them.
fn remove_abandoned(parent: &Path) {
    let list = |folder: &Path| folder.read_dir().into_iter().flatten().flatten();
    for path in list(parent).map(|entry| entry.path()) {
        if file_name(&path).strip_prefix(HIDDEN).is_some_and(|rest| rest.len() == 6)
            && list(&path).all(|entry| entry.file_name() == FILLED)
            && let Ok(held) = File::open(&path)
            && held.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(&path);
        }
    }
}
