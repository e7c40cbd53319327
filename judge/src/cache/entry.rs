//! A stored folder.
//!
//! Whoever uses an entry holds a shared lock on its folder, which keeps it from being trimmed.
//! Whoever fills it also holds its `lock` file. Its `seal`, a hash of its files, is written last.

use std::convert::Infallible;
use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::seal::{self, seal_of};
use super::{Cache, Key};
use crate::disk::{is_full, remove, write_new};
use crate::model::{AtPath, Error, Result};

/// An entry's time of last use is kept no finer than this.
const TOUCH_INTERVAL: Duration = Duration::from_secs(3600);
const MAKE_ROOM: &str =
    "free some space, run `judge cache --clear`, or set XDG_CACHE_HOME to another folder";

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

    fn is_whole(&mut self) -> bool {
        let Some(files) = seal::checked(&self.files) else { return false };
        self.contents = files.into_iter().map(|(path, _)| path).collect();
        true
    }

    fn into_workshop(self, exclusive: File) -> Result<Self> {
        writing(fs::create_dir_all(&self.files), &self.files)?;
        Ok(Self { _exclusive: Some(exclusive), ..self })
    }

    fn clear(&self) -> io::Result<()> {
        remove(&seal_of(&self.files)).and(remove(&self.files))
    }

    fn start_afresh(&self) -> Result<()> {
        writing(self.clear().and_then(|()| fs::create_dir(&self.files)), &self.files)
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
        if entry.is_whole() {
            return Ok(Ok(entry));
        }
        let _filling = lock(&entry)?;
        if entry.is_whole() {
            return Ok(Ok(entry));
        }
        entry.start_afresh()?;
        let filled = fill(&entry.files).map_err(|error| match error.help {
            None if is_full(&entry.files) => error.help(MAKE_ROOM),
            _ => error,
        });
        if !matches!(filled, Ok(Ok(()))) {
            let _ = entry.clear();
            return filled.map(|refused| refused.map(|()| entry));
        }
        self.seal(entry).map(Ok)
    }

    /// The folder stored under `key`, if there is one.
    pub fn find(&self, key: &Key) -> Result<Option<Entry>> {
        let mut entry = self.hold(key)?;
        Ok(entry.is_whole().then_some(entry))
    }

    /// As `folder`, for one that `add` adds to unless it `has_enough`. Others may be reading it meanwhile.
    pub fn grow(
        &self,
        key: &Key,
        has_enough: impl Fn(&Path) -> bool,
        add: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<Entry> {
        let mut entry = self.hold(key)?;
        if has_enough(&entry.files) && entry.is_whole() {
            return Ok(entry);
        }
        let _filling = lock(&entry)?;
        if !entry.is_whole() {
            entry.start_afresh()?;
        } else if has_enough(&entry.files) {
            return Ok(entry);
        }
        let added = add(&entry.files);
        added.and(self.seal(entry))
    }

    /// As `folder`, for one that cannot be refused and stays in place until the judge ends.
    pub fn keep(&self, key: &Key, fill: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        let Ok(entry) = self.folder(key, |folder| fill(folder).map(Ok::<(), Infallible>))?;
        let mut kept = self.kept.lock();
        kept.insert(entry.files.clone(), entry.in_use);
        Ok(entry.files)
    }

    /// As `keep`, for a folder with one file of the judge's own.
    pub fn keep_file(&self, name: &str, text: &str) -> Result<PathBuf> {
        let write = |folder: &Path| write_new(&folder.join(name), text.as_bytes());
        self.keep(&Key::new(name).with(text), write)
    }

    /// A folder that keeps whatever is left in it, for one user at a time.
    pub fn workshop(&self, key: &Key) -> Result<Entry> {
        let entry = self.hold(key)?;
        let exclusive = lock(&entry)?;
        entry.into_workshop(exclusive)
    }

    /// As `workshop`, for the first of any number that nobody is using.
    pub fn free_workshop(&self, key: &Key) -> Result<Entry> {
        let mut key = key.clone();
        loop {
            key = key.with("next");
            let entry = self.hold(&key)?;
            let path = entry.files.with_file_name("lock");
            let file = writing(File::create(&path), &path)?;
            match file.try_lock() {
                Ok(()) => return entry.into_workshop(file),
                Err(TryLockError::WouldBlock) => {}
                Err(TryLockError::Error(cause)) => return writing(Err(cause), &path),
            }
        }
    }

    fn seal(&self, mut entry: Entry) -> Result<Entry> {
        let files = writing(seal::sealed(&entry.files), &entry.files)?;
        self.count_added(seal::bytes(&files));
        entry.contents = files.into_iter().map(|(path, _)| path).collect();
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
    result.at_path("write to the cache at", path).map_err(|error: Error| error.help(MAKE_ROOM))
}
