//! `judge new`

use std::path::{Path, PathBuf};

use clap::Args;

use super::options::{FormatOption, default_set};
use super::repeat::{flag, spelled};
use super::stub::language_ids;
use crate::model::Result;
use crate::report::terminal::render_new;
use crate::workflows::new::new_problem;

/// Start a problem and its reference solver
#[derive(Args)]
#[command(
    after_help = "Examples:\n  judge new two-sum\n  judge new two-sum --lang cpp --set course/problems"
)]
pub struct Arguments {
    /// The problem's short name, which is also that of its folder
    slug: String,
    /// The solver's language, as for `judge stub` [default: rust if a solutions crate lies beside the set, else python]
    #[arg(long, value_name = "L", add = language_ids())]
    lang: Option<String>,
    /// Ask for a function in place of a program
    #[arg(long)]
    function: bool,
    /// The folder of problems [default: the nearest problems/, else a new one here]
    #[arg(long, value_name = "DIR")]
    set: Option<PathBuf>,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<()> {
        let set = match &self.set {
            Some(folder) if folder.join("problems").is_dir() => folder.join("problems"),
            Some(folder) => folder.clone(),
            // An empty problems/ here is meant, even if there is a set further up.
            None if Path::new("problems").is_dir() => "problems".into(),
            None => default_set(),
        };
        let report = new_problem(&set, &self.slug, self.lang.as_deref(), self.function)?;
        let flags = spelled(flag("--set", &self.set));
        self.output.print("new", &report, |_| render_new(&report, &flags))
    }
}
