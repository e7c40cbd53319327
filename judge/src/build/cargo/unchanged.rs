//! Lets Cargo see which files of a package's new copy it has already built.

use std::fs::{self, File};
use std::path::Path;

use memchr::memmem;

use crate::disk::{remove, write_new};
use crate::model::{AtPath, Result};
use crate::submissions::Sources;

/// Cargo goes by file times. So each file in `copy` that equals its last version, which lies in
/// `earlier`, gets that version's time back.
pub fn keep_times(sources: &Sources, copy: &Path, earlier: &Path, debug: bool) -> Result<()> {
    // Such a build holds the path of its copy, and each copy has another.
    let names_its_folder = |text: &Vec<u8>| memmem::find(text, b"CARGO_MANIFEST_").is_some();
    let is_movable = !debug && !sources.files.values().any(names_its_folder);
    for (name, content) in &sources.files {
        let (old, new) = (earlier.join(name), copy.join(name));
        if is_movable && fs::read(&old).is_ok_and(|old| old == *content) {
            let restore = || File::open(&new)?.set_modified(old.metadata()?.modified()?);
            restore().at_path("write", &new)?;
            continue;
        }
        // What was a file may now be a folder, and the other way round.
        let in_the_way = old.ancestors().find(|it| it.is_file()).unwrap_or(&old);
        remove(in_the_way).at_path("remove", in_the_way)?;
        write_new(&old, content)?;
    }
    Ok(())
}
