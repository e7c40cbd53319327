//! A problem's groups, as a part of its statement.

use super::markdown::escape;
use super::terminal::show_points;
use crate::model::{Group, Members, Problem, Scoring};
use crate::text::printable;

/// What a solver is told of the groups, as Markdown. Empty if there are none.
pub fn groups_table(problem: &Problem) -> String {
    let rows: String = problem.groups.iter().map(row).collect();
    problem.max_points().map_or(String::new(), |_| format!("## Points\n\n{rows}"))
}

fn row(group: &Group) -> String {
    let cases = match &group.members {
        Members::Listed => String::new(),
        Members::All => ", all inputs".into(),
        Members::Meeting(rule) => {
            format!(", `{}`", printable(&rule.text.trim().replace('\n', " ")))
        }
    };
    let shared = if group.scoring == Scoring::Each { ", shared among its cases" } else { "" };
    let lead = if group.needs.is_empty() { "" } else { ", needs " };
    let (name, needs) = (escape(&group.name), escape(&group.needs.join(", ")));
    format!("- **{name}**: {} points{cases}{shared}{lead}{needs}\n", show_points(group.points))
}
