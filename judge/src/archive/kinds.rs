//! Which names are an archive's, and what reads each kind.

use std::path::Path;

use super::target::{Link, Target};
use super::{tar, zip};
use crate::model::{Error, Result};
use crate::text::file_name;

#[derive(Clone, Copy)]
enum Kind {
    Zip,
    Tar,
    /// The judge knows that it holds files, and cannot get at them.
    Closed,
}

const ENDINGS: [(&str, Kind); 11] = [
    (".zip", Kind::Zip),
    (".tar", Kind::Tar),
    (".tar.gz", Kind::Tar),
    (".tgz", Kind::Tar),
    (".tar.bz2", Kind::Tar),
    (".tbz2", Kind::Tar),
    (".tar.xz", Kind::Closed),
    (".txz", Kind::Closed),
    (".tar.zst", Kind::Closed),
    (".rar", Kind::Closed),
    (".7z", Kind::Closed),
];

/// `sum` for `sum.tar.gz`. Absent if the name is not an archive's.
pub fn without_ending(name: &str) -> Option<&str> {
    split(name).map(|(stem, _)| stem)
}

/// Unpacks at most `limit` bytes into the empty folder `into`, and leaves the symlinks to the caller.
/// A file with another ending, such as a Kattis `.kpp`, is read as a zip.
pub fn unpack(archive: &Path, into: &Path, limit: u64) -> Result<Vec<Link>> {
    let mut target = Target::new(archive, into, limit);
    match split(&file_name(archive)).map_or(Kind::Zip, |(_, kind)| kind) {
        Kind::Zip => zip::unpack(archive, &mut target)?,
        Kind::Tar => tar::unpack(archive, &mut target)?,
        Kind::Closed => {
            let message = format!("{} is a kind of archive that is not read", file_name(archive));
            return Err(Error::new(message).help("put a folder, a zip or a .tar.gz in its place"));
        }
    }
    Ok(target.links)
}

fn split(name: &str) -> Option<(&str, Kind)> {
    ENDINGS.into_iter().find_map(|(ending, kind)| {
        let (stem, own) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
        own.eq_ignore_ascii_case(ending).then_some((stem, kind))
    })
}
