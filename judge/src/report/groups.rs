//! A problem's groups, as a part of its statement.

use super::markdown::{escape, ticks};
use super::terminal::show_points;
use crate::model::{Group, Members, Problem, Scoring};
use crate::text::printable;

/// Each column's heading, and its alignment.
const COLUMNS: [(&str, &str); 4] =
    [("Group", "---"), ("Points", "--:"), ("Inputs", "---"), ("Notes", "---")];

/// What a solver is told of the groups, as Markdown. Empty if there are no points.
pub fn groups_table(problem: &Problem) -> String {
    if problem.max_points().is_none() {
        return String::new();
    }
    let rows: Vec<_> = problem.groups.iter().map(cells).collect();
    let is_used = |column: &usize| rows.iter().any(|row| !row[*column].is_empty());
    let used: Vec<_> = (0..COLUMNS.len()).filter(is_used).collect();
    let line = |cells: [&str; 4]| {
        format!("| {} |\n", used.iter().map(|it| cells[*it]).collect::<Vec<_>>().join(" | "))
    };
    let heading = line(COLUMNS.map(|(name, _)| name)) + &line(COLUMNS.map(|(_, rule)| rule));
    let body: String = rows.iter().map(|row| line(row.each_ref().map(String::as_str))).collect();
    format!("## Points\n\n{heading}{body}")
}

fn cells(group: &Group) -> [String; 4] {
    let inputs = match &group.members {
        Members::Listed => String::new(),
        Members::All => "all".into(),
        Members::Meeting(rule) => {
            let rule = printable(&rule.text.trim().replace('\n', " ")).replace('|', "\\|");
            format!("{0}{rule}{0}", ticks(&rule, 1))
        }
    };
    let mut notes = Vec::new();
    if group.scoring == Scoring::Each {
        notes.push("shared among its cases".to_owned());
    }
    if !group.needs.is_empty() {
        notes.push(format!("needs {}", escape(&group.needs.join(", "))));
    }
    [escape(&group.name), show_points(group.points), inputs, notes.join("; ")]
}
