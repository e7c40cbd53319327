//! Remembers that sources did not compile, so that they are not compiled again.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::recipe::Recipe;
use super::{BuildOptions, Builder};
use crate::cache::{Entry, Key};
use crate::model::{BuildFailure, Result};
use crate::submissions::Sources;
use crate::text::extension;

/// A compiler reports the machine's shortage, or a gap in a registry, as it does a faulty source. Only
/// its words tell them apart.
const PASSING_FAULTS: &str = "signal terminated|signal: |with signal|to signal|internal compiler error|\
    out of memory|cannot allocate memory|memory exhausted|insufficient memory|outofmemoryerror|\
    unable to create|failed to create new|temporarily unavailable|no space left|quota exceeded|\
    too many open files|input/output error|failed to sync|custom build command";
const MOST_FILES: usize = 5000;

impl Builder {
    /// The build stored under `key`; or its earlier failure, unless something that could mend it has
    /// changed; or else what `build` makes in an empty folder.
    pub(super) fn cached_build(
        &self,
        key: &Key,
        recipe: &Recipe,
        sources: &Sources,
        options: &BuildOptions,
        build: impl FnOnce(&Path) -> Result<Result<(), BuildFailure>>,
    ) -> Result<Result<Entry, BuildFailure>> {
        self.cache.folder(key, |entry| {
            let earlier = self.cache.notes::<(String, String)>(key).pop();
            if let Some((log, then)) = earlier.filter(|_| !options.afresh)
                && then == surroundings(recipe, sources, &log)
            {
                return Ok(Err(BuildFailure { log, ..BuildFailure::default() }));
            }
            self.cache.clear_notes(key);
            let built = build(entry)?;
            if let Some(BuildFailure { log, .. }) =
                built.as_ref().err().filter(|it| would_recur(it))
            {
                self.cache.add_note(key, &(log, surroundings(recipe, sources, log)));
            }
            Ok(built)
        })
    }
}

/// Whether the failure is surely the source's own, and not a limit's or the machine's.
pub(super) fn would_recur(failure: &BuildFailure) -> bool {
    let lower = failure.log.to_lowercase();
    let is_in_doubt = PASSING_FAULTS.split('|').any(|sign| lower.contains(sign));
    failure.ending.is_none() && failure.hints.is_empty() && !is_in_doubt
}

/// Changes when a library is installed, or when a file outside the sources that they, the log or
/// the command name is edited.
pub(super) fn surroundings(recipe: &Recipe, sources: &Sources, log: &str) -> String {
    let walk = |root: PathBuf, depth| {
        WalkDir::new(root).max_depth(depth).sort_by_file_name().into_iter().flatten()
    };
    let roots = recipe.readable(&[]).into_iter().map(PathBuf::from);
    let installed = roots.filter(|root| !root.starts_with("/sys")).flat_map(|root| {
        // A package manager touches the top of its folders, but `make install` and CPAN need not.
        let depth = if root.starts_with("/usr/local") { 3 } else { 1 };
        walk(root, depth)
    });
    let installed = installed.filter(|it| it.file_type().is_dir());

    let command = recipe.command();
    let arguments = command.words().iter().skip(1);
    let paths = arguments.map(|it| it.strip_prefix("-I").or(it.strip_prefix("-L")).unwrap_or(it));
    let included = paths.filter(|it| it.starts_with('/')).flat_map(|it| walk(it.into(), 8));

    let texts = sources.files.values().filter_map(|it| str::from_utf8(it).ok());
    let words = texts.chain([log]).flat_map(|it| it.split(['"', '<', '>', ':', '\n']));
    let named = words.map(|it| Path::new(it.trim()));
    let named = named.filter(|it| it.is_absolute() && !extension(it).is_empty());

    let found = installed.chain(included.take(MOST_FILES)).map(|it| it.into_path());
    let files = found.chain(named.take(MOST_FILES).map(PathBuf::from));
    files.fold(Key::new("surroundings"), |key, file| key.with_stamp(&file)).name()
}
