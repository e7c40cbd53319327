//! What every kind of build shares.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use parking_lot::Mutex;

use super::Program;
use super::demand::Demand;
use super::library::{Includes, Library};
use super::recipe::Recipe;
use super::toolchain::Toolchain;
use crate::cache::{Cache, Key};
use crate::language::{Language, Languages};
use crate::model::{BuildFailure, Cancelled, Events, Problem, Result};
use crate::sandbox::Sandbox;
use crate::submissions::{Candidate, Role};

pub struct Builder {
    pub languages: Languages,
    pub sandbox: Sandbox,
    pub cache: Cache,
    pub demand: Demand,
    pub includes: Includes,
    pub(super) passed_trials: Mutex<BTreeSet<String>>,
}

pub struct BuildOptions<'a> {
    pub role: Role,
    /// Replaces the row that the source's name and its `#!` line choose.
    pub language: Option<&'a Language>,
    pub debug: bool,
    /// Whether sources that have failed to build are tried again.
    pub afresh: bool,
    /// The problem's.
    pub secrets: &'a [PathBuf],
    /// Chooses among several programs in a folder or a package.
    pub problem: &'a Problem,
    pub events: Events<'a>,
    pub cancelled: Cancelled<'a>,
}

pub type Build = Result<Program, BuildFailure>;

impl Builder {
    /// Without `confine`, compilers and programs are still limited and measured.
    pub fn new(confine: bool) -> Result<Self> {
        let cache = Cache::open()?;
        let in_use = [cache.root().into(), std::env::current_dir().unwrap_or_default()];
        let (sandbox, demand) = (Sandbox::new(confine, &in_use), Demand::default());
        Ok(Self {
            languages: Languages::load()?,
            sandbox,
            cache,
            demand,
            includes: Includes::default(),
            passed_trials: Mutex::default(),
        })
    }

    /// The programs that building and running `language` takes, or why they cannot be had.
    pub fn tools(&self, language: &Language) -> Result<Vec<PathBuf>> {
        let toolchain = self.toolchain(language, false)?;
        // A build that the shell or a runtime starts is known by the compiler that it needs.
        let compiler =
            language.build.tool().filter(|&it| it != "sh" && Some(it) != language.run.tool());
        let compiler = compiler.or(language.needs.first().map(String::as_str));
        let tools = [compiler, language.run.tool()].into_iter().flatten();
        let mut programs: Vec<_> =
            tools.filter_map(|tool| toolchain.program(tool)).map(PathBuf::from).collect();
        programs.dedup();
        Ok(programs)
    }

    /// The library folders in which an edit can change `candidate`. `row` is the one that the user chose.
    pub fn watched_libraries(&self, candidate: &Candidate, row: Option<&Language>) -> Vec<PathBuf> {
        let fits = |it: &&Language| match (row, candidate.path().filter(|it| it.is_file())) {
            (Some(chosen), _) => it.id == chosen.id,
            (None, file) => file.is_none_or(|file| it.owns(file)),
        };
        self.includes.watched(self.languages.all().iter().filter(fits), candidate.path())
    }

    /// Refuses at once a library folder that every build for a problem with these `secrets` would refuse.
    pub fn check_includes(&self, secrets: &[PathBuf]) -> Result<()> {
        self.library(&Language::default(), None, secrets).map(drop)
    }

    pub(super) fn library(
        &self,
        language: &Language,
        origin: Option<&Path>,
        secrets: &[PathBuf],
    ) -> Result<Library> {
        self.includes.library(language, origin, self.secrets(secrets, None))
    }

    pub(super) fn toolchain(&self, language: &Language, debug: bool) -> Result<Toolchain> {
        let build = language.build_command(debug);
        let tools = [language.run.tool(), build.tool()];
        let mut tools: Vec<_> = tools.into_iter().flatten().collect();
        tools.dedup();
        Toolchain::find(language, &tools, &self.cache)
    }

    pub(super) fn recipe<'a>(
        &self,
        language: &'a Language,
        debug: bool,
        secrets: Vec<PathBuf>,
    ) -> Result<Recipe<'a>> {
        let toolchain = self.toolchain(language, debug)?;
        let key = self.build_key(language, &toolchain, debug);
        Ok(Recipe { language, debug, toolchain, key, secrets, library: Library::default() })
    }

    /// `beside` is a candidate whose neighbours are secret too.
    pub(super) fn secrets(&self, problems: &[PathBuf], beside: Option<&Path>) -> Vec<PathBuf> {
        let neighbours =
            beside.and_then(|path| Some(path.canonicalize().ok()?.parent()?.to_path_buf()));
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let own = [home, neighbours, Some(self.cache.root().into())].into_iter().flatten();
        problems.iter().cloned().chain(own).collect()
    }

    /// All that a build depends on, but its sources. What was built unconfined may hold secrets, and
    /// so never serves a confined run.
    pub(super) fn build_key(&self, language: &Language, toolchain: &Toolchain, debug: bool) -> Key {
        let modes = [debug, self.sandbox.is_confining()].map(u8::from);
        toolchain.fingerprint(Key::new("build").with(format!("{language:?}")).with(modes))
    }

    /// Of a folder for a compiler's own cache. No two candidates share one, so none can poison another's.
    pub(super) fn workshop_key(&self, origin: &Path, language: &Language, settings: &str) -> Key {
        let key = Key::new("workshop").with_path(&origin.canonicalize().unwrap_or_default());
        let confined = [u8::from(self.sandbox.is_confining())];
        key.with(&language.id).with(settings).with(confined)
    }
}
