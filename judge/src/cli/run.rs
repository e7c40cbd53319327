//! `judge run`

use std::io::IsTerminal;
use std::path::PathBuf;

use clap::Args;
use parking_lot::Mutex;

use super::candidate::CandidateOptions;
use super::options::{JudgeOptions, formats, read_data, warn_about_host};
use super::output::{self, Exit};
use super::progress;
use super::watch::watch;
use crate::evaluate::{Evaluator, Judge, KeepStderr, Options, Until};
use crate::model::{Case, CaseKind, CaseReport, Data, Error, Event, Problem, Result, RunReport};
use crate::report::terminal::{RunView, render_early_failure, render_run, render_saved};
use crate::report::{Format, json, junit};
use crate::workflows::run::{Selection, run, run_own_input};
use crate::workflows::save::save_comparison;

/// Build a candidate, run it on every case and show what fails
#[derive(Args)]
#[command(after_help = "Examples:
  judge run knight.py
  judge run solutions/knight --tests --watch
  judge run main.cpp --problem rooms --debug --input my-case.txt
  judge run a.cpp -I ~/library --tolerance 1e-6 --save
  judge run --problem knight -- pypy3 knight.py")]
pub struct Arguments {
    #[command(flatten)]
    subject: CandidateOptions,
    /// Write --tolerance, --ignore-case or --checker into the problem, for every later run
    #[arg(long)]
    save: bool,
    /// Run only this case; may be repeated
    #[arg(long = "case", value_name = "NAME")]
    cases: Vec<String>,
    /// Run only the visible tests
    #[arg(long)]
    tests: bool,
    /// Run only the hidden validators
    #[arg(long)]
    validators: bool,
    /// Run an input of your own, beside the reference; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "tests", "validators"])]
    input: Option<PathBuf>,
    /// Show the names of validators, and the data of those that fail
    #[arg(long)]
    reveal: bool,
    /// Skip the cases after the first that fails
    #[arg(long)]
    fail_fast: bool,
    /// Build with sanitizers, overflow checks and backtraces
    #[arg(long)]
    debug: bool,
    /// Run again after every save
    #[arg(short, long)]
    watch: bool,
    /// List every case with its time and memory, and show what passing tests wrote to standard error
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    judge: JudgeOptions,
    /// How to print the result
    #[arg(long, ignore_case = true, default_value = "human", value_parser = formats(&["human", "json", "junit"]))]
    format: Format,
}

impl Arguments {
    pub fn run(mut self) -> Result<Exit> {
        let judge = self.subject.judge(&self.judge)?;
        if self.save {
            self.save_comparison(&judge).map_err(|error| error.revealed_if(self.reveal))?;
        }
        let find = || {
            self.subject
                .problem(&judge, self.input.is_none())
                .map_err(|error| error.revealed_if(self.reveal))
        };
        let problem = find()?;
        let piped = self.input.as_deref().filter(|&file| file.as_os_str() == "-");
        let typed = piped.map(|file| read_data(file, &problem)).transpose()?;
        if !self.watch {
            let report = self.judge_once(&judge, &problem, typed, Options::default())?;
            warn_about_host(&judge)?;
            self.print(&problem, &report)?;
            return Ok(report.verdict.into());
        }

        judge.check_host(&problem);
        warn_about_host(&judge)?;
        let mut places = self.subject.candidate().watched_paths();
        let language = self.subject.language(&judge)?;
        let libraries = judge.builder.watched_libraries(&self.subject.candidate(), language);
        places.extend(problem.comparison.checker().map(|checker| checker.program.clone()));
        let home = problem.origin.unwrap_or(problem.folder);
        places.extend(self.input.clone().into_iter().chain((!problem.bundled).then_some(home)));
        let mut failed = Vec::new();
        watch(places, libraries, self.format == Format::Human, |outdated| {
            let options = Options { first: &failed, cancelled: outdated, ..Options::default() };
            judge.builder.forget_libraries();
            let problem = find()?;
            let report = self.judge_once(&judge, &problem, typed.clone(), options)?;
            if outdated() {
                return Ok(());
            }
            judge.builder.tidy();
            if report.compiler_output.is_none() {
                failed = report.failures().map(|case| case.name.clone()).collect();
            }
            self.print(&problem, &report)
        })
    }

