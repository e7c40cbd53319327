//! A stranger's folder, read within limits. No symlink leads out of it.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use crate::disk::entries;
use crate::model::{AtPath, Error, MIB, Result, show_bytes};
use crate::problem::MAX_DATA_BYTES;
use crate::text::{clean_text, list_names, too_large};

const MOST_ENTRIES: usize = 400_000;
const DEEPEST: usize = 16;
const MAX_TEXT_BYTES: u64 = 4 * MIB;
/// Of all the programs and texts together, which are held in memory.
const MAX_HELD_BYTES: u64 = 256 * MIB;

/// Its methods take and give paths from its top.
pub struct Tree {
    top: PathBuf,
    /// The top, as the user knows it.
    shown: PathBuf,
    entries_seen: Cell<usize>,
    bytes_held: Cell<u64>,
}

impl Tree {
    pub fn new(top: &Path, shown: &Path) -> Result<Self> {
        let top = top.canonicalize().at_path("read", shown)?;
        Ok(Self { top, shown: shown.into(), entries_seen: 0.into(), bytes_held: 0.into() })
    }

    pub fn top(&self) -> &Path {
        &self.top
    }

    pub fn shown(&self, path: impl AsRef<Path>) -> PathBuf {
        self.shown.join(path).components().collect()
    }

    pub fn has(&self, path: impl AsRef<Path>) -> bool {
        self.top.join(path).symlink_metadata().is_ok()
    }

    pub fn is_folder(&self, path: impl AsRef<Path>) -> bool {
        self.top.join(path).is_dir()
    }

    /// Sorted, without hidden files and the litter of systems. A missing folder has none.
    pub fn entries(&self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = folder.as_ref();
        if !self.is_folder(folder) {
            return Ok(Vec::new());
        }
        let shown = self.shown(folder);
        if folder.components().count() > DEEPEST {
            let message = format!("{} lies more than {DEEPEST} folders deep", shown.display());
            return Err(Error::new(message).help("look for a symlink that makes a loop"));
        }
        let entries = entries(&self.resolve(folder)?).at_path("read", &shown)?;
        self.entries_seen.update(|seen| seen + entries.len());
        if self.entries_seen.get() > MOST_ENTRIES {
            let top = self.shown.display();
            return Err(Error::new(format!("{top} has more than {MOST_ENTRIES} files")));
        }
        Ok(entries.iter().filter_map(|path| Some(folder.join(path.file_name()?))).collect())
    }

    /// The file itself, or every file in the folder and below.
    pub fn files(&self, path: &Path) -> Result<Vec<PathBuf>> {
        if !self.is_folder(path) {
            return Ok(vec![path.into()]);
        }
        let nested = self.entries(path)?.into_iter().map(|entry| self.files(&entry));
        Ok(nested.collect::<Result<Vec<_>>>()?.concat())
    }

    /// Where a plain file really lies.
    pub fn file(&self, path: &Path) -> Result<PathBuf> {
        let (real, shown) = (self.resolve(path)?, self.shown(path));
        match real.metadata().at_path("read", &shown)? {
            file if !file.is_file() => {
                Err(Error::new(format!("{} is not a plain file", shown.display())))
            }
            file if file.len() > MAX_DATA_BYTES => Err(too_large(&shown, MAX_DATA_BYTES)),
            _ => Ok(real),
        }
    }

    /// `None` if there is no such file.
    pub fn text(&self, path: impl AsRef<Path>) -> Result<Option<String>> {
        let path = path.as_ref();
        let read = || clean_text(&self.bytes(path)?[..], &self.shown(path), MAX_TEXT_BYTES);
        self.has(path).then(read).transpose()
    }

    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let (file, shown) = (self.file(path)?, self.shown(path));
        self.reserve(path, file.metadata().at_path("read", &shown)?.len())?;
        std::fs::read(file).at_path("read", &shown)
    }

    /// Counts memory that is about to be used for this file.
    pub fn reserve(&self, path: &Path, bytes: u64) -> Result<()> {
        self.bytes_held.update(|held| held + bytes);
        if self.bytes_held.get() <= MAX_HELD_BYTES {
            return Ok(());
        }
        let (file, limit) = (self.shown(path), show_bytes(MAX_HELD_BYTES));
        Err(Error::new(format!("with {}, the programs and texts pass {limit}", file.display())))
    }

    fn resolve(&self, path: &Path) -> Result<PathBuf> {
        let shown = self.shown(path);
        let real = self.top.join(path).canonicalize().at_path("read", &shown)?;
        if !real.starts_with(&self.top) {
            let message = format!("{} links out of the problem's folder", shown.display());
            return Err(Error::new(message).help("put a copy in the symlink's place"));
        }
        Ok(real)
    }
}

/// For a message.
pub fn list_paths(paths: &[impl AsRef<Path>]) -> String {
    list_names(paths.iter().map(|path| path.as_ref().to_string_lossy()))
}
