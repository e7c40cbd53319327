//! `judge import`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{FormatOption, JudgeOptions, local_set};
use super::output;
use crate::formats::{self, ForeignProblem, Listener};
use crate::model::{Error, ImportReport, Result};
use crate::report::terminal::render_imported;
use crate::report::terminal::style::{DIM, paint};
use crate::text::printable;
use crate::workflows::import::import;
use crate::workflows::template::SourceTemplate;

/// Turn another tool's problem into one of ours
#[derive(Args)]
#[command(after_help = "Examples:
  judge import downloads/hello.zip
  judge import contribution.json --into contest/problems
  judge import README.md --starter solution.py
  judge import --listen --template ~/template.cpp")]
pub struct Arguments {
    /// A Kattis or Polygon package, a folder of inputs and answers, a zip of those, or a problem from CodinGame, LeetCode or Competitive Companion
    #[arg(required_unless_present = "listen", conflicts_with = "listen")]
    source: Option<PathBuf>,
    /// For a question's page: the Python, Java or C++ file that declares its function or class
    #[arg(long, value_name = "FILE", conflicts_with = "listen")]
    starter: Option<PathBuf>,
    /// The problem set to add it to [default: problems/ here, or the set that you are in]
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// The new problem's slug [default: from its name]
    #[arg(long, conflicts_with = "listen")]
    slug: Option<String>,
    /// Copy this file to each problem's source, such as a.cpp, unless that exists
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Import each problem that the browser extension Competitive Companion sends
    #[arg(long)]
    listen: bool,
    /// The port to listen on [default: the first free one that the extension knows]
    #[arg(long, value_name = "N", conflicts_with = "source")]
    port: Option<u16>,
    #[command(flatten)]
    judge: JudgeOptions,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let judge = self.judge.judge()?;
        let set = self.into.clone().unwrap_or_else(local_set);
        let read_template = |file| SourceTemplate::read(file, &judge.builder.languages);
        let template = self.template.as_deref().map(read_template).transpose()?;
        let keep = |foreign| {
            let mut report = import(&judge, foreign, &set, self.slug.as_deref(), &output::follow)?;
            if let Some(template) = &template {
                template.start(&set, &mut report);
            }
            Ok(report)
        };
        let Some(source) = &self.source else {
            return self.listen(&set, |foreign| keep(foreign.finish(&judge.builder.cache)?));
        };
        let foreign = formats::read(source, self.starter.as_slice(), &judge.builder.cache)?
            .ok_or_else(|| {
                Error::new(format!("{} is in our own format already", source.display()))
                    .help(format!("copy its folder into {}", set.display()))
            })?;
        self.print(&keep(foreign)?)
    }

    fn listen(
        &self,
        set: &Path,
        keep: impl Fn(ForeignProblem) -> Result<ImportReport>,
    ) -> Result<()> {
        let listener = Listener::open(self.port)?;
        let (address, shown) = (listener.address, printable(&set.to_string_lossy()));
        let news = format!("listening on {address} for problems to put into {shown}; Ctrl-C ends");
        output::note(&format!("{}\n", paint(DIM, news)));
        loop {
            match listener.receive(&keep)? {
                Ok(imported) => self.print(&imported)?,
                Err(error) => output::error(&error),
            }
        }
    }

    fn print(&self, report: &ImportReport) -> Result<()> {
        self.output.print("import", report, |screen| render_imported(report, screen))
    }
}
