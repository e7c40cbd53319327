//! Unpacks a class's archives, and its authors', into temporary folders.

use std::collections::BTreeMap;
use std::fs;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::item::{Item, Kind};
use super::upload::Owner;
use crate::archive;
use crate::model::{AtPath, Error, MIB, Result, show_bytes};
use crate::sandbox::Sandbox;

/// For a class's archive, and for all the archives of one author together.
const MOST_UNPACKED: u64 = 2048 * MIB;
const MOST_UNPACKED_BY_AUTHOR: u64 = 256 * MIB;
/// What a file takes on disk at least.
const BLOCK: u64 = 4096;

/// Temporary folders, which last as long as this value.
pub struct Unpacked<'a> {
    sandbox: &'a Sandbox,
    folders: Vec<TempDir>,
    /// Bytes by author. Nobody can use up another's room.
    unpacked: BTreeMap<Owner, u64>,
}

impl<'a> Unpacked<'a> {
    pub fn new(sandbox: &'a Sandbox) -> Self {
        Self { sandbox, folders: Vec::new(), unpacked: BTreeMap::new() }
    }

    /// The archive as a folder. One without an author is a class's.
    pub fn unpack(&mut self, archive: &Item, author: Option<&Owner>) -> Result<Item> {
        let folder = self.sandbox.temporary_folder()?;
        let real = folder.path().to_path_buf();
        let used = author.map(|owner| self.unpacked.entry(owner.clone()).or_default());
        let room = used
            .as_ref()
            .map_or(MOST_UNPACKED, |used| MOST_UNPACKED_BY_AUTHOR.saturating_sub(**used));
        if room == 0 {
            let limit = show_bytes(MOST_UNPACKED_BY_AUTHOR);
            return Err(Error::new(format!("its author's archives unpack to more than {limit}")));
        }
        let links = archive::unpack(&archive.real, &real, room);
        if let Some(used) = used {
            let files =
                WalkDir::new(&real).into_iter().flatten().flat_map(|entry| entry.metadata());
            *used += files.map(|file| file.len().max(BLOCK)).sum::<u64>();
        }
        let links =
            links.map_err(|error| Error { message: archive.localise(&error.message), ..error })?;
        // Every folder is made before any link, so nothing is ever made through one.
        for link in &links {
            fs::create_dir_all(real.join(&link.name).with_file_name(""))
                .at_path("unpack", &archive.shown.join(&link.name))?;
        }
        for link in &links {
            std::os::unix::fs::symlink(&link.target, real.join(&link.name))
                .at_path("unpack", &archive.shown.join(&link.name))?;
        }
        self.folders.push(folder);
        Ok(Item { name: archive.stem().into(), real, kind: Kind::Folder, ..archive.clone() })
    }
}
