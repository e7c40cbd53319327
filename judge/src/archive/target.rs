//! The folder that an archive is unpacked into. It keeps the limits, whatever the kind of archive.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use crate::model::{AtPath, Error, Result, show_bytes};

const MOST_ENTRIES: usize = 200_000;

/// A symlink in an archive. None is ever created here.
pub struct Link {
    /// Both are relative: `name` to the archive's top, and `target` to the link's folder.
    pub name: PathBuf,
    pub target: PathBuf,
}

/// What an archive says of one of its files.
pub struct Declared {
    pub size: u64,
    pub mode: u32,
    pub modified: SystemTime,
}

pub struct Target<'a> {
    archive: &'a Path,
    folder: &'a Path,
    limit: u64,
    room: u64,
    pub links: Vec<Link>,
}

impl<'a> Target<'a> {
    pub fn new(archive: &'a Path, folder: &'a Path, limit: u64) -> Self {
        Self { archive, folder, limit, room: limit, links: Vec::new() }
    }

    pub fn check_count(&self, entries: usize) -> Result<()> {
        match entries > MOST_ENTRIES {
            true => Err(self.refusal(format!("it has more than {MOST_ENTRIES} entries"))),
            false => Ok(()),
        }
    }

    /// An entry's path, if it stays inside.
    pub fn name(&self, written: &str) -> Result<PathBuf> {
        let steps = Path::new(written).components().filter(|step| *step != Component::CurDir);
        let name = PathBuf::from_iter(steps);
        match name.components().all(|step| matches!(step, Component::Normal(_))) {
            true => Ok(name),
            false => Err(self.leads_out(written)),
        }
    }

    pub fn leads_out(&self, written: &str) -> Error {
        self.refusal(format!("the path `{written}` leads out of it"))
    }

    pub fn add_folder(&self, name: &Path) -> Result<()> {
        fs::create_dir_all(self.folder.join(name)).at_path("unpack", &self.archive.join(name))
    }

    pub fn add_file(&mut self, name: &Path, declared: Declared, content: impl Read) -> Result<()> {
        self.room_after(name, declared.size)?;
        let path = self.folder.join(name);
        let mode = if declared.mode & 0o100 != 0 { 0o755 } else { 0o644 };
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(self.folder))?;
            let mut file = File::create_new(&path)?;
            file.set_permissions(fs::Permissions::from_mode(mode))?;
            // The size that an entry declares may be a lie.
            let size = io::copy(&mut content.take(self.room + 1), &mut file)?;
            file.set_modified(declared.modified)?;
            io::Result::Ok(size)
        };
        let size = write().at_path("unpack", &self.archive.join(name))?;
        self.room = self.room_after(name, size)?;
        Ok(())
    }

    /// For bytes that are no file's, such as a tar archive's long names.
    pub fn spend(&mut self, name: &Path, size: u64) -> Result<()> {
        self.room = self.room_after(name, size)?;
        Ok(())
    }

    fn room_after(&self, name: &Path, size: u64) -> Result<u64> {
        self.room.checked_sub(size).ok_or_else(|| {
            let (name, limit) = (name.display(), show_bytes(self.limit));
            self.refusal(format!("with `{name}` it unpacks to more than {limit}"))
        })
    }

    fn refusal(&self, why: String) -> Error {
        Error::new(format!("{} is refused: {why}", self.archive.display()))
    }
}
