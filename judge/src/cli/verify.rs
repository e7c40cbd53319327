//! `judge verify`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::{FormatOption, JudgeOptions, SetOption, warn_about_host};
use super::output::{self, Exit};
use crate::model::{Result, Verification};
use crate::report::Format;
use crate::report::terminal::{render_verification, render_verify_summary};
use crate::workflows::verify::{VerifyOptions, verify};

/// Check the problems themselves: inputs, answers, known submissions and limits
#[derive(Args)]
#[command(
    after_help = "Examples:\n  judge verify\n  judge verify knight rooms --verbose\n  judge verify knight --update"
)]
pub struct Arguments {
    /// Slugs, problems' folders or their files [default: the one you are in, else the whole set]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// First rewrite the inputs whose command prints another, and the outputs that the reference disagrees with
    #[arg(long)]
    update: bool,
    /// Show the data of validators in faults and updates
    #[arg(long)]
    reveal: bool,
    /// List every fault, and every case that catches a submission
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        let judge = self.judge.judge()?;
        let catalog = self.set.catalog(&judge);
        let options =
            VerifyOptions { update: self.update, reveal: self.reveal, events: &output::follow };
        let names = if self.problems.is_empty() { catalog.all()? } else { self.problems.clone() };

        let mut reports = Vec::new();
        for name in names {
            let mut report =
                Verification { problem: name.display().to_string(), ..Verification::default() };
            let result =
                catalog.named(&name).and_then(|it| verify(&judge, &it, &options, &mut report));
            let result = result.map_err(|error| error.for_setter().revealed_if(self.reveal));
            // One broken problem must not hide the faults of the others.
            report.error = result.inspect_err(output::error).err().map(|error| error.to_string());
            if self.output.format == Format::Human {
                output::print(&render_verification(&report, output::screen(), self.verbose))?;
            }
            reports.push(report);
        }
        warn_about_host(&judge)?;
        self.output
            .print("verify", json!({ "problems": reports }), |_| render_verify_summary(&reports))?;
        Ok(reports.iter().map(exit).max().unwrap_or(Exit::Success))
    }
}

fn exit(report: &Verification) -> Exit {
    match report.is_clean() {
        true => Exit::Success,
        false if report.is_unfinished() => Exit::Trouble,
        false => Exit::Failure,
    }
}
