//! Tells whether the files that a program relies on have been taken away under it.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::model::{Error, Result};

/// A new file may get the number of a removed one, but not its time of birth too.
type Identity = Option<(u64, Option<SystemTime>)>;

#[derive(Debug, Default)]
pub struct Snapshot(Vec<(PathBuf, Identity)>);

impl Snapshot {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Self {
        Self(files.into_iter().map(|file| (file.clone(), identity(&file))).collect())
    }

    pub fn check(&self) -> Result<()> {
        let changed = self.0.iter().find(|(file, then)| then.is_none() || identity(file) != *then);
        changed.map_or(Ok(()), |(file, _)| {
            let message = format!("{} was removed or replaced while it was in use", file.display());
            Err(Error::new(message).help("judge again"))
        })
    }
}

fn identity(file: &Path) -> Identity {
    file.metadata().ok().map(|file| (file.ino(), file.created().ok()))
}
