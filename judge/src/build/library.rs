//! Library folders: the user's own code, which programs may include or import.
//!
//! What a library holds is linked beside the copy of the sources, where every language looks first.
//! The sandbox lets the program follow those links.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::installation::expand;
use crate::cache::Key;
use crate::disk::{entries, is_litter};
use crate::language::{Language, Languages};
use crate::model::{AtPath, Error, Result};
use crate::problem::PROBLEM_FILE;
use crate::text::file_name;

const MOST_FILES: usize = 50_000;

/// What a command adds to each row's `include`.
#[derive(Default)]
pub struct Includes {
    pub folders: Vec<PathBuf>,
    /// Whether the candidate is the user's own, so that folders around it may be libraries.
    pub near_source: bool,
    /// Other people's programs, which no library may uncover.
    pub submissions: Vec<PathBuf>,
}

/// The libraries of one program. Symlinks are resolved in all its paths.
#[derive(Clone, Default)]
pub(super) struct Library {
    folders: Vec<PathBuf>,
    /// The folder of the program's source.
    home: Option<PathBuf>,
    /// Each with its path from its folder.
    pub files: Vec<(PathBuf, PathBuf)>,
    pub readable: Vec<PathBuf>,
}

impl Includes {
    /// The folders in which an edit can change the program at `origin`, if it is in one of these `rows`.
    pub(super) fn watched<'a>(
        &self,
        rows: impl Iterator<Item = &'a Language>,
        origin: Option<&Path>,
    ) -> Vec<PathBuf> {
        let home = origin.and_then(home_of).unwrap_or_default();
        let of_rows = rows.flat_map(|row| &row.include).flat_map(|it| expand(it));
        self.folders.iter().cloned().chain(of_rows.map(|it| home.join(it))).collect()
    }

    /// `origin` is where the program's sources came from.
    pub(super) fn library(
        &self,
        language: &Language,
        origin: Option<&Path>,
        mut secrets: Vec<PathBuf>,
    ) -> Result<Library> {
        if self.folders.is_empty() && language.include.is_empty() {
            return Ok(Library::default());
        }
        secrets.extend(self.submissions.iter().filter_map(|it| it.canonicalize().ok()));
        let mut library = Library { home: origin.and_then(home_of), ..Library::default() };
        for folder in &self.folders {
            library.add(folder, usable(folder, &secrets)?, &secrets)?;
        }
        for folder in language.include.iter().flat_map(|it| expand(it)) {
            let real = match library.home.as_ref().filter(|_| self.near_source) {
                _ if folder.is_absolute() => Some(usable(&folder, &secrets).map_err(|error| {
                    let (id, file) = (&language.id, Languages::user_file());
                    error.help(format!("change `include` under [{id}] in {}", file.display()))
                })?),
                // The row serves sources in many places, and only some have this folder.
                Some(home) => usable(&home.join(&folder), &secrets).ok(),
                None => None,
            };
            real.map(|real| library.add(&folder, real, &secrets)).transpose()?;
        }
        Ok(library)
    }
}

fn home_of(origin: &Path) -> Option<PathBuf> {
    let real = origin.canonicalize().ok()?;
    if real.is_dir() { Some(real) } else { real.parent().map(PathBuf::from) }
}

/// A folder that no source is included from, and that may be large.
fn is_tools_own(folder: &Path) -> bool {
    let name = file_name(folder);
    let is_known = [".git", ".hg", ".svn", ".cache", ".venv"].contains(&&*name);
    is_known || !name.starts_with('.') && is_litter(folder)
}

fn is_problem(folder: &Path) -> bool {
    [PROBLEM_FILE, "problem.yaml"].iter().any(|name| folder.join(name).is_file())
}

/// Where `folder` really lies, unless it is a secret or part of one.
fn usable(folder: &Path, secrets: &[PathBuf]) -> Result<PathBuf> {
    let real = folder.read_dir().and_then(|_| folder.canonicalize());
    let real = real.at_path("open the library folder", folder)?;
    // The home folder, and the folder around a problem, hold harmless things too.
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    let is_mixed = |outer: &PathBuf| {
        Some(outer) == home.as_ref()
            || secrets.iter().any(|it| it != outer && it.starts_with(outer) && is_problem(it))
    };
    let covers =
        |secret: &PathBuf| real == *secret || real.starts_with(secret) && !is_mixed(secret);
    if secrets.iter().any(covers) || real.ancestors().any(is_problem) {
        let name = folder.display();
        let message = format!(
            "{name} cannot be a library: it is your home folder, or has a problem's files or submissions"
        );
        return Err(Error::new(message).help("move the library into a folder of its own"));
    }
    Ok(real)
}

