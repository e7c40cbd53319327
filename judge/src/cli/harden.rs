//! `judge harden`

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::options::{FormatOption, JudgeOptions, SetOption, require_sandbox, warn_about_host};
use super::{interrupt, output, progress};
use crate::evaluate::Evaluator;
use crate::model::{Error, Result};
use crate::problem::Matcher;
use crate::report::terminal::render_hardened;
use crate::submissions::{Class, Context};
use crate::workflows::harden::{HardenOptions, harden};

/// Add the cases that a problem lacks, found by trying wrong programs on it
#[derive(Args)]
#[command(after_help = "Examples:
  judge harden knight
  judge harden knight --max 5 --dry-run
  judge harden knight --against class/")]
pub struct Arguments {
    /// A slug, a problem's folder or its file
    problem: PathBuf,
    /// The most validators to add
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(..=200))]
    max: u16,
    /// The seed of the mutants and the inputs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Also look for faults in these programs; or in a class, as a folder or a zip
    #[arg(long, value_name = "PATH", num_args = 1..)]
    against: Vec<PathBuf>,
    /// Show what would be added, and write nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let mut judge = self.judge.judge()?;
        judge.builder.includes.submissions.clone_from(&self.against);
        let catalog = self.set.catalog(&judge);
        let problem = catalog.named(&self.problem)?;
        let (mut class, nobody) = (None, |_: &str| false);
        if !self.against.is_empty() {
            require_sandbox(&judge)?;
            let matcher = Matcher { set: catalog.set()?, chosen: std::slice::from_ref(&problem) };
            let context =
                Context { matcher, languages: &judge.builder.languages, is_student: &nobody };
            class = Some(Class::find(&self.against, context, &judge.builder.sandbox)?);
        }
        for file in class.iter().flat_map(|it| &it.unplaced).filter(|it| it.missed) {
            output::warn(&format!("{} is left out: {}", file.path, file.reason));
        }
        if class.as_ref().is_some_and(|it| it.submissions.is_empty()) {
            let message = format!("--against holds no program for {}", problem.slug);
            return Err(
                Error::new(message).help("give source files, or a class as `judge grade` takes it")
            );
        }

        progress::say("building, and checking the reference");
        let options = HardenOptions {
            seed: self.seed,
            max: self.max.into(),
            against: class.as_ref().map_or(&[], |it| &it.submissions),
            dry_run: self.dry_run,
            events: &output::follow,
        };
        let report = harden(&Evaluator::new(&judge, &problem)?, &options, interrupt::catch)?;
        warn_about_host(&judge)?;
        self.output.print("harden", &report, |screen| render_hardened(&report, screen))
    }
}
