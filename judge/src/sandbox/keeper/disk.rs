//! Measures and clears what a program has written.

use std::fs;
use std::io;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::path::Path;

use walkdir::WalkDir;
use walkdir::os::unix::MetadataExt;

/// What even an empty file is counted as, which also bounds the number of files.
const SMALLEST_FILE: u64 = 4096;

pub fn holds_more_than<'a>(folders: impl Iterator<Item = &'a Path>, room: u64) -> bool {
    let mut used = 0;
    folders.flat_map(|folder| WalkDir::new(folder).min_depth(1)).any(|entry| {
        match entry.and_then(|entry| entry.metadata()).map_err(io::Error::from) {
            Ok(file) => used += (file.blocks() * 512).max(SMALLEST_FILE),
            Err(cause) if matches!(cause.kind(), NotFound | NotADirectory) => {}
            // Whatever cannot be looked into could hold anything.
            Err(_) => return true,
        }
        used > room
    })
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
