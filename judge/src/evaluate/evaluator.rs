//! Builds a candidate, and runs it on cases.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::function::Caller;
use super::judge::Try;
use super::reuse::{ResultCache, Reuse};
use super::{CaseDigests, Cases, Judge, KeepStderr, Turn, points};
use crate::build::{Binding, Build, BuildOptions, Program};
use crate::language::Language;
use crate::model::{
    Cancelled, Case, Cause, Error, Evaluation, Event, Events, Hint, HostLimit, Limits, NEVER,
    Outcome, Problem, Result, SILENT,
};
use crate::report::words;
use crate::source::{Candidate, Role};

/// A problem with its checkers and its interactor built.
pub struct Evaluator<'a> {
    pub judge: &'a Judge,
    pub problem: &'a Problem,
    pub(super) helpers: BTreeMap<PathBuf, Program>,
    /// The machine's limits that are too low for the problem.
    pub(super) host_limits: Vec<HostLimit>,
    /// Absent if the problem takes no function.
    pub(super) caller: Option<Caller<'a>>,
}

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub debug: bool,
    /// The row of the language table to build the candidate by.
    pub language: Option<&'a Language>,
    /// Lifts the problem's `languages`, for a program that only helps to judge.
    pub any_language: bool,
    /// Replace the problem's. Both time factors still apply: the command's and the language's.
    pub limits: Option<Limits>,
    pub until: Until,
    pub keep_stderr: KeepStderr,
    /// Names of cases to start before the others.
    pub first: &'a [String],
    pub reuse: Option<Reuse<'a>>,
    pub events: Events<'a>,
    pub cancelled: Cancelled<'a>,
    /// The time that it has, under a deadline.
    pub turn: Option<&'a Turn>,
}

