//! A folder in which the judge replaces and removes its own files, and never a person's.
//!
//! A record there has a line `hash  path` for each file that the judge wrote. A file is drafted,
//! added to the record, and only then renamed into place. So wherever a run is cut short, each file
//! is whole and the record knows it.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::ErrorKind::NotFound;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::durable::{DRAFT, Lock, draft, put, unsynced_draft};
use super::files::hash_file;
use crate::model::{AtPath, Error, Result};

const HASH_DIGITS: usize = 16;

/// A `name` is a file's path from the folder.
pub struct OwnedFolder {
    folder: PathBuf,
    record: PathBuf,
    /// The length of the record's whole lines. A full disk may have left a part of one more.
    recorded_bytes: u64,
    /// A file has two hashes if a run ended just as it was being replaced.
    hashes: BTreeMap<PathBuf, BTreeSet<String>>,
    _lock: Option<Lock>,
}

impl OwnedFolder {
    /// Makes the folder if need be, and waits for any other judge that writes there.
    pub fn open(folder: &Path, record: &str) -> Result<Self> {
        fs::create_dir_all(folder).at_path("create", folder)?;
        // Some network file systems cannot lock a folder.
        let lock = Lock::take(folder).ok();
        Ok(Self { _lock: lock, ..Self::open_locked(folder, record)? })
    }

    /// For a caller that holds the folder's `Lock`.
    pub fn open_locked(folder: &Path, record: &str) -> Result<Self> {
        let record = folder.join(record);
        if record.is_symlink() {
            return Err(link_error(&record));
        }
        let _ = fs::remove_file(folder.join(DRAFT));
        let text = match fs::read(&record) {
            Err(cause) if cause.kind() == NotFound => Vec::new(),
            text => text.at_path("read", &record)?,
        };
        let whole = memchr::memrchr(b'\n', &text).map_or(0, |last| last + 1);
        let mut hashes: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (hash, name) in text[..whole].split(|&byte| byte == b'\n').filter_map(parse_line) {
            hashes.entry(name.into()).or_default().insert(hash.into());
        }
        Ok(Self {
            folder: folder.into(),
            record,
            recorded_bytes: whole as u64,
            hashes,
            _lock: None,
        })
    }

    /// What the judge has written at or below `top`, though it may have been edited or removed since.
    pub fn names_in(&self, top: &Path) -> Vec<PathBuf> {
        let from_top = self.hashes.range(top.to_path_buf()..).map(|(name, _)| name);
        from_top.take_while(|name| name.starts_with(top)).cloned().collect()
    }

    /// Whether this is what the judge last wrote as `name`.
    pub fn has_written(&self, name: &Path, content: &[u8]) -> bool {
        self.is_recorded(name, &short(blake3::hash(content)))
    }

    /// An error if `content` could not be written as `name` without harm to something of a person's.
    /// With no content, the same for removing it.
    pub fn check(&self, name: &Path, content: Option<&[u8]>) -> Result<()> {
        let wanted = content.map(|content| short(blake3::hash(content)));
        for found in self.occupants(name) {
            let (path, hash) = (self.folder.join(&found), self.hash_of(&found));
            let is_wanted = found == name && hash.is_some() && hash == wanted;
            if is_wanted || hash.is_some_and(|hash| self.is_recorded(&found, &hash)) {
                continue;
            }
            if path.is_symlink() {
                return Err(link_error(&path));
            }
            let why = match self.hashes.contains_key(&found) {
                true => "was changed after the judge wrote it",
                false => "is in the way",
            };
            return Err(Error::new(format!("{} {why}, and is left as it is", path.display()))
                .help("move or remove it, or name another folder"));
        }
        Ok(())
    }

    /// Fails where `check` does. A file that has this content already becomes the judge's.
    pub fn write(&mut self, name: &Path, content: &[u8]) -> Result<()> {
        self.check(name, Some(content))?;
        let (path, hash) = (self.folder.join(name), short(blake3::hash(content)));
        if self.hash_of(name).as_ref() == Some(&hash) {
            self.claim(name, content)?;
        } else {
            let draft = unsynced_draft(self.folder.join(DRAFT), &path, content);
            let (draft, _) = draft.at_path("write", &path)?;
            self.claim(name, content)?;
            fs::create_dir_all(path.parent().unwrap_or(&self.folder)).at_path("write", &path)?;
            fs::rename(&draft, &path).at_path("write", &path)?;
        }
        self.hashes.insert(name.into(), [hash].into());
        Ok(())
    }

