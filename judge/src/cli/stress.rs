//! `judge stress`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{CandidateOptions, FormatOption, JudgeOptions, warn_about_host};
use super::output::{self, Exit};
use super::progress;
use crate::cache::Key;
use crate::disk::copy_new;
use crate::evaluate::{Evaluator, Judge};
use crate::generate::random_seed;
use crate::model::{Problem, Result, StressReport, Verdict};
use crate::problem::ProblemSet;
use crate::report::terminal::{StressView, render_stress};
use crate::text::shell_quote;
use crate::workflows::stress::{StressOptions, stress};

/// The longest input that is spelled out in a command.
const SPELLED_BYTES: usize = 160;

/// Look for the smallest input on which a candidate disagrees with the reference
#[derive(Args)]
#[command(after_help = "Examples:
  judge stress knight.py
  judge stress main.cpp --problem rooms --runs 5000 --seed 7")]
pub struct Arguments {
    #[command(flatten)]
    subject: CandidateOptions,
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
        let judge = self.judge.judge()?;
        let problem = self.subject.problem(&judge)?;
        progress::say("building, and checking the reference");
        let seed = self.seed.unwrap_or_else(random_seed);
        let options =
            StressOptions { seed, runs: self.runs, debug: self.debug, events: &output::follow };
        let report =
            stress(&Evaluator::new(&judge, &problem)?, &self.subject.candidate(), &options)?;
        warn_about_host(&judge)?;
        let commands = &self.commands(&judge, &problem, &report)?;
        self.output.print("stress", &report, |screen| {
            render_stress(&report, &StressView { screen, commands })
        })?;
        Ok(report.verdict.into())
    }

    /// How to run the counterexample again, and how to add it as a case.
    fn commands(
        &self,
        judge: &Judge,
        problem: &Problem,
        report: &StressReport,
    ) -> Result<Vec<(&'static str, String)>> {
        let Some(input) = report.counterexample.as_ref().map(|found| &found.input) else {
            return Ok(Vec::new());
        };
        let shown = |path: &Path| shell_quote(&path.to_string_lossy());
        let flag = |flag: &str, value: &Option<PathBuf>| {
            value.iter().map(|path| format!(" {flag} {}", shown(path))).collect::<String>()
        };
        let is_short =
            input.len() <= SPELLED_BYTES && input.ends_with('\n') && !input.contains('\r');
        let file = (!is_short).then(|| keep(judge, input)).transpose()?;
        let lines = || input.lines().map(shell_quote).collect::<Vec<_>>().join(" ");
        let feed = if is_short { format!("printf '%s\\n' {} | ", lines()) } else { String::new() };
        let common = flag("--set", &self.subject.set.set)
            + &self.judge.verdict_flags().iter().map(|flag| format!(" {flag}")).collect::<String>();
        let source = file.as_deref().map_or("-".into(), shown);
        let path = self.subject.candidate.as_deref();
        let candidate = path.map_or_else(|| format!("-- {}", report.candidate), shown);
        let debug = if self.debug { " --debug" } else { "" };
        let chosen = flag("--problem", &self.subject.problem);
        let rerun = format!("{feed}judge run --input {source}{chosen}{common}{debug} {candidate}");
        let mut commands = vec![("rerun:", rerun)];
        if !problem.bundled && problem.file.is_some() && report.verdict != Verdict::JudgeError {
            let is_in_reach =
                self.subject.set.set.is_some() || ProblemSet::at_or_above(Path::new(".")).is_some();
            let own = if is_in_reach { Path::new(&problem.slug) } else { &problem.folder };
            let problem = shown(self.subject.problem.as_deref().unwrap_or(own));
            let name = format!("stress-{}", &blake3::hash(input.as_bytes()).to_hex()[..6]);
            let input = flag("--input", &file);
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
