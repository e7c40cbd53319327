//! Puts a program's own files into its scratch folder. They are copies, so no run changes another's.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::Path;

use walkdir::WalkDir;

use super::super::Job;

pub fn give(job: &Job, scratch: &Path) -> io::Result<()> {
    let Some(folder) = &job.own_files else { return Ok(()) };
    copy(job, folder.as_ref(), scratch).map_err(|cause| {
        io::Error::other(format!("cannot copy a program's files to its working folder: {cause}"))
    })
}

/// Symlinks are left out, because the keeper can read more than the program.
fn copy(job: &Job, folder: &Path, scratch: &Path) -> io::Result<()> {
    // A file left from the author's own run must not pass for the case's input or output.
    let named = [&job.files.input, &job.files.output].into_iter().flatten();
    let named: Vec<_> = named.map(|name| folder.join(name)).collect();
    let entries = WalkDir::new(folder).min_depth(1).into_iter();
    for entry in entries.filter_entry(|entry| !named.iter().any(|it| it == entry.path())) {
        let entry = entry?;
        let target = scratch.join(entry.path().strip_prefix(folder).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else if entry.file_type().is_file() {
            // `fs::copy` would call `fchmod`, which the keeper's own filter stops.
            let mode = 0o644 | entry.path().metadata()?.mode() & 0o111;
            let mut target =
                File::options().write(true).create_new(true).mode(mode).open(target)?;
            io::copy(&mut File::open(entry.path())?, &mut target)?;
        }
    }
    Ok(())
}
