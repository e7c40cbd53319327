//! A stored folder.
//!
//! Whoever uses an entry holds a shared lock on its folder, which keeps it from being trimmed.
//! Whoever fills it also holds its `lock` file. Its `seal`, a hash of its files, is written last.

use std::convert::Infallible;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::PoisonError;
use std::time::{Duration, SystemTime};

use super::trim::files_under;
use super::{Cache, Key};
use crate::disk::remove;
use crate::model::{AtPath, Error, Result};

/// An entry's time of last use is kept no finer than this.
const TOUCH_INTERVAL: Duration = Duration::from_secs(3600);

#[derive(Debug)]
pub struct Entry {
    files: PathBuf,
    /// The plain files that the seal covers.
    pub contents: Vec<PathBuf>,
    in_use: File,
    _exclusive: Option<File>,
}

impl Entry {
    pub fn path(&self) -> &Path {
        &self.files
    }
}

impl Cache {
    /// The folder stored under `key`. If there is none, `fill` gets an empty one; what it leaves is
    /// stored, unless it gives a refusal.
    pub fn folder<Refusal>(
        &self,
        key: &Key,
        fill: impl FnOnce(&Path) -> Result<Result<(), Refusal>>,
    ) -> Result<Result<Entry, Refusal>> {
        let mut entry = self.hold(key)?;
        let seal = entry.files.with_file_name("seal");
        let is_whole = |entry: &mut Entry| {
            fs::read_to_string(&seal)
                .is_ok_and(|seal| fingerprint(entry).is_ok_and(|now| now.0 == seal))
        };
        if is_whole(&mut entry) {
            return Ok(Ok(entry));
        }
        let _filling = lock(&entry)?;
        if is_whole(&mut entry) {
            return Ok(Ok(entry));
        }
        let clear = || remove(&seal).and(remove(&entry.files));
        writing(clear().and_then(|()| fs::create_dir(&entry.files)), &entry.files)?;
        let filled = fill(&entry.files);
        if !matches!(filled, Ok(Ok(()))) {
            let _ = clear();
            return filled.map(|refused| refused.map(|()| entry));
        }
        let (digest, bytes) = writing(fingerprint(&mut entry), &entry.files)?;
        writing(fs::write(&seal, digest), &seal)?;
        self.count_added(bytes);
        Ok(Ok(entry))
    }

    /// As `folder`, for one that cannot be refused and stays in place until the judge ends.
    pub fn keep(&self, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let Ok(entry) = self.folder(key, |folder| fill(folder).map(Ok::<(), Infallible>))?;
        let mut kept = self.kept.lock().unwrap_or_else(PoisonError::into_inner);
        kept.insert(entry.files.clone(), entry.in_use);
        Ok(entry.files)
    }

    /// A folder that keeps whatever is left in it, for one user at a time.
    pub fn workshop(&self, key: &Key) -> Result<Entry> {
        let mut entry = self.hold(key)?;
        entry._exclusive = Some(lock(&entry)?);
        writing(fs::create_dir_all(&entry.files), &entry.files)?;
        Ok(entry)
    }

    fn hold(&self, key: &Key) -> Result<Entry> {
        let folder = self.root.join("folders").join(key.name());
        let open = || loop {
            if !folder.is_dir() {
                let _ = fs::remove_file(&folder);
                fs::create_dir_all(&folder)?;
            }
            let held = match File::open(&folder) {
                Err(cause) if cause.kind() == io::ErrorKind::NotFound => continue,
                held => held?,
            };
            // Some network file systems cannot lock a folder; nor can they then trim it.
            let _ = held.lock_shared();
            let metadata = held.metadata()?;
            // It may have been trimmed while this waited.
            if folder.metadata().is_ok_and(|now| now.ino() == metadata.ino()) {
                if metadata.modified()?.elapsed().is_ok_and(|age| age > TOUCH_INTERVAL) {
                    let _ = held.set_modified(SystemTime::now());
                }
                return Ok(held);
            }
        };
        let (in_use, files) = (writing(open(), &folder)?, folder.join("files"));
        Ok(Entry { in_use, files, contents: Vec::new(), _exclusive: None })
    }
}

fn lock(entry: &Entry) -> Result<File> {
    let path = entry.files.with_file_name("lock");
    writing(File::create(&path).and_then(|file| file.lock().map(|()| file)), &path)
}

fn writing<T>(result: io::Result<T>, path: &Path) -> Result<T> {
    let help =
        "free some space, run `judge cache --clear`, or set XDG_CACHE_HOME to another folder";
    result.at_path("write to the cache at", path).map_err(|error: Error| error.help(help))
}

/// A hash of the names, modes and contents of the plain files, and their total size.
fn fingerprint(entry: &mut Entry) -> io::Result<(String, u64)> {
    let (mut key, mut bytes) = (Key::new("seal"), 0);
    entry.contents.clear();
    for (path, metadata) in files_under(&entry.files)? {
        let content = blake3::Hasher::new().update_reader(File::open(&path)?)?.finalize();
        let mode = metadata.permissions().mode().to_le_bytes();
        key = key.with_path(&path).with(mode).with(content.as_bytes());
        bytes += metadata.len();
        entry.contents.push(path);
    }
    Ok((key.name(), bytes))
}