    /// Moves the comparison from the flags into the problem, so that this run is like any later one.
    fn save_comparison(&mut self, judge: &Judge) -> Result<()> {
        if self.subject.comparison.flags().is_empty() {
            return Err(Error::new("--save has nothing to save")
                .help("add --tolerance X, --ignore-case or --checker FILE"));
        }
        let saved = save_comparison(judge, &self.subject.problem(judge, true)?)?;
        let flags = std::mem::take(&mut self.subject.comparison).flags();
        output::note(&render_saved(&flags, &saved, output::screen()));
        Ok(())
    }

    /// `typed` is what came from standard input, which can be read only once.
    fn judge_once(
        &self,
        judge: &Judge,
        problem: &Problem,
        typed: Option<Data>,
        options: Options,
    ) -> Result<RunReport> {
        progress::say("starting");
        let until = if self.fail_fast { Until::Failure } else { Until::Error };
        let shown = Mutex::new(usize::MAX);
        let events = &|event: Event| {
            output::follow(event);
            self.show_early(event, &mut shown.lock());
        };
        let language = self.subject.language(judge)?;
        let keep_stderr = match (self.verbose, self.cases.is_empty()) {
            (true, _) => KeepStderr::AtLength,
            (false, false) => KeepStderr::OfAll,
            (false, true) => KeepStderr::OfFailures,
        };
        let options =
            Options { debug: self.debug, language, until, keep_stderr, events, ..options };
        let (evaluator, candidate) = (Evaluator::new(judge, problem)?, self.subject.candidate());
        if let Some(file) = &self.input {
            let (name, input) = match typed {
                Some(input) => ("standard input".into(), input),
                None => (file.display().to_string(), read_data(file, problem)?),
            };
            let case = Case::new(name, CaseKind::Input, input);
            return run_own_input(&evaluator, &candidate, case, &options);
        }
        let kinds = [(self.tests, CaseKind::Test), (self.validators, CaseKind::Hidden)];
        let kinds = kinds.iter().filter(|it| it.0).map(|it| it.1).collect();
        let selection = Selection { names: self.cases.clone(), kinds, reveal: self.reveal };
        run(&evaluator, &candidate, &selection, &options)
            .map_err(|error| error.revealed_if(self.reveal))
    }

    /// Shows a failure on a terminal at once, if its case comes before the one that is `shown`.
    fn show_early(&self, event: Event, shown: &mut usize) {
        if let Event::Failed { index, case, outcome } = event
            && index < *shown
            && self.format == Format::Human
            && std::io::stdout().is_terminal()
        {
            *shown = index;
            let mut report = CaseReport::new(case, outcome.clone());
            if !self.reveal {
                report.conceal_data();
            }
            progress::show_above(&render_early_failure(&report, output::screen()));
        }
    }

    fn print(&self, problem: &Problem, report: &RunReport) -> Result<()> {
        match self.format {
            Format::Json => output::print_data(&json::render("run", report)?),
            Format::Junit => output::print_data(&junit::render_run(report)?),
            _ => {
                let (screen, verbose) = (output::screen(), self.verbose);
                let (command, is_interactive) = (&self.rerun_command(), problem.is_interactive());
                let view = RunView { screen, verbose, command, is_interactive };
                output::print(&render_run(report, &view))
            }
        }
    }

    /// This command, less the flags that choose cases or say how to show them.
    fn rerun_command(&self) -> Vec<String> {
        let mut words = vec!["judge".to_owned(), "run".into()];
        words.extend(self.subject.candidate.iter().map(|path| path.display().to_string()));
        words.extend(self.subject.flags());
        words.extend(self.debug.then(|| "--debug".into()));
        words.extend(self.reveal.then(|| "--reveal".into()));
        words.extend(self.judge.verdict_flags());
        words.extend((!self.subject.command.is_empty()).then(|| "--".into()));
        words.extend(self.subject.command.iter().map(|word| word.to_string_lossy().into_owned()));
        words
    }
}
