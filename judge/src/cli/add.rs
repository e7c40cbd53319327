//! `judge add`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::find::{Finder, Found, SetOption};
use super::options::{Format, FormatOption, JudgeOptions, read_data};
use super::output::{self, Exit};
use super::progress::Progress;
use crate::author::{NewCase, Source, add, check_name};
use crate::input_spec::Size;
use crate::inputs::random_seed;
use crate::model::{CaseKind, Error, Result};
use crate::report::json;
use crate::report::terminal::render_added;
use crate::run::Referee;

/// Check an input, get its answer from the reference and add it as a case
#[derive(Args)]
#[command(after_help = "Examples:
  judge add knight --name 'corner to corner' --input corner.txt
  printf '1\\n7\\n' | judge add friends-pairing --name 'seven friends'
  judge add rooms --validator --name 'largest random' --generate largest")]
pub struct Arguments {
    /// A slug, a problem's folder or its file
    problem: PathBuf,
    /// What the case is for
    #[arg(long, value_name = "N")]
    name: String,
    /// Hide the case from solvers
    #[arg(long)]
    validator: bool,
    /// The input [default: standard input]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The expected output, which is held against the reference's [default: the reference's]
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// Make a random input of this size instead
    #[arg(long, value_name = "SIZE", value_enum, ignore_case = true, conflicts_with_all = ["input", "expected"])]
    generate: Option<Scale>,
    /// The seed of the random input [default: random]
    #[arg(long, value_name = "N", requires = "generate")]
    seed: Option<u64>,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    output: FormatOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum Scale {
    Smallest,
    Small,
    Medium,
    Large,
    Largest,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        let judge = self.judge.judge()?;
        let mut finder = Finder::new(&judge, &self.set, None);
        let found = finder.named(&self.problem)?;
        refuse_bundled(&found)?;
        let problem = &found.problem;
        check_name(problem, &self.name)?;

        let standard_input = Path::new("-");
        let file = self.input.as_deref().unwrap_or(standard_input);
        if file == standard_input && self.expected.as_deref() == Some(standard_input) {
            return Err(Error::new(
                "the input and the expected output cannot both be standard input",
            )
            .help("give one of them as a file"));
        }
        let source = match self.generate {
            Some(scale) => Source::Generated {
                seed: self.seed.unwrap_or_else(random_seed),
                size: scale.into(),
            },
            None if file == standard_input => Source::Given {
                input: read_data(file, problem)?,
                file: Path::new("standard input"),
            },
            None => Source::Given { input: read_data(file, problem)?, file },
        };
        let expected = self.expected.as_deref().map(|file| read_data(file, problem)).transpose()?;
        let kind = if self.validator { CaseKind::Validator } else { CaseKind::Test };

        let progress = Progress::new("checking the case");
        let report = add(
            &Referee::new(&judge, problem)?,
            NewCase { name: &self.name, kind, source, expected },
        )?;
        drop(progress);
        match self.output.format {
            Format::Human => output::print(&render_added(&report, self.expected.is_some()))?,
            Format::Json => output::print_data(&json::render("add", &report)?)?,
        }
        Ok(Exit::Success)
    }
}

pub fn refuse_bundled(found: &Found) -> Result<()> {
    if !found.bundled {
        return Ok(());
    }
    Err(Error::new(format!(
        "{} belongs to the bundled set, which is read-only",
        found.problem.slug
    ))
    .help("work in a checkout of the problems, or start your own with `judge new`"))
}

impl From<Scale> for Size {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::Smallest => Self::Within(0),
            Scale::Small => Self::Within(5),
            Scale::Medium => Self::Within(50),
            Scale::Large => Self::ANY,
            Scale::Largest => Self::Largest,
        }
    }
}
