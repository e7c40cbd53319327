//! Lets Cargo see which files of a package's new copy it has already built.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::cache::Key;
use crate::disk::{remove, write_new};
use crate::model::{AtPath, Result};
use crate::source::Sources;
use crate::text::extension;

/// Cargo goes by file times. So each file in `copy` that equals its last version, which lies in
/// `earlier`, gets that version's time back.
pub fn keep_times(sources: &Sources, copy: &Path, earlier: &Path, debug: bool) -> Result<()> {
    // Each copy has another path, and these builds may hold theirs.
    let may_hold_path = |(name, text): (&PathBuf, &Vec<u8>)| {
        name.ends_with("build.rs") || memmem::find(text, b"CARGO_MANIFEST_").is_some()
    };
    if debug || sources.files.iter().any(may_hold_path) {
        return remove(earlier).at_path("remove", earlier);
    }
    // A macro may read any file without telling Cargo, so only an edit of Rust code leaves the rest built.
    let rest = sources.files.iter().fold(Key::new("package"), |key, (name, content)| {
        key.with_path(name).with(if extension(name) == "rs" { &[][..] } else { content })
    });
    let versions = earlier.join(rest.name());
    if !versions.exists() {
        remove(earlier).at_path("remove", earlier)?;
    }
    for (name, content) in &sources.files {
        let (old, new) = (versions.join(name), copy.join(name));
        if fs::read(&old).is_ok_and(|old| old == *content) {
            let restore = || File::open(&new)?.set_modified(old.metadata()?.modified()?);
            restore().at_path("write", &new)?;
        } else {
            remove(&old).at_path("remove", &old)?;
            write_new(&old, content)?;
        }
    }
    Ok(())
}
