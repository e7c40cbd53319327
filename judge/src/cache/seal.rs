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
const STAMPS: &str = "stamps";

type Files = [(PathBuf, Metadata)];

/// The plain files of `folder`, if they match its seal.
pub fn checked(folder: &Path) -> Option<Vec<(PathBuf, Metadata)>> {
    let seal = fs::read_to_string(seal_of(folder)).ok()?;
    let files = files_under(folder).ok()?;
    let stamps = stamps(&files, &seal);
    if stamps.is_none() || stamps != fs::read_to_string(folder.with_file_name(STAMPS)).ok() {
        hash(&files).ok().filter(|hash| *hash == seal)?;
        save(stamps, folder);
    }
    Some(files)
}

/// Seals `folder`, and gives its plain files.
pub fn sealed(folder: &Path) -> io::Result<Vec<(PathBuf, Metadata)>> {
    let files = files_under(folder)?;
    let seal = hash(&files)?;
    fs::write(seal_of(folder), &seal)?;
    save(stamps(&files, &seal), folder);
    Ok(files)
}

/// Of the files' names, modes and contents.
fn hash(files: &Files) -> io::Result<String> {
    let mut key = Key::new("seal");
    for (path, metadata) in files {
        let content = blake3::Hasher::new().update_reader(File::open(path)?)?.finalize();
        let mode = metadata.permissions().mode().to_le_bytes();
        key = key.with_path(path).with(mode).with(content.as_bytes());
    }
    Ok(key.name())
}

fn stamps(files: &Files, seal: &str) -> Option<String> {
    let paths = files.iter().map(|(path, _)| path);
    (bytes(files) > MOST_HASHED_BYTES).then(|| Key::new(seal).with_stamps(paths).name())
}

fn save(stamps: Option<String>, folder: &Path) {
    if let Some(stamps) = stamps {
        let _ = fs::write(folder.with_file_name(STAMPS), stamps);
    }
}

pub fn bytes(files: &Files) -> u64 {
    files.iter().map(|(_, metadata)| metadata.len()).sum()
}

pub fn seal_of(folder: &Path) -> PathBuf {
    folder.with_file_name("seal")
}
