//! Measures and clears what a program has written.

use std::fs;
use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

/// What even an empty file is counted as, which also bounds the number of files.
const SMALLEST_FILE: u64 = 4096;

pub fn holds_more_than<'a>(folders: impl Iterator<Item = &'a Path>, mut room: u64) -> bool {
    let mut pending: Vec<PathBuf> = folders.map(PathBuf::from).collect();
    while let Some(folder) = pending.pop() {
        let entries = match folder.read_dir() {
            Ok(entries) => entries,
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => continue,
            // Whatever cannot be looked into could hold anything.
            Err(_) => return true,
        };
        for entry in entries.flatten() {
            let Ok(metadata) = entry.metadata() else { continue };
            let Some(left) = room.checked_sub((metadata.blocks() * 512).max(SMALLEST_FILE)) else {
                return true;
            };
            room = left;
            if metadata.is_dir() {
                pending.push(entry.path());
            }
        }
    }
    false
}

/// Removes all that is inside `folder`.
pub fn empty(folder: &Path) -> io::Result<()> {
    for entry in folder.read_dir()? {
        let entry = entry?;
        let remove = if entry.file_type()?.is_dir() { fs::remove_dir_all } else { fs::remove_file };
        remove(entry.path())?;
    }
    Ok(())
}
