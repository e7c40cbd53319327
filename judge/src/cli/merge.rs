//! `judge merge`

use std::path::PathBuf;

use clap::Args;

use super::output::Exit;
use super::reports::ReportOptions;
use crate::model::Result;
use crate::workflows::merge::merge;

/// Join the shards of a grading, or turn a saved report into another format
#[derive(Args)]
#[command(after_help = "Examples:
  judge merge shard-*.json --format html=report.html --feedback feedback/
  judge merge grades.json --format csv=scores.csv
  judge merge grades.json --keep latest --roster canvas.csv --format gradebook=upload.csv")]
pub struct Arguments {
    /// Reports that `judge grade --format json` wrote
    #[arg(required = true, value_name = "REPORT.json")]
    files: Vec<PathBuf>,
    /// The slug of a problem of the assignment; may be repeated [default: as in the reports]
    #[arg(short, long = "problem", value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    #[command(flatten)]
    reports: ReportOptions,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        let mut report = merge(&self.files, self.reports.keep, &self.problems)?;
        let roster = self.reports.prepare(None, &self.files)?;
        let graded = report.by_author().into_values().filter(|own| !own.graded.is_empty());
        self.reports.check_authors(graded.count())?;
        if !self.reports.reveal {
            report.conceal();
        }
        self.reports.deliver(report, roster)
    }
}