/// When to stop.
#[derive(Clone, Copy, PartialEq)]
pub enum Until {
    /// The cases after the first that fails are not run.
    Failure,
    /// An error of the judge's own ends the evaluation.
    Error,
    /// Such an error is only that case's outcome.
    End,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            debug: false,
            language: None,
            any_language: false,
            limits: None,
            until: Until::Error,
            keep_stderr: KeepStderr::OfFailures,
            first: &[],
            reuse: None,
            events: SILENT,
            cancelled: NEVER,
            turn: None,
        }
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(judge: &'a Judge, problem: &'a Problem) -> Result<Self> {
        problem.require_helpers()?;
        let host_limits = judge.check_host(problem);
        let mut evaluator = Self {
            judge,
            problem,
            helpers: BTreeMap::new(),
            host_limits,
            caller: Caller::new(problem)?,
        };
        for helper in problem.helpers() {
            if !evaluator.helpers.contains_key(&helper.program) {
                let talks = problem.interactor.as_ref() == Some(helper);
                let role = if talks { "interactor" } else { "checker" };
                let program = evaluator.build_setters(role, &helper.program)?;
                evaluator.helpers.insert(helper.program.clone(), program);
            }
        }
        Ok(evaluator)
    }

    pub fn evaluate(
        &self,
        candidate: &Candidate,
        cases: &Cases,
        options: &Options,
    ) -> Result<Evaluation> {
        let build = |is_late: Cancelled| {
            let cancelled = &|| is_late() || (options.cancelled)();
            self.build(candidate, &Options { cancelled, ..*options })
        };
        match options.turn.map_or_else(|| Some(build(NEVER)), |turn| turn.build(build)) {
            Some(build) => self.evaluate_build(&build?, cases, options),
            None => {
                let outcomes = vec![Outcome::new(Cause::OutOfTime); cases.len()];
                let evaluation = Evaluation { outcomes, ..self.unjudged(cases, options) };
                Ok(points::award(self.problem, cases, evaluation))
            }
        }
    }

    /// Builds a solution.
    pub fn build(&self, candidate: &Candidate, options: &Options) -> Result<Build> {
        self.build_as(candidate, options, true)
    }

    /// A program of the setter's is built as such, whichever command asks.
    fn build_as(
        &self,
        candidate: &Candidate,
        options: &Options,
        is_solution: bool,
    ) -> Result<Build> {
        let setters =
            candidate.path().and_then(|path| self.setters_copy(path)).map(Candidate::Path);
        let is_bound = is_solution && setters.is_none() && !options.any_language;
        let build = |attempt| {
            let options = BuildOptions {
                role: if setters.is_some() || !is_solution {
                    Role::Setter
                } else {
                    Role::Candidate
                },
                is_solution,
                debug: options.debug,
                language: options.language,
                allowed: if is_bound { &self.problem.languages } else { &[] },
                afresh: attempt == Try::Alone || options.reuse.is_some_and(|reuse| reuse.afresh),
                problem: self.problem,
                events: options.events,
                cancelled: options.cancelled,
            };
            self.judge.builder.build(setters.as_ref().unwrap_or(candidate), &options)
        };
        self.judge.confirmed(build, |build| build.is_err() && self.judge.is_crowded())
    }

    /// Builds a checker or the like, whose failure to compile is the problem's fault. `role` names it.
    pub fn build_setters(&self, role: &str, path: &Path) -> Result<Program> {
        let build = self.build_as(&Candidate::Path(path.into()), &Options::default(), false)?;
        build.map_err(|failure| Error::new(words::uncompiled(role, path, &failure)))
    }

    pub fn evaluate_build(
        &self,
        build: &Build,
        cases: &Cases,
        options: &Options,
    ) -> Result<Evaluation> {
        let mut evaluation = Evaluation { limits: self.limits(options), ..Evaluation::default() };
        match build {
            Err(failure) => {
                evaluation.language.clone_from(&failure.language);
                evaluation.hints.clone_from(&failure.hints);
                evaluation.build_failure = Some(failure.clone());
            }
            Ok(program) => {
                evaluation.language.clone_from(&program.language);
                evaluation.function = program.binding.as_ref().map(Binding::name);
                evaluation.limits = self.task(program, options).job.limits;
                evaluation.language_time_factor = self.time_factor(program);
                evaluation.outcomes = self.run(program, cases, options)?;
                if evaluation.outcomes.iter().any(|it| it.verdict().is_failure()) {
                    evaluation.hints = program.hints(self.problem, &evaluation.outcomes);
                    evaluation.hints.extend(self.host_limits.iter().copied().map(Hint::HostLimit));
                }
            }
        }
        evaluation.sandbox = self.judge.enforcement()?;
        Ok(points::award(self.problem, cases, evaluation))
    }

    /// Stands in for the evaluation of a program that could not be judged at all.
    pub fn unjudged(&self, cases: &Cases, options: &Options) -> Evaluation {
        let evaluation = Evaluation {
            language: "unknown".into(),
            limits: self.limits(options),
            sandbox: self.judge.enforcement().unwrap_or_default(),
            ..Evaluation::default()
        };
        points::award(self.problem, cases, evaluation)
    }

    /// One outcome for each case, in their order.
    pub fn run(
        &self,
        program: &Program,
        cases: &[Case],
        options: &Options,
    ) -> Result<Vec<Outcome>> {
        (options.events)(Event::Started { steps: cases.len() });
        let open = |reuse| {
            let limits = self.limits_of(program, options);
            ResultCache::open(&self.judge.builder.cache, reuse, program, limits)
        };
        let results = options.reuse.map(open).transpose()?;
        let one = |index: usize, is_unwanted: Cancelled| {
            let (case, cancelled) = (&cases[index], &|| is_unwanted() || (options.cancelled)());
            let run_until = |is_late: Cancelled| {
                let cancelled = &|| is_late() || cancelled();
                self.run_case(program, case, &Options { cancelled, ..*options })
            };
            let run = || match options.turn {
                Some(turn) => turn.case(index, cases.len(), run_until),
                None => run_until(NEVER),
            };
            let outcome = match (options.turn.and_then(|turn| turn.finished(index)), &results) {
                _ if cancelled() => return Ok(None),
                (Some(finished), _) => finished,
                (None, Some(results)) => results.recall_or(index, case, run)?,
                (None, None) => run()?,
            };
            if outcome.verdict().is_failure() {
                (options.events)(Event::Failed { index, case, outcome: &outcome });
            }
            (options.events)(Event::Step);
            Ok((!outcome.was_left_out()).then_some(outcome))
        };
        let first: Vec<_> =
            (0..cases.len()).filter(|&it| options.first.contains(&cases[it].name)).collect();
        let is_last = |own: &Outcome| options.until == Until::Failure && own.verdict().is_failure();
        let mut outcomes = vec![Outcome::default(); cases.len()];
        for (index, outcome) in self.judge.in_order(cases.len(), &first, &one, &is_last)? {
            outcomes[index] = outcome;
        }
        Ok(outcomes)
    }

    /// What reusing results on `cases` takes. It reads them all, so make it once.
    pub fn digests(&self, cases: &[Case]) -> Result<CaseDigests> {
        CaseDigests::new(self.judge, self.problem, &self.helpers, cases)
    }

    /// With the command's time factor applied.
    pub(super) fn limits(&self, options: &Options) -> Limits {
        self.judge.scaled(options.limits.unwrap_or(self.problem.limits))
    }

    /// What a solution gets: `limits`, with its language's time factor applied too.
    pub(super) fn limits_of(&self, program: &Program, options: &Options) -> Limits {
        self.limits(options).with_time_factor(self.time_factor(program).unwrap_or(1.0))
    }

    /// A command and an executable have no row in the table of languages, and so no factor.
    fn time_factor(&self, program: &Program) -> Option<f64> {
        let row = self.judge.builder.languages.by_id(&program.language)?;
        self.problem.time_factors.get(&row.id).copied()
    }

    /// The problem's own program that `path` names. That of another tool's package is a converted copy.
    fn setters_copy(&self, path: &Path) -> Option<PathBuf> {
        let Problem { folder, origin, .. } = self.problem;
        let real = path.canonicalize().ok()?;
        let copy =
            origin.as_ref().and_then(|origin| Some(folder.join(real.strip_prefix(origin).ok()?)));
        // A copy may have gained an extension.
        let is_copy = |it: &Path| {
            copy.as_ref()
                .is_some_and(|copy| copy == it || !copy.exists() && *copy == it.with_extension(""))
        };
        self.problem.programs().find(|it| *it == path || **it == real || is_copy(it)).cloned()
    }
}
