//! Works out, from its own files, what an installed program needs to read.
//!
//! That is the installation that it lies in, and the libraries elsewhere that the installation loads or
//! links to. Homebrew, Spack and a cluster's modules all keep each library in a folder of its own.

use std::collections::BTreeSet;
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::shared_libraries::{LOADER_CACHE, Loader};
use crate::cache::{Cache, Key};
use crate::model::MIB;
use crate::sandbox::is_system;
use crate::text::{file_name, read_text};

/// The parts of an installation that hold its libraries and its inner programs.
const CODE_PARTS: [&str; 4] = ["lib", "lib64", "libexec", "include"];
/// As deep as `libexec/gcc/TARGET/VERSION/cc1` lies.
const DEPTH: usize = 4;
const MOST_FILES: usize = 100_000;

/// What some programs need beyond their own installations.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Dependencies {
    /// Symlinks are not resolved, so that each follows an upgrade.
    pub paths: Vec<PathBuf>,
    /// The folders of the user's `LD_LIBRARY_PATH` that they use.
    library_path: Vec<PathBuf>,
}

impl Dependencies {
    /// `located` are programs, and the folders that a toolchain has named as its own.
    pub fn of(located: &[PathBuf], cache: &Cache) -> Self {
        let library_path = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        let mut roots: Vec<_> = located.iter().flat_map(|it| real_parts(it)).collect();
        roots.sort();
        roots.dedup_by(|inner, outer| inner.starts_with(outer));
        let key = Key::new("dependencies").with(library_path.as_encoded_bytes());
        let key = key.with_stamp(LOADER_CACHE.as_ref());
        let key = roots.iter().fold(key, |key, root| key.with_stamp(root));
        let still_there = |it: &Self| it.paths.iter().all(|path| path.exists());
        cache.notes(&key).pop().filter(still_there).unwrap_or_else(|| {
            let folders = env::split_paths(&library_path).filter(|it| it.is_absolute());
            let found = Self::search(roots, folders.collect());
            cache.add_note(&key, &found);
            found
        })
    }

    fn search(mut roots: Vec<PathBuf>, mut library_path: Vec<PathBuf>) -> Self {
        let (mut loader, mut paths) = (Loader::new(&library_path), BTreeSet::new());
        let lies_in = |roots: &[PathBuf], path: &Path| roots.iter().any(|it| path.starts_with(it));
        let (mut next, mut room) = (0, MOST_FILES);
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
                    _ => continue,
                };
                for path in wanted {
                    let Ok(real) = path.canonicalize() else { continue };
                    let is_code = real.iter().any(|it| CODE_PARTS.iter().any(|part| it == *part));
                    if !is_system(&real)
                        && !lies_in(&roots, &real)
                        && (is_code || !entry.path_is_symlink())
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
        Self { paths: paths.into_iter().collect(), library_path }
    }

    /// As `NAME=value`.
    pub fn variable(&self) -> Option<OsString> {
        let folders = env::join_paths(&self.library_path).ok().filter(|it| !it.is_empty())?;
        Some(["LD_LIBRARY_PATH=".into(), folders].into_iter().collect())
    }
}

/// The program, and the parts of the installations that it and its link lie in.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_path_buf()];
    let real = program.canonicalize().ok();
    for root in [program].into_iter().chain(real.as_deref()).filter_map(root_of) {
        paths.extend(CODE_PARTS.iter().chain(&["bin", "pyvenv.cfg"]).map(|part| root.join(part)));
        // A cross-built or conda compiler keeps its system files in a folder named for the target.
        paths.extend(expand(&format!("{}/{}-*", root.display(), env::consts::ARCH)));
    }
    paths
}

/// The Python whose library a virtual environment uses, even if it has a copy of the program.
pub fn base_python(program: &Path) -> Option<PathBuf> {
    let settings = read_text(&root_of(program)?.join("pyvenv.cfg"), MIB).ok()?;
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    Some(Path::new(home).join("python3")).filter(|it| it.is_file())
}

/// The paths that a pattern in a row's `read` stands for.
pub fn expand(pattern: &str) -> Vec<PathBuf> {
    let path = match pattern.strip_prefix("~/") {
        Some(rest) => env::home_dir().unwrap_or_default().join(rest),
        None => PathBuf::from(pattern),
    };
    let start = path.file_name().and_then(|name| name.to_str()?.strip_suffix('*'));
    let (Some(start), Some(folder)) = (start, path.parent()) else { return vec![path] };
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    entries.filter(|path| file_name(path).starts_with(start)).collect()
}

fn root_of(program: &Path) -> Option<&Path> {
    let root = program.parent().filter(|folder| folder.ends_with("bin"))?.parent();
    root.filter(|&root| root != "/usr" && root != "/")
}

/// Where to look for what `located` needs. The installation of a mere link is left out, as its own links
/// may lead to every package on the machine.
fn real_parts(located: &Path) -> Vec<PathBuf> {
    let Ok(real) = located.canonicalize() else { return Vec::new() };
    let parts = root_of(&real).into_iter().flat_map(|root| CODE_PARTS.map(|part| root.join(part)));
    let parts: Vec<_> = parts.filter(|it| it.is_dir()).chain([real.clone()]).collect();
    parts.into_iter().filter(|it| it.is_file() || !is_system(it)).collect()
}

fn may_be_binary(file: &Path) -> bool {
    let name = file_name(file);
    !name.contains('.') || name.ends_with(".so") || name.contains(".so.")
}
