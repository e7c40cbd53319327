//! Small values, each on a line with its checksum. They only save time, so failures are dropped.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Cache, Key};

impl Cache {
    /// Every whole note under `key`, the oldest first.
    pub fn notes<T: DeserializeOwned>(&self, key: &Key) -> Vec<T> {
        let note = |line: &[u8]| {
            let (checksum, json) = line.split_at_checked(32)?;
            (key.clone().with(json).name().as_bytes() == checksum)
                .then(|| serde_json::from_slice(json).ok())?
        };
        let stored = fs::read(self.notes_file(key)).unwrap_or_default();
        stored.split(|&byte| byte == b'\n').filter_map(note).collect()
    }

    /// Appends a note, so that the cost does not grow with those before it.
    pub fn add_note(&self, key: &Key, value: &impl Serialize) {
        let path = self.notes_file(key);
        let append = || {
            let json = serde_json::to_string(value)?;
            let line = format!("\n{}{json}", key.clone().with(&json).name());
            self.count_added(line.len() as u64);
            File::options().append(true).create(true).open(&path)?.write_all(line.as_bytes())
        };
        let _ = append()
            .or_else(|_| fs::create_dir_all(path.with_file_name("")).and_then(|()| append()));
    }

    pub fn clear_notes(&self, key: &Key) {
        let _ = fs::remove_file(self.notes_file(key));
    }

    fn notes_file(&self, key: &Key) -> PathBuf {
        self.root.join("notes").join(key.name())
    }
}
