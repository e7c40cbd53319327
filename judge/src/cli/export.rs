//! `judge export`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};
use serde_json::json;

use super::options::{FormatOption, SetOption, idle_judge};
use crate::formats::Version;
use crate::model::{Error, ExportReport, Problem, Result};
use crate::report::terminal::render_exported;
use crate::text::extension;
use crate::workflows::export::{export_kattis, export_page};
use crate::workflows::handout::export_handout;

/// Write a problem in another tool's format, or problems as a handout or a page
#[derive(Args)]
#[command(
    override_usage = "judge export [OPTIONS] <PROBLEM>... --to <FORMAT> <PATH>",
    after_help = "Examples:\n  judge export knight --to kattis packages/knight.zip\n  \
                  judge export knight rooms --to handout week1/problems\n  \
                  judge export knight rooms --to html contest.html"
)]
pub struct Arguments {
    // One list, as clap would take the word before `--to` for a second positional argument.
    /// Each problem's slug, folder or file; and last the folder, zip or page to write
    #[arg(required = true)]
    problem: Vec<PathBuf>,
    /// The format to write
    #[arg(long, value_enum, ignore_case = true, value_name = "FORMAT")]
    to: Target,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    output: FormatOption,
}

#[derive(Clone, Copy, ValueEnum)]
enum Target {
    /// A Kattis problem package, version 2025-09, for BAPCtools
    Kattis,
    /// A Kattis problem package, legacy version, for problemtools
    KattisLegacy,
    /// A problem set for solvers, with nothing that is hidden
    Handout,
    /// The statements as one web page, to read or to print
    Html,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        match (self.to, &self.problem[..]) {
            (Target::Html, [names @ .., file]) if !names.is_empty() && is_html(file) => {
                self.page(names, file)
            }
            (Target::Html, _) => Err(Error::new("there is no .html file to export to")
                .help("name it last, as in `judge export knight --to html contest.html`")),
            (_, [] | [_]) => Err(no_folder()),
            (Target::Kattis, [name, folder]) => self.kattis(name, Version::Current, folder),
            (Target::KattisLegacy, [name, folder]) => self.kattis(name, Version::Legacy, folder),
            (Target::Kattis | Target::KattisLegacy, _) => {
                Err(Error::new("a Kattis package holds one problem")
                    .help("export each problem to a folder or a zip of its own"))
            }
            (Target::Handout, [names @ .., folder]) => self.handout(names, folder),
        }
    }

    fn kattis(&self, name: &Path, version: Version, target: &Path) -> Result<()> {
        let judge = idle_judge()?;
        let problem = self.set.catalog(&judge).named(name)?;
        let exported = export_kattis(&judge, &problem, version, target)?;
        self.output.print("export", &exported, |screen| render_exported(&exported, screen))
    }

    fn handout(&self, names: &[PathBuf], folder: &Path) -> Result<()> {
        let judge = idle_judge()?;
        let (catalog, shown) = (self.set.catalog(&judge), folder.display().to_string());
        // Else the last of the problems would be taken for the folder.
        if !folder.exists() && catalog.set()?.slugs.contains(&shown) {
            return Err(no_folder());
        }
        let problems = names.iter().map(|name| catalog.named(name)).collect::<Result<Vec<_>>>()?;
        let notes = export_handout(&judge, &problems, folder)?;
        self.print(&problems, "folder", folder, notes)
    }

    fn page(&self, names: &[PathBuf], file: &Path) -> Result<()> {
        let judge = idle_judge()?;
        let catalog = self.set.catalog(&judge);
        let problems = names.iter().map(|name| catalog.named(name)).collect::<Result<Vec<_>>>()?;
        let notes = export_page(&judge, &problems, file)?;
        self.print(&problems, "file", file, notes)
    }

    /// `key` names `target` in JSON.
    fn print(
        &self,
        problems: &[Problem],
        key: &str,
        target: &Path,
        notes: Vec<String>,
    ) -> Result<()> {
        let shown = target.display().to_string();
        let slugs: Vec<_> = problems.iter().map(|problem| problem.slug.as_str()).collect();
        let report = json!({ "problems": slugs, key: shown, "notes": notes });
        let exported = ExportReport { problem: slugs.join(", "), folder: shown, notes };
        self.output.print("export", report, |screen| render_exported(&exported, screen))
    }
}

/// A problem's name is none, so it is never taken for the page.
fn is_html(file: &Path) -> bool {
    matches!(extension(file).as_str(), "html" | "htm")
}

fn no_folder() -> Error {
    Error::new("there is no folder to export to")
        .help("name it last, as in `judge export knight --to handout week1/problems`")
}
