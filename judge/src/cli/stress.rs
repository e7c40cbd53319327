//! `judge stress`

use std::path::{Path, PathBuf};

use clap::Args;

use super::candidate::CandidateOptions;
use super::options::{FormatOption, JudgeOptions, warn_about_host};
use super::output::{self, Exit};
use super::repeat::{flag, spelled};
use super::{interrupt, progress};
use crate::cache::Key;
use crate::disk::copy_new;
use crate::evaluate::{Evaluator, Judge, undescribed};
use crate::generate::random_seed;
use crate::model::{
    AtPath, CaseKind, Counterexample, Error, Problem, Result, StressReport, Verdict,
};
use crate::problem::ProblemSet;
use crate::report::terminal::{StressView, render_stress};
use crate::text::shell_quote;
use crate::workflows::stress::{StressOptions, stress};

/// The longest input that is spelled out in a command.
const SPELLED_BYTES: usize = 160;

/// Look for an input on which a candidate fails, from the smallest to the largest
#[derive(Args)]
#[command(after_help = "Examples:
  judge stress knight.py
  judge stress main.cpp --problem rooms --runs 5000 --seed 7
  judge stress a.cpp --reference brute.py --generator gen.py")]
pub struct Arguments {
    #[command(flatten)]
    subject: CandidateOptions,
    /// The solver to compare with, usually a brute force [default: the problem's]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
    /// A program that prints a random input, given a seed and a size [default: the problem's]
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// The seed of the random inputs [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many inputs to try, from the smallest to the largest
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Build with sanitizers, overflow checks and backtraces
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        let judge = self.subject.judge(&self.judge)?;
        let problem = self.problem(&judge)?;
        progress::say("building, and checking the reference");
        let seed = self.seed.unwrap_or_else(random_seed);
        let options = StressOptions {
            seed,
            runs: self.runs,
            debug: self.debug,
            language: self.subject.language(&judge)?,
            reference: self.reference.as_deref(),
            events: &output::follow,
            catch_interrupt: interrupt::catch,
        };
        let report =
            stress(&Evaluator::new(&judge, &problem)?, &self.subject.candidate(), &options)?;
        warn_about_host(&judge)?;
        let commands = &self.commands(&judge, &problem, &report)?;
        let has_hidden = problem.count(CaseKind::Hidden) > 0;
        let is_interactive = problem.interactor.is_some();
        let view = StressView { screen: output::screen(), commands, has_hidden, is_interactive };
        self.output.print("stress", &report, |_| render_stress(&report, &view))?;
        Ok(report.verdict.into())
    }

    /// With a generator, a candidate needs no problem: the default limits hold.
    fn problem(&self, judge: &Judge) -> Result<Problem> {
        if let Some(reference) = &self.reference {
            reference.metadata().at_path("read the reference", reference)?;
            if self.subject.candidate().is(reference) {
                let message =
                    format!("{} is both the candidate and the reference", reference.display());
                let help = "compare it with another solver, such as a brute force";
                return Err(Error::new(message).help(help));
            }
        }
        let mut problem = self.subject.problem(judge, !self.has_own_programs())?;
        problem.secrets.extend(self.reference.iter().filter_map(|it| it.canonicalize().ok()));
        if let Some(generator) = &self.generator {
            problem.input.generator =
                Some(generator.canonicalize().at_path("read the generator", generator)?);
        }
        if problem.input.generator.is_none() && problem.input.description.is_none() {
            let error = undescribed(&problem, "new ones cannot be made");
            let own = "give --generator FILE, a program that prints a random input";
            let help = error.help.as_ref().filter(|_| self.reference.is_none());
            let help = help.map_or(own.into(), |other| format!("{other}; or {own}"));
            return Err(error.help(help));
        }
        Ok(problem)
    }

    fn has_own_programs(&self) -> bool {
        self.reference.is_some() || self.generator.is_some()
    }

    /// How to run the counterexample again, and how to add it as a case.
    fn commands(
        &self,
        judge: &Judge,
        problem: &Problem,
        report: &StressReport,
    ) -> Result<Vec<(&'static str, String)>> {
        let Some(Counterexample { input, needs_debug, .. }) = &report.counterexample else {
            return Ok(Vec::new());
        };
        let shown = |path: &Path| shell_quote(&path.to_string_lossy());
        let is_short =
            input.len() <= SPELLED_BYTES && input.ends_with('\n') && !input.contains('\r');
        let file = (!is_short).then(|| keep(judge, input)).transpose()?;
        let lines = || input.lines().map(shell_quote).collect::<Vec<_>>().join(" ");
        let feed = if is_short { format!("printf '%s\\n' {} | ", lines()) } else { String::new() };
        let common = spelled(self.judge.verdict_flags());
        let own =
            spelled(self.subject.flags()) + &common + if self.debug { " --debug" } else { "" };
        let path = self.subject.candidate.as_deref();
        let candidate = path.map_or_else(|| format!("-- {}", report.candidate), shown);
        if self.reference.is_some() || self.generator.is_some() && problem.cases.is_empty() {
            // `run` and `add` know nothing of these programs.
            let given = spelled(
                [flag("--reference", &self.reference), flag("--generator", &self.generator)]
                    .concat(),
            );
            let again = format!(
                "judge stress{given} --seed {} --runs {}{own} {candidate}",
                report.seed, self.runs
            );
            return Ok(vec![("saved:", shown(&keep(judge, input)?)), ("rerun:", again)]);
        }
        let source = file.as_deref().map_or("-".into(), shown);
        let own = own + if *needs_debug { " --debug" } else { "" };
        let mut commands =
            vec![("rerun:", format!("{feed}judge run --input {source}{own} {candidate}"))];
        let has_answer = report.compared_bytes > 0 || report.reference.is_some();
        let is_sound =
            report.verdict != Verdict::JudgeError && report.unread.is_empty() && has_answer;
        if !problem.bundled && problem.file.is_some() && is_sound {
            let is_in_reach =
                self.subject.set.set.is_some() || ProblemSet::at_or_above(Path::new(".")).is_some();
            let own = if is_in_reach { Path::new(&problem.slug) } else { &problem.folder };
            let problem = shown(self.subject.problem.as_deref().unwrap_or(own));
            let name = format!("stress-{}", &blake3::hash(input.as_bytes()).to_hex()[..6]);
            let input =
                spelled([flag("--input", &file), flag("--set", &self.subject.set.set)].concat());
            commands
                .push(("add:", format!("{feed}judge add {problem} --name {name}{input}{common}")));
        }
        Ok(commands)
    }
}

/// Saves a long input in the cache, since judging writes nothing beside the candidate.
fn keep(judge: &Judge, input: &str) -> Result<PathBuf> {
    let write = |folder: &Path| copy_new(&folder.join("input.txt"), input.as_bytes());
    Ok(judge.builder.cache.keep(&Key::new("counterexample").with(input), write)?.join("input.txt"))
}
