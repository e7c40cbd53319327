//! `judge add`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::options::{FormatOption, JudgeOptions, SetOption, read_data};
use super::{output, progress};
use crate::evaluate::Evaluator;
use crate::generate::random_seed;
use crate::input_spec::Size;
use crate::model::{CaseKind, Error, Group, Members, Problem, Result};
use crate::problem::{Editor, InputCommand};
use crate::report::terminal::{render_added, render_added_folder};
use crate::workflows::add::{NewCase, Source, add, add_folder, check_name};

/// Check an input, get its answer from the reference and add it as a case
#[derive(Args)]
#[command(after_help = "Examples:
  judge add knight --name 'corner to corner' --input corner.txt
  printf '1\\n7\\n' | judge add friends-pairing --name 'seven friends'
  judge add rooms --validator --name 'largest random' --generate largest
  judge add rooms --validator --run 'gen.py 1000 path'
  judge add rooms --validator --input more-inputs/")]
pub struct Arguments {
    /// A slug, a problem's folder or its file
    problem: PathBuf,
    /// What the case is for [default: the next free `test N` or `validator N`]
    #[arg(long, value_name = "N")]
    name: Option<String>,
    /// Hide the case from solvers
    #[arg(long)]
    validator: bool,
    /// The input, or a folder of inputs to add as one case each [default: standard input]
    #[arg(long, value_name = "PATH")]
    input: Option<PathBuf>,
    /// The expected output, which is held against the reference's [default: the reference's]
    #[arg(long, value_name = "FILE")]
    expected: Option<PathBuf>,
    /// Make a random input of this size instead
    #[arg(long, value_name = "SIZE", value_enum, ignore_case = true, conflicts_with_all = ["input", "expected"])]
    generate: Option<Scale>,
    /// Take the input from this program in the problem's folder, given with its arguments
    #[arg(long, value_name = "COMMAND", conflicts_with_all = ["input", "generate", "seed"])]
    run: Option<String>,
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
    pub fn run(self) -> Result<()> {
        let judge = self.judge.judge()?;
        let problem = &self.set.catalog(&judge).named(&self.problem)?;
        Editor::file_of(problem)?;
        let kind = if self.validator { CaseKind::Hidden } else { CaseKind::Test };
        if let Some(folder) =
            self.input.as_deref().filter(|it| it.is_dir() && *it != Path::new("-"))
        {
            self.refuse_flags_of_one_case(folder)?;
            progress::say("checking the cases");
            let evaluator = &Evaluator::new(&judge, problem)?;
            let report = add_folder(evaluator, folder, kind, |file| read_data(file, problem))?;
            warn_if_in_no_group(problem);
            return self
                .output
                .print("add", &report, |screen| render_added_folder(&report, screen));
        }
        self.name.iter().try_for_each(|name| check_name(problem, name))?;

        let standard_input = Path::new("-");
        let file = self.input.as_deref().unwrap_or(standard_input);
        if file == standard_input
            && self.run.is_none()
            && self.expected.as_deref() == Some(standard_input)
        {
            let message = "the input and the expected output cannot both be standard input";
            return Err(Error::new(message).help("give one of them as a file"));
        }
        let name = if file == standard_input { Path::new("standard input") } else { file };
        let source = match (self.generate, &self.run) {
            (_, Some(command)) => Source::Printed(InputCommand::typed(&problem.folder, command)?),
            (Some(scale), _) => Source::Generated {
                seed: self.seed.unwrap_or_else(random_seed),
                size: scale.into(),
            },
            _ => Source::Given { input: read_data(file, problem)?, file: name },
        };
        let expected = self.expected.as_deref().map(|file| read_data(file, problem)).transpose()?;

        progress::say("checking the case");
        let case = NewCase { name: self.name.as_deref(), kind, source, expected };
        let report = add(&Evaluator::new(&judge, problem)?, case, &output::follow)?;
        warn_if_in_no_group(problem);
        self.output.print("add", &report, |_| render_added(&report, self.expected.is_some()))
    }

    fn refuse_flags_of_one_case(&self, folder: &Path) -> Result<()> {
        let (flag, help) = match (&self.name, &self.expected) {
            (Some(_), _) => ("--name", "each case is named after its file"),
            (_, Some(_)) => {
                ("--expected", "put each answer beside its input, as `1.ans` beside `1.in`")
            }
            (None, None) => return Ok(()),
        };
        let message = format!("{flag} is for one case, but {} is a folder", folder.display());
        Err(Error::new(message).help(format!("leave it out: {help}")))
    }
}

impl From<Scale> for Size {
    fn from(scale: Scale) -> Self {
        match scale {
            Scale::Smallest => Self::Within(0),
            Scale::Small => Self::Within(5),
            Scale::Medium => Self::Medium,
            Scale::Large => Self::Large,
            Scale::Largest => Self::Largest,
        }
    }
}

/// Imported groups list their cases, so a program that fails only a new one would keep all its points.
fn warn_if_in_no_group(problem: &Problem) {
    let is_listed = |group: &Group| matches!(group.members, Members::Listed);
    if problem.max_points().is_some() && problem.groups.iter().all(is_listed) {
        output::warn(
            "a new case counts for no points until you give it `groups = […]` in problem.toml",
        );
    }
}
