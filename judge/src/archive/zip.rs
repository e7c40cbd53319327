//! Zip files.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::time::{SystemTime, UNIX_EPOCH};

use ::zip::write::SimpleFileOptions;
use ::zip::{CompressionMethod, DateTime, ZipArchive, ZipWriter};
use chrono::NaiveDate;
use walkdir::WalkDir;

use super::target::{Declared, Link, Target};
use crate::model::{AtPath, Result};

const LONGEST_LINK: u64 = 4096;

pub fn unpack(zip: &Path, into: &mut Target) -> Result<()> {
    let file = BufReader::new(File::open(zip).at_path("read", zip)?);
    let mut archive = ZipArchive::new(file)
        .at_path("open", zip)
        .map_err(|error| error.help("download or zip it again"))?;
    into.check_count(archive.len())?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).at_path("unpack", zip)?;
        // Some Windows tools write backslashes.
        let written = entry.name().at_path("unpack", zip)?.replace('\\', "/");
        entry.enclosed_name().ok_or_else(|| into.leads_out(&written))?;
        let name = into.name(&written)?;
        if written.ends_with('/') {
            into.add_folder(&name)?;
        } else if entry.is_symlink() {
            let (mut target, inside) = (String::new(), zip.join(&name));
            entry.take(LONGEST_LINK).read_to_string(&mut target).at_path("unpack", &inside)?;
            into.links.push(Link { name, target: target.into() });
        } else {
            let declared = Declared {
                size: entry.size(),
                mode: entry.unix_mode().unwrap_or_default(),
                modified: entry.last_modified().and_then(as_utc).unwrap_or(UNIX_EPOCH),
            };
            into.add_file(&name, declared, entry)?;
        }
    }
    Ok(())
}

/// Writes what `folder` holds as the new file `zip`. The same files always give the same bytes.
pub fn pack(folder: &Path, zip: &Path) -> io::Result<()> {
    let mut writer = ZipWriter::new(BufWriter::new(File::create_new(zip)?));
    let options = SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default());
    for entry in WalkDir::new(folder).min_depth(1).sort_by_file_name() {
        let entry = entry?;
        let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy();
        let metadata = entry.path().metadata()?;
        let is_executable = metadata.permissions().mode() & 0o100 != 0;
        let options = options.unix_permissions(if is_executable { 0o755 } else { 0o644 });
        if metadata.is_dir() {
            writer.add_directory(name, options)?;
        } else {
            writer.start_file(name, options.large_file(metadata.len() > i32::MAX as u64))?;
            io::copy(&mut File::open(entry.path())?, &mut writer)?;
        }
    }
    writer.finish()?.into_inner()?.sync_all()
}

/// A zip does not name its time zone.
fn as_utc(time: DateTime) -> Option<SystemTime> {
    let day = NaiveDate::from_ymd_opt(time.year().into(), time.month().into(), time.day().into())?;
    let time = day.and_hms_opt(time.hour().into(), time.minute().into(), time.second().into())?;
    Some(time.and_utc().into())
}
