//! Each student's points, for a spreadsheet.

use crate::model::{GradeReport, Result, Row};
use crate::report::csv::{for_spreadsheet, text};
use crate::report::terminal::show_points;

pub fn table(report: &GradeReport) -> Result<String> {
    let book = report.gradebook();
    let slugs = book.slugs().into_iter().map(text);
    let titles = ["id", "name", "late"].map(String::from).into_iter().chain(slugs);
    let cells = |row: &Row| {
        let name = row.student.map_or(&row.name, |student| &student.name);
        let late = row.work.graded.iter().filter_map(|submission| submission.late).max();
        let late = late.map_or("", |late| if late { "yes" } else { "no" });
        let standings = row.standings.iter().cloned().chain([book.total(row)]);
        let points = standings.map(|standing| standing.points().map_or(String::new(), show_points));
        [text(row.id), text(name), late.into()].into_iter().chain(points).collect::<Vec<_>>()
    };
    let rows = book.rows.iter().filter(|row| book.lists(row));
    for_spreadsheet(titles.chain(["total".into()]), rows.map(cells))
}
