//! `judge show`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::{FormatOption, SetOption, idle_judge};
use super::output::Exit;
use crate::model::{CaseKind, Preview, Result};
use crate::problem::statement;
use crate::report::json;
use crate::report::terminal::render_problem;
use crate::text::preview;

const SHOWN_BYTES: usize = 1 << 20;

/// Show a problem's statement, limits and tests
#[derive(Args)]
#[command(after_help = "Example:\n  judge show knight")]
pub struct Arguments {
    /// A slug, a problem's folder or its file
    problem: PathBuf,
    #[command(flatten)]
    set: SetOption,
    #[command(flatten)]
    output: FormatOption,
}

impl Arguments {
    pub fn run(self) -> Result<Exit> {
        let judge = idle_judge()?;
        let problem = self.set.catalog(&judge).named(&self.problem)?;
        let statement = statement(&problem)?;
        let tests = problem.cases.iter().filter(|case| case.kind == CaseKind::Test);
        let start = |data| preview(data, SHOWN_BYTES);
        let tests = tests.map(|it| Ok((it.name.as_str(), start(&it.input)?, start(&it.output)?)));
        let tests = tests.collect::<Result<Vec<_>>>()?;
        let case = |(name, input, output): &(&str, Preview, Preview)| {
            let truncated = input.truncated || output.truncated;
            json!({ "name": name, "input": input.text, "output": output.text, "truncated": truncated })
        };
        let mut report = json::problem(&problem);
        (report["set"], report["statement"]) = (json!(problem.set), json!(statement));
        report["cases"] = tests.iter().map(case).collect();
        self.output.print("show", report, |screen| {
            render_problem(&problem, statement.as_deref(), &tests, screen)
        })?;
        Ok(Exit::Success)
    }
}
