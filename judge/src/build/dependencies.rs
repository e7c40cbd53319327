//! Works out, from an installation's own files, which libraries elsewhere it loads or links to.
//!
//! Homebrew, Spack and a cluster's modules all keep each library in a folder of its own.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::installation::{CODE_PARTS, root_of};
use super::shared_libraries::{LOADER_CACHE, Loader};
use crate::cache::{Cache, Key};
use crate::sandbox::is_system;
use crate::text::file_name;

/// As deep as `libexec/gcc/TARGET/VERSION/cc1` lies.
const DEPTH: usize = 4;
/// As deep as `lib/python3.13/site-packages` lies. A change further down goes unnoticed.
const WATCHED_DEPTH: usize = 2;
const MOST_FILES: usize = 100_000;

/// What some programs need beyond their own installations.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dependencies {
    /// Symlinks are not resolved, so that each follows an upgrade.
    pub paths: Vec<PathBuf>,
    /// The folders of the user's `LD_LIBRARY_PATH` that they use.
    library_path: Vec<PathBuf>,
    /// Folders in which a new package would appear.
    watched: Vec<PathBuf>,
}

impl Dependencies {
    /// `located` are programs, and the folders that a toolchain has named as its own.
    pub fn of(located: &[PathBuf], cache: &Cache) -> Self {
        let library_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        let mut roots: Vec<_> = located.iter().flat_map(|it| real_parts(it)).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        let key = Key::new("dependencies").with(library_path.as_encoded_bytes());
        let key = key.with_stamp(LOADER_CACHE.as_ref()).with_stamps(&roots);
        if let Some((known, stamps)) = cache.notes::<(Self, String)>(&key).pop()
            && known.stamps() == stamps
        {
            return known;
        }
        let folders = env::split_paths(&library_path).filter(|it| it.is_absolute());
        let found = Self::search(roots, folders.collect());
        cache.clear_notes(&key);
        cache.add_note(&key, &(&found, found.stamps()));
        found
    }

    fn stamps(&self) -> String {
        Key::new("stamps").with_stamps(&self.paths).with_stamps(&self.watched).name()
    }

    fn search(mut roots: Vec<PathBuf>, mut library_path: Vec<PathBuf>) -> Self {
        let (mut loader, mut paths) = (Loader::new(&library_path), BTreeSet::new());
        let lies_in = |roots: &[PathBuf], path: &Path| roots.iter().any(|it| path.starts_with(it));
        let (mut next, mut room, mut watched) = (0, MOST_FILES, Vec::new());
        while let Some(root) = roots.get(next).cloned() {
            next += 1;
            for entry in WalkDir::new(root).max_depth(DEPTH).into_iter().flatten().take(room) {
                room -= 1;
                let path = entry.path();
                let wanted = match entry.file_type() {
                    kind if kind.is_symlink() => vec![path.into()],
                    kind if kind.is_file() && (entry.depth() == 0 || may_be_binary(path)) => {
                        loader.needed_by(path)
                    }
                    kind if kind.is_dir() && entry.depth() <= WATCHED_DEPTH => {
                        watched.push(path.into());
                        continue;
                    }
                    _ => continue,
                };
                for path in wanted {
                    let Ok(real) = path.canonicalize() else { continue };
                    if !is_system(&real)
                        && !lies_in(&roots, &real)
                        && (is_code(&real) || !entry.path_is_symlink())
                    {
                        paths.insert(path);
                        roots.push(real);
                    }
                }
            }
        }
        // A compiler's own `libstdc++` is needed by what it builds, if not by itself.
        library_path.retain(|folder| {
            let is_own = |real: PathBuf| !is_system(&real) && lies_in(&roots, &real);
            paths.iter().any(|it| it.starts_with(folder)) || folder.canonicalize().is_ok_and(is_own)
        });
        Self { paths: paths.into_iter().collect(), library_path, watched }
    }

    /// As `NAME=value`.
    pub fn variable(&self) -> Option<OsString> {
        let folders = env::join_paths(&self.library_path).ok().filter(|it| !it.is_empty())?;
        Some(["LD_LIBRARY_PATH=".into(), folders].into_iter().collect())
    }
}

/// Where to look for what `located` needs. The installation of a mere link is left out, as its own links
/// may lead to every package on the machine.
fn real_parts(located: &Path) -> Vec<PathBuf> {
    let Ok(real) = located.canonicalize() else { return Vec::new() };
    let parts = root_of(&real).into_iter().flat_map(|root| CODE_PARTS.map(|part| root.join(part)));
    let parts: Vec<_> = parts.filter(|it| it.is_dir()).chain([real.clone()]).collect();
    parts.into_iter().filter(|it| it.is_file() || !is_system(it)).collect()
}

/// Whether it lies among some installation's libraries or headers.
fn is_code(path: &Path) -> bool {
    let is_part = |it: &&Path| CODE_PARTS.iter().any(|part| it.ends_with(part));
    path.ancestors().find(is_part).is_some_and(|part| !part.ends_with("var/lib"))
}

fn may_be_binary(file: &Path) -> bool {
    let name = file_name(file);
    !name.contains('.') || name.ends_with(".so") || name.contains(".so.")
}