    /// Records a file that is about to be written.
    pub fn claim(&mut self, name: &Path, content: &[u8]) -> Result<()> {
        if !is_plain(name) {
            let message = format!("cannot write {name:?} in {}", self.folder.display());
            return Err(Error::new(message).help("give the file a plainer name"));
        }
        let hash = short(blake3::hash(content));
        let line = line(&hash, name);
        let record = File::options().write(true).create(true).truncate(false).open(&self.record);
        let added = record.and_then(|record| record.write_all_at(&line, self.recorded_bytes));
        added.at_path("write", &self.record)?;
        self.recorded_bytes += line.len() as u64;
        self.hashes.entry(name.into()).or_default().insert(hash);
        Ok(())
    }

    /// Removes `name` if it is still as the judge wrote it, and the folders that this empties.
    pub fn remove(&mut self, name: &Path) -> Result<()> {
        if !self.hashes.contains_key(name) || self.check(name, None).is_err() {
            return Ok(());
        }
        let path = self.folder.join(name);
        if path.is_file() {
            fs::remove_file(&path).at_path("remove", &path)?;
        }
        self.hashes.remove(name);
        for above in name.ancestors().skip(1).filter(|above| *above != Path::new("")) {
            let _ = fs::remove_dir(self.folder.join(above));
        }
        Ok(())
    }

    /// Drops from the record what was replaced or removed.
    pub fn close(self) -> Result<()> {
        if self.recorded_bytes == 0 {
            return Ok(());
        }
        let mut lines = Vec::new();
        for (name, hashes) in &self.hashes {
            lines.extend(hashes.iter().flat_map(|hash| line(hash, name)));
        }
        let draft = draft(self.folder.join(DRAFT), &self.record, &lines);
        draft.and_then(|draft| put(draft, &self.record)).at_path("write", &self.record)
    }

    /// All that is not a folder, and lies on the way to `name`, at it or below it.
    fn occupants(&self, name: &Path) -> Vec<PathBuf> {
        let mut reached = PathBuf::new();
        for step in name {
            reached.push(step);
            match self.folder.join(&reached).symlink_metadata() {
                Ok(found) if found.is_dir() => {}
                Ok(_) => return vec![reached],
                Err(_) => return Vec::new(),
            }
        }
        let below = WalkDir::new(self.folder.join(name)).into_iter().flatten();
        let files = below.filter(|entry| !entry.file_type().is_dir());
        files.filter_map(|file| Some(file.path().strip_prefix(&self.folder).ok()?.into())).collect()
    }

    /// None unless it is a plain file that can be read.
    fn hash_of(&self, name: &Path) -> Option<String> {
        let path = self.folder.join(name);
        path.symlink_metadata().ok().filter(fs::Metadata::is_file)?;
        hash_file(&path).ok().map(short)
    }

    fn is_recorded(&self, name: &Path, hash: &str) -> bool {
        self.hashes.get(name).is_some_and(|hashes| hashes.contains(hash))
    }
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..HASH_DIGITS].into()
}

fn line(hash: &str, name: &Path) -> Vec<u8> {
    [hash.as_bytes(), b"  ", name.as_os_str().as_bytes(), b"\n"].concat()
}

fn parse_line(line: &[u8]) -> Option<(&str, &Path)> {
    let (hash, rest) = line.split_at_checked(HASH_DIGITS)?;
    let name = Path::new(OsStr::from_bytes(rest.strip_prefix(b"  ")?));
    is_plain(name).then_some((str::from_utf8(hash).ok()?, name))
}

/// Whether it stays inside the folder, and on one line of the record.
fn is_plain(name: &Path) -> bool {
    let bytes = name.as_os_str().as_bytes();
    let stays_inside = name.components().all(|step| matches!(step, Component::Normal(_)));
    stays_inside && !bytes.is_empty() && !bytes.contains(&b'\n')
}

fn link_error(link: &Path) -> Error {
    Error::new(format!("{} is in the way, as a symlink may lead out of the folder", link.display()))
        .help("remove it, or name another folder")
}
