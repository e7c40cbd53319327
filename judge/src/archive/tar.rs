//! Tar archives: plain, or compressed with gzip or bzip2.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use ::tar::{Archive, Entry, EntryType};
use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::MultiGzDecoder;

use super::target::{Declared, Link, Target};
use crate::model::{AtPath, MIB, Result};
use crate::text::lossy;

/// For all that comes before one entry's content. The library reads a long name into memory whole.
const MOST_HEADER_BYTES: u64 = MIB;

/// Fails once it has given as many bytes as are `allowed`.
struct Rationed<'a> {
    source: Box<dyn Read>,
    allowed: &'a Cell<u64>,
}

pub fn unpack(tar: &Path, into: &mut Target) -> Result<()> {
    let allowed = Cell::new(MOST_HEADER_BYTES);
    let source = decompressed(tar).at_path("read", tar)?;
    let mut archive = Archive::new(Rationed { source, allowed: &allowed });
    for (number, entry) in (1..).zip(archive.entries().at_path("open", tar)?) {
        into.check_count(number)?;
        let entry = entry
            .at_path("unpack", tar)
            .map_err(|error| error.help("download or pack it again"))?;
        let name = into.name(&lossy(&entry.path_bytes()))?;
        into.spend(&name, MOST_HEADER_BYTES - allowed.replace(u64::MAX))?;
        add(entry, name, into)?;
        allowed.set(MOST_HEADER_BYTES);
    }
    // A checksum comes after the archive's end, and only it shows that the contents are damaged.
    io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop).at_path("unpack", tar)
}

fn add(entry: Entry<Rationed>, name: PathBuf, into: &mut Target) -> Result<()> {
    let (header, linked) = (entry.header(), lossy(&entry.link_name_bytes().unwrap_or_default()));
    match header.entry_type() {
        EntryType::Directory => into.add_folder(&name)?,
        EntryType::Symlink => into.links.push(Link { name, target: linked.into() }),
        // A hard link names its file from the archive's top.
        EntryType::Link => {
            let top = PathBuf::from_iter(name.iter().skip(1).map(|_| ".."));
            let target = top.join(into.name(&linked)?);
            into.links.push(Link { name, target });
        }
        EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
            let age = Duration::from_secs(header.mtime().unwrap_or_default());
            let declared = Declared {
                size: entry.size(),
                mode: header.mode().unwrap_or_default(),
                modified: UNIX_EPOCH.checked_add(age).unwrap_or(UNIX_EPOCH),
            };
            into.add_file(&name, declared, entry)?;
        }
        // Devices, pipes and the notes of tools such as `git archive`.
        _ => into.spend(&name, entry.size())?,
    }
    Ok(())
}

/// As in `tar` itself, the first bytes decide, and not the name.
fn decompressed(tar: &Path) -> io::Result<Box<dyn Read>> {
    let mut file = BufReader::new(File::open(tar)?);
    Ok(match file.fill_buf()? {
        [0x1f, 0x8b, ..] => Box::new(MultiGzDecoder::new(file)),
        [b'B', b'Z', b'h', ..] => Box::new(MultiBzDecoder::new(file)),
        _ => Box::new(file),
    })
}

impl Read for Rationed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let left = self.allowed.get().checked_sub(count as u64);
        self.allowed.set(left.ok_or_else(|| io::Error::other("a header is too long"))?);
        Ok(count)
    }
}
