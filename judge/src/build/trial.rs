//! Tells a broken toolchain from a broken program, by trying one that is known to be right.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::compiler::CANNOT_START;
use super::failures::surroundings;
use super::recipe::Recipe;
use super::{Builder, Program};
use crate::language::{Language, Languages};
use crate::model::{
    BuildFailure, Error, Failure, Hint, HostLimit, Limits, MIB, NEVER, Problem, Result,
};
use crate::report::words;
use crate::sandbox::Stdin;
use crate::source::Sources;
use crate::text::{file_name, read_at_most};

const TRIAL_TIME: Duration = Duration::from_secs(30);
const SAID_LINES: usize = 3;

/// Which build of the trial program will do.
#[derive(Debug, Clone, Copy)]
enum Age {
    /// One from since the last time that something was installed or removed.
    Cached,
    New,
}

impl Builder {
    /// An error unless the language's trial program builds and runs.
    pub fn try_language(&self, language: &Language) -> Result<()> {
        let recipe = self.recipe(language, false, self.secrets(&[], None))?;
        recipe.try_toolchain(None, Age::New, Some(Limits::default().memory))
    }

    /// For a program that has failed with this much `memory`: an error if its toolchain can run nothing.
    pub fn try_runtime_of(
        &self,
        program: &Program,
        failure: Failure,
        memory: u64,
        problem: &Problem,
    ) -> Result<()> {
        if program.main.is_none() {
            return Ok(());
        }
        let secrets = self.secrets(&problem.secrets, None);
        let mut recipe = self.recipe(&program.row, program.debug, secrets)?;
        recipe.library = program.library.clone();
        // Runtimes reserve more under a higher limit. A limit that is too low is the problem's choice.
        let memory = memory.max(Limits::default().memory);
        recipe.try_toolchain(Some(failure), Age::Cached, Some(memory))
    }
}

impl Recipe<'_> {
    /// For `sources` that have failed to build: an error if it can build nothing.
    pub(super) fn try_building(&self, sources: &Sources, failure: &BuildFailure) -> Result<()> {
        // The trial program gets no trial of its own.
        if self.options.is_none() {
            return Ok(());
        }
        // A compiler that names a source has at least started, so a usual error need not wait for a second build.
        let is_named = sources.files.keys().any(|name| failure.log.contains(&file_name(name)));
        let age = if is_named { Age::Cached } else { Age::New };
        self.try_toolchain(failure.ending, age, None)
    }

    /// Builds the trial program after `failure`, and runs it if it is given `memory`. Only a success
    /// is remembered, as the user may mend the toolchain while the judge watches.
    fn try_toolchain(&self, failure: Option<Failure>, age: Age, memory: Option<u64>) -> Result<()> {
        let has_started = CANNOT_START.iter().all(|&exit| failure != Some(Failure::Exit(exit)));
        let source = match self.language.trial.as_deref() {
            Some("") => return Ok(()),
            Some(source) => source,
            None if has_started => return Ok(()),
            None => "",
        };
        let name = self.key.clone().with(format!("{age:?} {memory:?}")).name();
        if self.builder.passed_trials.lock().contains(&name) {
            return Ok(());
        }
        let try_by = |recipe: &Recipe| {
            let program = recipe.build_trial(source, age)?;
            memory.map_or(Ok(()), |memory| recipe.run_trial(&program, memory))
        };
        // With a library, each edit of it would build the trial again. But the user's flags may need one.
        let bare = self.builder.recipe(self.language, self.debug, self.secrets.clone())?;
        match try_by(&bare) {
            Err(_) if self.library.top().is_some() => {
                try_by(&Recipe { library: self.library.clone(), ..bare })?
            }
            result => result?,
        }
        self.builder.passed_trials.lock().insert(name);
        Ok(())
    }

    fn build_trial(&self, source: &str, age: Age) -> Result<Program> {
        let extension = self.language.extensions.first().map_or("", String::as_str);
        let mut sources =
            Sources::single(Path::new("main").with_extension(extension), source.into());
        let stamp = match age {
            Age::Cached => surroundings(self),
            Age::New => format!("{:?}", SystemTime::now()),
        };
        sources.files.insert("stamp.txt".into(), stamp.into());
        self.compile(sources)?.map_err(|failure| {
            let limit = failure.hints.iter().find_map(|hint| match hint {
                Hint::HostLimit(limit) => Some(*limit),
                _ => None,
            });
            self.broken("does not compile", &words::build_log(&failure), limit)
        })
    }

    fn run_trial(&self, program: &Program, memory: u64) -> Result<()> {
        let job = program.job(Limits { time: TRIAL_TIME, memory, ..Limits::default() });
        let mut running =
            self.builder.sandbox.start(&job, Stdin::sealed(std::io::empty())?, NEVER)?;
        let printed = read_at_most(&mut running, MIB)?;
        let execution = running.finish()?;
        if execution.succeeded() {
            return Ok(());
        }
        program.files.check()?;
        let failure = execution.stop.map_or(Failure::Exit(execution.exit), |it| job.failure(it));
        let said = program.localise(&[execution.stderr, printed].concat());
        Err(self.broken(&words::failure(failure), &said, job.host_limits().pop()))
    }

    fn broken(&self, what: &str, said: &str, limit: Option<HostLimit>) -> Error {
        let Language { name, id, .. } = self.language;
        let lines = said.lines().map(str::trim).filter(|it| !it.is_empty());
        let said: String = lines.take(SAID_LINES).flat_map(|line| [" ", line]).collect();
        let file = Languages::user_file();
        let mut help =
            format!("mend its installation, or its commands under [{id}] in {}", file.display());
        if self.builder.sandbox.is_confining() {
            help += "; if --no-sandbox helps, list what it reads in `read` there, or add a `locate` \
                that finds the program behind a shim";
        }
        let colon = if said.is_empty() { "" } else { ":" };
        Error::new(format!("{name} does not work here: a trial program {what}{colon}{said}"))
            .help(limit.map_or(help, words::host_limit))
    }
}
