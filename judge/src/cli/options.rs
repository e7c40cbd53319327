//! Flags that mean the same on every command.

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::output;
use crate::catalog::Catalog;
use crate::disk::lies_in;
use crate::evaluate::{Judge, Settings};
use crate::model::{AtPath, Data, Error, Problem, Result};
use crate::problem::{MAX_DATA_BYTES, ProblemSet};
use crate::report::terminal::style::Screen;
use crate::report::{Format, json, words};
use crate::text;

#[derive(Args)]
pub struct FormatOption {
    /// How to print the result
    #[arg(long, ignore_case = true, default_value = "human", value_parser = formats(&["human", "json"]))]
    pub format: Format,
}

impl FormatOption {
    /// Prints `report` as JSON of this `kind`; or, for people, what `render` gives.
    pub fn print(
        &self,
        kind: &str,
        report: impl Serialize,
        render: impl FnOnce(Screen) -> String,
    ) -> Result<()> {
        match self.format {
            Format::Json => output::print_data(&json::render(kind, report)?),
            _ => output::print(&render(output::screen())),
        }
    }
}

/// The values of `--format`, for a command that has these.
pub fn formats(names: &'static [&str]) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(names).map(|name| name.parse().unwrap_or(Format::Human))
}

#[derive(Args)]
pub struct SetOption {
    /// The folder of problems [default: the nearest problems/, else the bundled set]
    #[arg(long, value_name = "DIR")]
    pub set: Option<PathBuf>,
}

impl SetOption {
    pub fn catalog<'a>(&'a self, judge: &'a Judge) -> Catalog<'a> {
        Catalog::new(judge, self.set.as_deref(), None, &output::follow)
    }
}

/// Where a new problem goes: the nearest set, else a new one here.
pub fn default_set() -> PathBuf {
    ProblemSet::at_or_above(Path::new(".")).map_or("problems".into(), |set| set.folder)
}

/// Where an imported problem goes: the set that the current folder lies in, else `problems/` here.
/// A set further up may be another contest's, whose problems have the same letters.
pub fn local_set() -> PathBuf {
    let nearest = default_set();
    let is_inside = nearest.canonicalize().is_ok_and(|set| lies_in(Path::new("."), &set));
    if is_inside { nearest } else { "problems".into() }
}

#[derive(Args)]
pub struct JudgeOptions {
    /// How many programs run at once [default: one a core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Multiply every time limit, for a slow machine or language
    #[arg(long, value_name = "X", default_value_t = 1.0, value_parser = time_factor)]
    time_factor: f64,
    /// Run programs unconfined; the limits still hold
    #[arg(long)]
    no_sandbox: bool,
}

impl JudgeOptions {
    pub fn judge(&self) -> Result<Judge> {
        self.start(true)
    }

    fn start(&self, eager: bool) -> Result<Judge> {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let workers = self.jobs.map_or_else(cores, usize::from);
        let (confine, time_factor) = (!self.no_sandbox, self.time_factor);
        let judge = Judge::new(Settings { workers, eager, confine, time_factor })?;
        if let Some(trouble) = judge.builder.cache.trouble() {
            output::warn(&format!("{trouble}; builds will not be kept"));
        }
        Ok(judge)
    }

    /// The flags among these that can change a verdict, for a command that repeats a run.
    pub fn verdict_flags(&self) -> Vec<String> {
        let factor =
            (self.time_factor != 1.0).then(|| format!("--time-factor={}", self.time_factor));
        factor.into_iter().chain(self.no_sandbox.then(|| "--no-sandbox".into())).collect()
    }
}

/// For a command that seldom runs a program.
pub fn idle_judge() -> Result<Judge> {
    JudgeOptions { jobs: Some(1), time_factor: 1.0, no_sandbox: false }.start(false)
}

/// For a command that runs other people's programs.
pub fn require_sandbox(judge: &Judge) -> Result<()> {
    if judge.settings.confine && !judge.enforcement()?.is_complete() {
        return Err(Error::new("other people's programs cannot be fully confined on this machine")
            .help("`judge doctor` says why; if you trust them, or the machine is a throwaway, add --no-sandbox"));
    }
    Ok(())
}

/// Says where this machine could not keep the judge's promises.
pub fn warn_about_host(judge: &Judge) -> Result<()> {
    if judge.settings.confine && !judge.enforcement()?.is_complete() {
        output::warn("programs are not fully confined on this machine; `judge doctor` says why");
    }
    judge.host_limits_met().into_iter().for_each(|limit| output::warn(&words::host_limit(limit)));
    for (slug, id) in judge.unknown_languages_met() {
        if let Err(unknown) = judge.builder.languages.named(&id) {
            output::warn(&format!("a `time_factor` of {slug} has no effect here: {unknown}"));
        }
    }
    Ok(())
}

/// Reads a file that the user named, or standard input for `-`, as `problem` would read a data file.
pub fn read_data(file: &Path, problem: &Problem) -> Result<Data> {
    let (source, name): (Box<dyn Read>, _) = if file == Path::new("-") {
        if std::io::stdin().is_terminal() {
            output::note("Type the input, then press Ctrl-D.\n");
        }
        (Box::new(std::io::stdin()), Path::new("standard input"))
    } else {
        let opened = std::fs::File::open(file).at_path("read", file)?;
        if opened.metadata().at_path("read", file)?.len() > MAX_DATA_BYTES {
            return Err(text::too_large(file, MAX_DATA_BYTES));
        }
        (Box::new(opened), file)
    };
    if !problem.raw {
        return text::clean_text(source, name, MAX_DATA_BYTES).map(Data::bytes);
    }
    let bytes = text::read_at_most(source, MAX_DATA_BYTES + 1).at_path("read", name)?;
    let fits = bytes.len() as u64 <= MAX_DATA_BYTES;
    if fits { Ok(Data::bytes(bytes)) } else { Err(text::too_large(name, MAX_DATA_BYTES)) }
}

fn time_factor(text: &str) -> Result<f64, String> {
    let factor = text.parse().ok().filter(|factor| (0.01..=1000.0).contains(factor));
    factor.ok_or_else(|| "give a number from 0.01 to 1000".into())
}
