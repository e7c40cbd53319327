//! What every kind of build shares.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use parking_lot::Mutex;

use super::Program;
use super::demand::Demand;
use super::installation::expand;
use super::library::{Includes, Library, home_of};
use super::toolchain::Toolchain;
use crate::cache::Cache;
use crate::language::{Language, Languages};
use crate::model::{BuildFailure, Cancelled, Events, Problem, Result};
use crate::sandbox::Sandbox;
use crate::source::{Candidate, HeaderSearch, Role};

pub struct Builder {
    pub languages: Languages,
    pub sandbox: Sandbox,
    pub cache: Cache,
    pub demand: Demand,
    pub includes: Includes,
    /// Those that have been looked at, by all that they depend on.
    pub(super) libraries: Mutex<BTreeMap<String, Arc<Library>>>,
    pub(super) passed_trials: Mutex<BTreeSet<String>>,
}

pub struct BuildOptions<'a> {
    pub role: Role,
    /// Replaces the row that the source's name and its `#!` line choose.
    pub language: Option<&'a Language>,
    /// The ids of the languages that it may be in. Empty for any.
    pub allowed: &'a [String],
    pub debug: bool,
    /// Whether it gets the user's libraries. What judges a solution or makes its input does not.
    pub is_solution: bool,
    /// Whether sources that have failed to build are tried again.
    pub afresh: bool,
    /// Has the secrets, and chooses among several programs in a folder or a package.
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
        let sandbox = Sandbox::new(confine, &in_use);
        let languages = Languages::load()?;
        let (demand, includes, libraries, passed_trials) = Default::default();
        Ok(Self { languages, sandbox, cache, demand, includes, libraries, passed_trials })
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
        let file = candidate.path().filter(|path| path.is_file());
        let may_build = |language: &&Language| match row {
            Some(chosen) => language.id == chosen.id,
            None => file.is_none_or(|file| language.owns(file)),
        };
        let home = candidate.path().and_then(home_of).unwrap_or_default();
        let patterns = self.languages.all().iter().filter(may_build).flat_map(|row| &row.include);
        let of_rows = patterns.flat_map(|pattern| expand(pattern)).map(|folder| home.join(folder));
        self.includes.folders.iter().cloned().chain(of_rows).collect()
    }

    /// Refuses at once a library folder that every build for a problem with these `secrets` would refuse.
    pub fn check_includes(&self, secrets: &[PathBuf]) -> Result<()> {
        self.library(&Language::default(), None, secrets).map(drop)
    }

    /// Where a build of the source `file` looks for the user's headers.
    pub fn header_search(&self, file: &Path, language: &Language) -> Result<HeaderSearch> {
        Ok(self.library(language, Some(file), &[])?.header_search(file, language))
    }

    /// The next build looks at its libraries again.
    pub fn forget_libraries(&self) {
        self.libraries.lock().clear();
    }

    /// `origin` is where the program's sources came from.
    pub(super) fn library(
        &self,
        language: &Language,
        origin: Option<&Path>,
        secrets: &[PathBuf],
    ) -> Result<Arc<Library>> {
        if self.includes.folders.is_empty() && language.include.is_empty() {
            return Ok(Arc::default());
        }
        let home = origin.filter(|_| self.includes.near_source).and_then(home_of);
        let request = format!("{:?}", (&language.id, &home, secrets));
        let mut known = self.libraries.lock();
        if !known.contains_key(&request) {
            let mut secrets = self.secrets(secrets, None);
            secrets.extend(self.includes.submissions.iter().flat_map(|path| path.canonicalize()));
            let folders = self.includes.folders(language, home.as_deref(), &secrets)?;
            let library = Library::read(folders, secrets, &self.languages, &self.cache)?;
            known.insert(request.clone(), library.into());
        }
        Ok(known[&request].clone())
    }

    pub(super) fn toolchain(&self, language: &Language, debug: bool) -> Result<Toolchain> {
        let build = language.build_command(debug, &[]);
        let tools = [language.run.tool(), build.tool()];
        let mut tools: Vec<_> = tools.into_iter().flatten().collect();
        tools.dedup();
        // A user's own row for a known interpreter finds it as that interpreter's row does.
        let known = tools.first().and_then(|tool| self.languages.for_command(tool.as_ref()));
        match known.filter(|row| language.locate.is_empty() && row.run.tool() == Some(tools[0])) {
            Some(known) => {
                let read = [&*language.read, &known.read].concat();
                let row = Language { locate: known.locate.clone(), read, ..language.clone() };
                Toolchain::find(&row, &tools, &self.cache)
            }
            None => Toolchain::find(language, &tools, &self.cache),
        }
    }

    /// `beside` is a candidate whose neighbours are secret too.
    pub(super) fn secrets(&self, problems: &[PathBuf], beside: Option<&Path>) -> Vec<PathBuf> {
        let neighbours =
            beside.and_then(|path| Some(path.canonicalize().ok()?.parent()?.to_path_buf()));
        let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
        let own = [home, neighbours, Some(self.cache.root().into())].into_iter().flatten();
        problems.iter().cloned().chain(own).collect()
    }
}
