//! How one language is built on this machine.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::library::{Library, home_of};
use super::toolchain::Toolchain;
use super::{BuildOptions, Builder};
use crate::cache::Key;
use crate::language::{Language, Template, Values};
use crate::model::{Limits, MIB, Result};
use crate::sandbox::{Job, readable};
use crate::source::{Source, Sources, Token};
use crate::text::{is_header, lossy, read_text};

const BUILD_SECONDS: u32 = 30;
const BUILD_MEMORY_MIB: u32 = 2048;
const MOST_NAMED_FILES: usize = 5000;

#[derive(Clone)]
pub(super) struct Recipe<'a> {
    pub builder: &'a Builder,
    pub language: &'a Language,
    pub debug: bool,
    /// The flags of the row's retries so far.
    pub retried: Vec<String>,
    pub toolchain: Toolchain,
    /// All that a build depends on, but its sources.
    pub key: Key,
    /// What the compiler may not read, even inside its toolchain.
    pub secrets: Vec<PathBuf>,
    /// The candidate's. `key` does not cover it, and no shared part is made with it.
    pub library: Arc<Library>,
    /// The candidate's. None for the judge's own sources, whose builds nobody watches or cancels.
    pub options: Option<&'a BuildOptions<'a>>,
}

impl Builder {
    pub(super) fn recipe<'a>(
        &'a self,
        language: &'a Language,
        debug: bool,
        secrets: Vec<PathBuf>,
    ) -> Result<Recipe<'a>> {
        Ok(Recipe::new(self, language, self.toolchain(language, debug)?, debug, secrets))
    }
}

impl<'a> Recipe<'a> {
    pub fn new(
        builder: &'a Builder,
        language: &'a Language,
        toolchain: Toolchain,
        debug: bool,
        secrets: Vec<PathBuf>,
    ) -> Self {
        // What was built unconfined may hold secrets, and so never serves a confined run.
        let modes = [debug, builder.sandbox.is_confining()].map(u8::from);
        let key = Key::new("build").with(format!("{language:?}")).with(modes);
        let (key, library) = (toolchain.fingerprint(key), Arc::default());
        let retried = Vec::new();
        Self { builder, language, debug, retried, toolchain, key, secrets, library, options: None }
    }

    /// The first try's recipe, with these flags. It has a shared part of its own.
    pub fn retried_with(&self, flags: &[String]) -> Self {
        let key = flags.iter().fold(self.key.clone(), Key::with);
        Self { retried: flags.to_vec(), key, ..self.clone() }
    }

    pub fn command(&self) -> Template {
        self.language.build_command(self.debug, &self.retried)
    }

    /// For a build in `entry` of `units`, of which `main` starts the program.
    pub fn values(&self, entry: &Path, main: &Path, units: &[PathBuf]) -> Values {
        let mut values = self.toolchain.values().with("main", as_argument(main));
        values.sources = units.iter().map(|name| as_argument(name)).collect();
        values.with("src", entry.join("src")).with("out", entry.join("out"))
    }

    /// The compiler's job. It reads `entry`, and writes its `out` and `keep`.
    pub fn job(&self, entry: &Path, values: Values, keep: Option<&Path>) -> Job {
        let (limits, out) = (build_limits(self.language, 1), entry.join("out"));
        let values = values.with("keep", keep.unwrap_or(&out)).with_memory(limits.memory);
        Job {
            environment: self.toolchain.environment(&self.language.env, &values),
            readable: self.readable(&[entry.into()]),
            writable: [out.as_path()].into_iter().chain(keep).map(OsString::from).collect(),
            folder: Some(entry.join("src").into()),
            ..Job::new(self.toolchain.resolve(self.command().fill(&values)), limits)
        }
    }

    /// All that a build of `sources` depends on.
    pub fn key_of(&self, sources: &Sources) -> Key {
        let home = home_of(&sources.origin).unwrap_or_default();
        let mut key = sources.fingerprint(self.key.clone()).with_path(&sources.main);
        if self.library.top().is_some() {
            key = key.with(&self.library.stamp).with_path(&home);
        }
        key.with_stamps(self.named_files(sources, &home))
    }

    /// The files elsewhere that `sources` name in quotes, and those that they name in turn. Without
    /// the sandbox, nothing keeps a compiler from reading them.
    fn named_files(&self, sources: &Sources, home: &Path) -> BTreeSet<PathBuf> {
        let is_code = |name: &Path| is_header(name) || self.language.owns(name);
        let may_be_read = |name: &&Path| {
            let is_full_path = name.is_absolute() && name.extension().is_some();
            is_full_path || is_code(name) && !sources.files.contains_key(*name)
        };
        let own = sources.files.iter().filter(|(name, _)| is_code(name));
        let mut unread: Vec<_> = own.map(|(name, text)| (home.join(name), lossy(text))).collect();
        let (top, mut found) = (self.library.top(), BTreeSet::new());
        while let Some((namer, text)) = unread.pop().filter(|_| found.len() < MOST_NAMED_FILES) {
            let tokens = Source::scan(&text, self.language).tokens;
            for name in tokens.iter().filter_map(Token::string).map(Path::new).filter(may_be_read) {
                let folders = [namer.parent(), top.as_deref(), Some(home)].into_iter().flatten();
                let files = folders.map(|folder| folder.join(name)).filter(|file| file.is_file());
                for file in files.flat_map(|file| file.canonicalize()) {
                    if found.insert(file.clone()) && is_code(&file) {
                        unread.push((file.clone(), read_text(&file, MIB).unwrap_or_default()));
                    }
                }
            }
        }
        found
    }

    /// Of a folder for a compiler's own cache. No two candidates share one, so none can poison another's.
    pub fn workshop_key(&self, origin: &Path) -> Key {
        let key = Key::new("workshop").with_path(&origin.canonicalize().unwrap_or_default());
        key.with(&self.language.id).with([u8::from(self.builder.sandbox.is_confining())])
    }

    /// The system's libraries, the toolchain and `own`.
    pub fn readable(&self, own: &[PathBuf]) -> Vec<OsString> {
        readable(&[own, &self.library.readable].concat(), &self.toolchain.readable, &self.secrets)
    }
}

/// `scale` is for builds that compile their dependencies too.
pub(super) fn build_limits(language: &Language, scale: u32) -> Limits {
    let seconds = language.build_seconds.unwrap_or(BUILD_SECONDS * scale);
    let mib = language.build_memory_mib.unwrap_or(BUILD_MEMORY_MIB * scale.min(2));
    let (time, memory) = (Duration::from_secs(seconds.into()), u64::from(mib) * MIB);
    Limits { time, memory, ..Limits::default() }
}

/// Keeps a file's name from being read as an option.
fn as_argument(name: &Path) -> OsString {
    let is_plain = !name.to_string_lossy().starts_with(['-', '@', '+']);
    if is_plain { name.into() } else { Path::new(".").join(name).into() }
}