impl Library {
    fn add(&mut self, shown: &Path, folder: PathBuf, secrets: &[PathBuf]) -> Result<()> {
        let mut hidden: BTreeSet<_> =
            secrets.iter().filter(|it| it.starts_with(&folder)).cloned().collect();
        let mut walk = WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter();
        while let Some(found) = walk.next() {
            let Ok(found) = found else { continue };
            let (path, is_folder) = (found.path(), found.file_type().is_dir());
            if is_folder && is_problem(path) {
                hidden.insert(path.into());
            }
            if hidden.contains(path) || is_folder && is_tools_own(path) {
                is_folder.then(|| walk.skip_current_dir());
            } else if !is_folder {
                self.files.push((path.into(), path.strip_prefix(&folder).unwrap_or(path).into()));
            }
            if self.files.len() > MOST_FILES {
                let message = format!(
                    "with {}, the libraries have more than {MOST_FILES} files",
                    shown.display()
                );
                return Err(Error::new(message)
                    .help("name only the folders that hold the code, in -I and in `include`"));
            }
        }
        allow_around(&folder, &hidden, &mut self.readable);
        self.folders.push(folder);
        Ok(())
    }

    /// Changes whenever a file of the library is added, removed or edited.
    pub fn fingerprint(&self, key: Key) -> Key {
        let home = self.home.iter().filter(|_| !self.folders.is_empty());
        let key = self.folders.iter().chain(home).fold(key, |key, folder| key.with_path(folder));
        self.files.iter().fold(key, |key, (file, _)| key.with_stamp(file))
    }

    /// Links what the folders hold into `copy`, the folder of the sources, whose own files win.
    pub fn link(&self, copy: &Path) -> Result<()> {
        let (home, mut links) = (self.home.as_deref(), Vec::new());
        for folder in &self.folders {
            // `lib/dsu` and `../lib/dsu` then mean what they do beside the real source.
            let places = [(home, Some(copy)), (home.and_then(Path::parent), copy.parent())];
            let place = places.into_iter().find(|(real, _)| *real == folder.parent());
            links.extend(place.and_then(|it| it.1).map(|place| (folder.clone(), place)));
            links.extend(entries(folder).at_path("read", folder)?.into_iter().map(|it| (it, copy)));
        }
        for (target, place) in links {
            let link = place.join(target.file_name().unwrap_or_default());
            // A compiler's temporary files go to `tmp`, beside the copy.
            if link.symlink_metadata().is_err() && link != copy.with_file_name("tmp") {
                symlink(&target, &link).at_path("create", &link)?;
            }
        }
        Ok(())
    }

    /// For `#include <…>`, and for any way from the real source to a header. Standard headers come first.
    pub fn header_flags(&self) -> Vec<OsString> {
        let home = self.home.iter().filter(|_| !self.folders.is_empty()).map(|it| ("-iquote", it));
        let flags = home.chain(self.folders.iter().map(|it| ("-idirafter", it)));
        flags.flat_map(|(flag, folder)| [flag.into(), folder.into()]).collect()
    }
}

/// The sandbox can only allow, so a folder that holds something hidden is allowed piece by piece. Its
/// litter is left out then, as `.git` may have a copy of what is hidden.
fn allow_around(path: &Path, hidden: &BTreeSet<PathBuf>, allowed: &mut Vec<PathBuf>) {
    match hidden.range(path.to_path_buf()..).next().filter(|it| it.starts_with(path)) {
        None => allowed.push(path.into()),
        Some(first) if first == path => {}
        Some(_) => {
            let inside = entries(path).unwrap_or_default().into_iter();
            inside.filter(|it| !it.is_symlink()).for_each(|it| allow_around(&it, hidden, allowed));
        }
    }
}
