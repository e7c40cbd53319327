//! `judge show`

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::options::{FormatOption, SetOption, idle_judge};
use crate::model::{Group, Result, Sample};
use crate::problem::statement;
use crate::report::groups_table;
use crate::report::json;
use crate::report::terminal::render_problem;
use crate::workflows::show::samples;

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
    pub fn run(self) -> Result<()> {
        let judge = idle_judge()?;
        let problem = self.set.catalog(&judge).named(&self.problem)?;
        let statement = statement(&problem)?;
        let samples = samples(&judge, &problem)?;
        let case = |Sample { name, input, output, transcript, .. }: &Sample| {
            let truncated = input.truncated || output.truncated;
            let mut case = json!({ "name": name, "input": input.text, "output": output.text, "truncated": truncated });
            if problem.is_interactive() {
                case["transcript"] = json!(transcript);
            }
            case
        };
        let mut report = json::problem(&problem);
        (report["set"], report["statement"]) = (json!(problem.set), json!(statement));
        report["cases"] = samples.tests.iter().map(case).collect();
        if !problem.languages.is_empty() {
            report["languages"] = json!(problem.languages);
        }
        if !problem.time_factors.is_empty() {
            report["time_factor"] = json!(problem.time_factors);
        }
        if let Some(interface) = &problem.function.interface {
            report["signatures"] = json!(interface.signatures());
        }
        if !problem.groups.is_empty() {
            let group = |it: &Group| json!({ "name": it.name, "points": it.points, "require": it.rule(), "scoring": it.scoring.to_string(), "needs": it.needs });
            report["groups"] = problem.groups.iter().map(group).collect();
        }
        if let Some(why) = &samples.no_dialogue {
            report["no_dialogue"] = json!(why);
        }
        self.output.print("show", report, |screen| {
            let groups = groups_table(&problem);
            let groups = Some(groups).filter(|it| !it.is_empty());
            let text = statement.iter().cloned().chain(groups).reduce(|a, b| format!("{a}\n\n{b}"));
            render_problem(&problem, text.as_deref(), &samples, screen)
        })
    }
}
