//! Remembers that sources did not compile, so that they are not compiled again.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::hints::has_any;
use super::recipe::Recipe;
use crate::cache::{Entry, Key};
use crate::model::{BuildFailure, Result};
use crate::sandbox::readable;

/// A compiler reports the machine's shortage, or a gap in a registry, as it does a faulty source. Only
/// its words tell them apart.
const PASSING_FAULTS: &str = "signal terminated|signal: |with signal|to signal|internal compiler error|\
    out of memory|cannot allocate memory|memory exhausted|insufficient memory|outofmemoryerror|\
    unable to create|failed to create new|temporarily unavailable|no space left|quota exceeded|\
    too many open files|input/output error|failed to sync|custom build command";
const MOST_FILES: usize = 5000;

impl Recipe<'_> {
    /// The build stored under `key`; or its earlier failure, unless something that could mend it has
    /// changed; or else what `build` makes in an empty folder.
    pub(super) fn cached_build(
        &self,
        key: &Key,
        build: impl FnOnce(&Path) -> Result<Result<(), BuildFailure>>,
    ) -> Result<Result<Entry, BuildFailure>> {
        let cache = &self.builder.cache;
        cache.folder(key, |entry| {
            if self.options.is_some_and(|options| !options.afresh)
                && let Some((log, then)) = cache.notes::<(String, String)>(key).pop()
                && then == surroundings(self)
            {
                return Ok(Err(BuildFailure { log, ..BuildFailure::default() }));
            }
            cache.clear_notes(key);
            let built = build(entry)?;
            if let Err(failure) = &built
                && would_recur(failure)
            {
                cache.add_note(key, &(&failure.log, surroundings(self)));
            }
            Ok(built)
        })
    }
}

/// Whether the failure is surely the source's own, and not a limit's or the machine's.
pub(super) fn would_recur(failure: &BuildFailure) -> bool {
    failure.ending.is_none() && failure.hints.is_empty() && !has_passing_fault(failure)
}

pub(super) fn has_passing_fault(failure: &BuildFailure) -> bool {
    has_any(&failure.log, PASSING_FAULTS)
}

/// Changes when something is installed, or when a file or a folder that the command names is edited.
pub(super) fn surroundings(recipe: &Recipe) -> String {
    let walk = |root: PathBuf, depth| {
        WalkDir::new(root).max_depth(depth).sort_by_file_name().into_iter().flatten()
    };
    let roots = readable(&[], &recipe.toolchain.readable, &recipe.secrets).into_iter();
    let roots = roots.map(PathBuf::from).filter(|root| !root.starts_with("/sys"));
    let installed = roots.flat_map(|root| {
        // A package manager touches the top of its folders, but `make install` and CPAN need not.
        let depth = if root.starts_with("/usr/local") { 3 } else { 1 };
        walk(root, depth).filter(|entry| entry.file_type().is_dir())
    });

    let command = recipe.command();
    let arguments = command.words().iter().skip(1);
    let paths = arguments.map(|word| word.trim_start_matches("-I").trim_start_matches("-L"));
    let named = paths.filter(|path| path.starts_with('/')).flat_map(|path| walk(path.into(), 8));

    let files = installed.chain(named.take(MOST_FILES)).map(DirEntry::into_path);
    Key::new("surroundings").with_stamps(files).name()
}
