//! A file or a folder of a class.

use std::fs::{self, FileType};
use std::path::{Path, PathBuf};

use super::lms::{self, Sent, SiteName};
use crate::archive;
use crate::disk::{is_litter, lies_in, spelled_out};
use crate::language::Languages;
use crate::model::{AtPath, Error, Result};
use crate::source::{Files, SCANNED_BYTES};
use crate::text::{file_name, read_at_most};

/// Of folders and archives inside an author's own.
pub const MOST_DEPTH: usize = 16;

#[derive(Debug, Clone)]
pub struct Item {
    /// As its author named it, without what a course site put before that.
    pub name: String,
    /// Its place among its author's files.
    pub path: PathBuf,
    pub real: PathBuf,
    /// As reports name it: an archive stands as a folder.
    pub shown: PathBuf,
    pub kind: Kind,
    pub sent: Sent,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// A symlink that must not be followed.
    Link,
    /// A pipe, a socket or a device.
    Special,
}

impl From<FileType> for Kind {
    fn from(kind: FileType) -> Self {
        match kind {
            _ if kind.is_dir() => Self::Folder,
            _ if kind.is_file() => Self::File,
            _ if kind.is_symlink() => Self::Link,
            _ => Self::Special,
        }
    }
}

impl Item {
    /// A path that the user gave. It may be a symlink to a folder, or to a file beside it.
    pub fn given(path: &Path) -> Result<Self> {
        let kind = path.metadata().at_path("read", path)?.file_type().into();
        let (name, real) = (file_name(&spelled_out(path)?), PathBuf::from_iter(path.components()));
        let item = Self {
            path: PathBuf::new(),
            name,
            shown: real.clone(),
            real,
            kind,
            sent: Sent::default(),
        };
        let is_link = item.real.is_symlink() && !item.is_container();
        Ok(if is_link { Self { kind: Kind::Link, ..item }.following_own_link() } else { item })
    }

    /// What a folder holds, sorted and without litter.
    pub fn children(&self) -> Result<Vec<Self>> {
        let child = |entry: std::io::Result<fs::DirEntry>| {
            let entry = entry?;
            let (own, real, kind) = (entry.file_name(), entry.path(), entry.file_type()?.into());
            let (path, shown) = (self.path.join(&own), self.shown.join(&own));
            Ok(Self { name: file_name(&real), path, real, shown, kind, sent: self.sent })
        };
        let children = self.real.read_dir().and_then(|entries| entries.map(child).collect());
        let mut children: Vec<Self> = children.at_path("read", &self.shown)?;
        // Moodle has `.` for a missing first name.
        let is_moodles = |it: &Self| it.name.starts_with(". ") && lms::moodle(&it.name).is_some();
        // A backup is work, if it is what a student has uploaded.
        let is_uploaded = |it: &Self| it.name.ends_with('~') && it.site_name().is_some();
        children.retain(|it| {
            it.name != "node_modules" && (!is_litter(&it.real) || is_moodles(it) || is_uploaded(it))
        });
        children.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(children)
    }

    /// Every file in and under a folder. An archive is not looked into.
    pub fn files_below(&self) -> Vec<Self> {
        let inside = self.children().unwrap_or_default().into_iter();
        let below = |item: Self| match item.kind {
            Kind::Folder if item.path.iter().count() < MOST_DEPTH => item.files_below(),
            _ => vec![item],
        };
        inside.flat_map(below).collect()
    }

    /// Takes a symlink to a file in or under its own folder for that file.
    pub fn following_own_link(mut self) -> Self {
        let stays_inside = || {
            self.real
                .with_file_name(".")
                .canonicalize()
                .is_ok_and(|folder| lies_in(&self.real, &folder))
        };
        if self.kind == Kind::Link && self.real.is_file() && stays_inside() {
            self.kind = Kind::File;
        }
        self
    }

    pub fn stem(&self) -> &str {
        let plain = || Some(self.name.rsplit_once('.')?.0);
        let stem = archive::without_ending(&self.name).or_else(plain);
        stem.filter(|_| self.kind != Kind::Folder).unwrap_or(&self.name)
    }

    pub fn is_archive(&self) -> bool {
        self.kind == Kind::File && archive::without_ending(&self.name).is_some()
    }

    pub fn is_unpacked(&self) -> bool {
        self.kind == Kind::Folder && self.shown.is_file()
    }

    pub fn is_container(&self) -> bool {
        self.kind == Kind::Folder || self.is_archive()
    }

    /// Whose it is, if a course site named it.
    pub fn site_name(&self) -> Option<SiteName<'_>> {
        lms::site_name(&self.name, self.kind == Kind::Folder)
    }

    pub fn link_out(&self) -> Error {
        Error::new(format!(
            "{} is refused: it is a symlink out of the submission",
            self.shown.display()
        ))
        .help("put a copy of the file in its place")
    }

    /// Puts the name that the user knows in the place of a temporary one.
    pub fn localise(&self, message: &str) -> String {
        message.replace(&*self.real.to_string_lossy(), &self.shown.to_string_lossy())
    }
}

/// The start of each file that may be code. One that cannot be read is empty here: if it is needed,
/// the build says why it cannot be read.
pub fn read_sources<'a>(files: impl Iterator<Item = &'a Item>, languages: &Languages) -> Files {
    let start = |file: &Item| {
        let may_be_code = languages.is_code(&file.path) || file.path.extension().is_none();
        let opened =
            (may_be_code && file.kind == Kind::File).then(|| fs::File::open(&file.real))?;
        read_at_most(opened.ok()?, SCANNED_BYTES as u64).ok()
    };
    files.map(|file| (file.path.clone(), start(file).unwrap_or_default())).collect()
}
