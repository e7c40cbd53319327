//! Tells a broken toolchain from a broken program, by trying one that is known to be right.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::failures::surroundings;
use super::recipe::Recipe;
use super::{Build, BuildOptions, Builder, Program};
use crate::language::{Language, Languages};
use crate::model::{
    BuildFailure, Error, Failure, Hint, HostLimit, Limits, MIB, NEVER, Result, SILENT,
};
use crate::report::words;
use crate::sandbox::Stdin;
use crate::submissions::{Role, Sources};
use crate::text::{file_name, read_at_most};

const TRIAL_TIME: Duration = Duration::from_secs(30);
const SAID_LINES: usize = 3;

/// Which build of the trial program will do.
#[derive(Clone, Copy)]
enum Age {
    /// One from since the last time that something was installed or removed.
    Cached,
    New,
}

impl Builder {
    /// An error unless the language's trial program builds and runs.
    pub fn try_language(&self, language: &Language) -> Result<()> {
        let recipe = self.recipe(language, false, self.secrets(&[], None))?;
        self.once(&recipe, "doctor", |recipe| {
            self.run_trial(recipe, &self.built_trial(recipe, Age::New)?)
        })
    }

    /// For a program that has crashed: an error if its toolchain can run nothing.
    pub fn try_runtime_of(&self, program: &Program, secrets: &[PathBuf]) -> Result<()> {
        let Some((language, _)) = &program.source else { return Ok(()) };
        let recipe = self.recipe(language, program.debug, self.secrets(secrets, None))?;
        self.once(&Recipe { library: program.library.clone(), ..recipe }, "run", |recipe| {
            // The program's own build has shown that the compiler works.
            let trial = self.build_trial(recipe, Age::Cached)?;
            trial.map_or(Ok(()), |trial| self.run_trial(recipe, &trial))
        })
    }

    /// For `sources` that have failed to build: an error if `recipe` can build nothing.
    pub(super) fn try_building(
        &self,
        recipe: &Recipe,
        sources: &Sources,
        failure: &BuildFailure,
    ) -> Result<()> {
        // A compiler that names a source has at least started, so a usual error need not wait for a second build.
        let is_named = sources.files.keys().any(|name| failure.log.contains(&file_name(name)));
        let (age, step) = if is_named { (Age::Cached, "build") } else { (Age::New, "new build") };
        self.once(recipe, step, |recipe| self.built_trial(recipe, age).map(drop))
    }

    /// A failure is not remembered, as the user may mend it while the judge watches.
    fn once(
        &self,
        recipe: &Recipe,
        step: &str,
        check: impl Fn(&Recipe) -> Result<()>,
    ) -> Result<()> {
        let passed = || self.passed_trials.lock();
        let name = recipe.key.clone().with(step).name();
        if recipe.language.trial().is_some() && !passed().contains(&name) {
            // With a library, each edit of it would build the trial again. But the user's flags may need one.
            let bare = self.recipe(recipe.language, recipe.debug, recipe.secrets.clone())?;
            check(&bare).or_else(|error| match recipe.library.readable.is_empty() {
                true => Err(error),
                false => check(recipe),
            })?;
            passed().insert(name);
        }
        Ok(())
    }

    fn built_trial(&self, recipe: &Recipe, age: Age) -> Result<Program> {
        self.build_trial(recipe, age)?.map_err(|failure| {
            let limit = failure.hints.iter().find_map(|hint| match hint {
                Hint::HostLimit(limit) => Some(*limit),
                _ => None,
            });
            self.broken(recipe, "does not compile", &words::build_log(&failure), limit)
        })
    }

    fn build_trial(&self, recipe: &Recipe, age: Age) -> Result<Build> {
        let (source, extension) = recipe.language.trial().unwrap_or_default();
        let mut sources =
            Sources::single(Path::new("main").with_extension(extension), source.into());
        let stamp = match age {
            Age::Cached => surroundings(recipe, &sources, ""),
            Age::New => format!("{:?}", SystemTime::now()),
        };
        sources.files.insert("stamp.txt".into(), stamp.into());
        let options = BuildOptions {
            role: Role::Candidate,
            language: None,
            debug: recipe.debug,
            afresh: true,
            secrets: &[],
            problem: &Default::default(),
            events: SILENT,
            cancelled: NEVER,
        };
        self.compile_by(recipe, sources, &options, &|_, _| Ok(()))
    }

    fn run_trial(&self, recipe: &Recipe, program: &Program) -> Result<()> {
        let job = program.job(Limits { time: TRIAL_TIME, ..Limits::default() });
        let mut running = self.sandbox.start(&job, Stdin::sealed(std::io::empty())?, NEVER)?;
        let printed = read_at_most(&mut running, MIB)?;
        let execution = running.finish()?;
        if execution.succeeded() {
            return Ok(());
        }
        program.files.check()?;
        let failure = execution.stop.map_or(Failure::Exit(execution.exit), |it| job.failure(it));
        let said = program.localise(&[execution.stderr, printed].concat());
        Err(self.broken(recipe, &words::failure(failure), &said, job.host_limits().pop()))
    }

    fn broken(&self, recipe: &Recipe, what: &str, said: &str, limit: Option<HostLimit>) -> Error {
        let Language { name, id, .. } = recipe.language;
        let lines = said.lines().map(str::trim).filter(|it| !it.is_empty());
        let said: String = lines.take(SAID_LINES).flat_map(|line| [" ", line]).collect();
        let file = Languages::user_file();
        let mut help =
            format!("mend its installation, or its commands under [{id}] in {}", file.display());
        if self.sandbox.is_confining() {
            help += "; if --no-sandbox helps, list what it reads in `read` there";
        }
        let colon = if said.is_empty() { "" } else { ":" };
        Error::new(format!("{name} does not work here: a trial program {what}{colon}{said}"))
            .help(limit.map_or(help, words::host_limit))
    }
}
