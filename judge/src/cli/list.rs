//! `judge list`

use clap::Args;
use serde_json::json;

use super::options::{FormatOption, SetOption, idle_judge};
use super::output::{self, Exit};
use crate::model::Result;
use crate::report::json;
use crate::report::terminal::render_list;

/// List the problems of the set
#[derive(Args)]
#[command(after_help = "Examples:\n  judge list\n  judge list --set course/problems --format json")]
pub struct Arguments {
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        let judge = idle_judge()?;
        let catalog = self.set.catalog(&judge);
        let set = catalog.set()?;
        // One broken problem must not hide the others.
        let load = |slug: &String| set.load(slug).inspect_err(output::error).ok();
        let problems: Vec<_> = set.slugs.iter().filter_map(load).collect();
        let report = json!({ "set": set.name, "problems": Vec::from_iter(problems.iter().map(json::problem)) });
        self.output.print("list", report, |screen| render_list(&set.name, &problems, screen))?;
        Ok(if problems.len() == set.slugs.len() { Exit::Success } else { Exit::Trouble })
    }
}
