//! A hash of an entry's files, which tells that they are whole and as they were left.

use std::fs::{self, File, Metadata};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::Key;
use super::trim::files_under;
use crate::model::MIB;

/// Hashing more than this would be felt, so it is done again only when a file's stamp has changed.
const MOST_HASHED_BYTES: u64 = 8 * MIB;

/// The plain files of an entry.
pub struct Contents {
    seal: PathBuf,
    files: Vec<(PathBuf, Metadata)>,
}

impl Contents {
    /// Those of `folder`, if they match its seal.
    pub fn checked(folder: &Path) -> Option<Self> {
        let seal = fs::read_to_string(seal_of(folder)).ok()?;
        let contents = Self::of(folder).ok()?;
        let stamps = contents.stamps(&seal);
        if stamps.is_some() && stamps == fs::read_to_string(contents.stamps_file()).ok() {
            return Some(contents);
        }
        (contents.hash().ok()? == seal).then(|| contents.with_stamps_saved(stamps))
    }

    pub fn sealed(folder: &Path) -> io::Result<Self> {
        let contents = Self::of(folder)?;
        let seal = contents.hash()?;
        fs::write(&contents.seal, &seal)?;
        let stamps = contents.stamps(&seal);
        Ok(contents.with_stamps_saved(stamps))
    }

    pub fn bytes(&self) -> u64 {
        self.files.iter().map(|(_, metadata)| metadata.len()).sum()
    }

    pub fn into_paths(self) -> Vec<PathBuf> {
        self.files.into_iter().map(|(path, _)| path).collect()
    }

    fn of(folder: &Path) -> io::Result<Self> {
        Ok(Self { seal: seal_of(folder), files: files_under(folder)? })
    }

    /// Of the files' names, modes and contents.
    fn hash(&self) -> io::Result<String> {
        let mut key = Key::new("seal");
        for (path, metadata) in &self.files {
            let content = blake3::Hasher::new().update_reader(File::open(path)?)?.finalize();
            let mode = metadata.permissions().mode().to_le_bytes();
            key = key.with_path(path).with(mode).with(content.as_bytes());
        }
        Ok(key.name())
    }

    fn stamps(&self, seal: &str) -> Option<String> {
        let add = |key: Key, (path, _): &(PathBuf, _)| key.with_stamp(path);
        (self.bytes() > MOST_HASHED_BYTES)
            .then(|| self.files.iter().fold(Key::new("stamps").with(seal), add).name())
    }

    fn with_stamps_saved(self, stamps: Option<String>) -> Self {
        stamps.into_iter().for_each(|stamps| _ = fs::write(self.stamps_file(), stamps));
        self
    }

    fn stamps_file(&self) -> PathBuf {
        self.seal.with_file_name("stamps")
    }
}

pub fn seal_of(folder: &Path) -> PathBuf {
    folder.with_file_name("seal")
}
