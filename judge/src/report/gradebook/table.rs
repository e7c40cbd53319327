//! Each student's points, for a spreadsheet. Given as the roster again, it keeps the grades that it holds.

use super::cells::{Cells, Scale, Upload};
use crate::model::{GradeReport, Gradebook, Result, Roster, Row, Standing};
use crate::report::csv::{for_spreadsheet, text};
use crate::text::read_points;

const WHO: [&str; 3] = ["id", "name", "late"];
const TOTAL: &str = "total";

pub fn table(report: &GradeReport, roster: Option<&Roster>, mut cells: Cells) -> Result<Upload> {
    let book = report.gradebook();
    let slugs = book.slugs().into_iter().map(text);
    let titles: Vec<_> =
        WHO.map(String::from).into_iter().chain(slugs).chain([TOTAL.into()]).collect();
    let earlier = roster.filter(|roster| roster.titles == titles);
    let mut rows = Vec::new();
    for row in book.rows.iter().filter(|row| book.lists(row)) {
        let mut line = match earlier.zip(row.student) {
            Some((roster, student)) => {
                roster.rows[student.row].iter().map(|cell| text(cell)).collect()
            }
            None => vec![String::new(); titles.len()],
        };
        let name = row.student.map_or(&row.name, |student| &student.name);
        (line[0], line[1]) = (text(row.id), text(name));
        if let Some(late) = row.work.graded.iter().filter_map(|submission| submission.late).max() {
            line[2] = if late { "yes" } else { "no" }.into();
        }
        if let [grades @ .., total] = &mut line[WHO.len()..] {
            for ((cell, standing), slug) in grades.iter_mut().zip(&row.standings).zip(book.slugs())
            {
                cells.fill(cell, standing, Scale::NONE, &row.name, slug);
            }
            cells.fill(total, &sum(&book, row, grades), Scale::NONE, &row.name, TOTAL);
        }
        rows.push(line);
    }
    Ok(Upload { text: for_spreadsheet(titles, rows.into_iter())?, notes: cells.notes() })
}

/// The row's total, with the grades that a person has entered in place of the judge's.
fn sum(book: &Gradebook, row: &Row, grades: &[String]) -> Standing {
    let is_judges = |(cell, standing): (&String, &Standing)| *cell == Cells::shown(standing);
    let entered: Option<f64> =
        grades.iter().map(|cell| read_points(cell).filter(|_| !cell.is_empty())).sum();
    match entered {
        Some(points) if book.has_total && !grades.iter().zip(&row.standings).all(is_judges) => {
            Standing::Known(points)
        }
        _ => book.total(row),
    }
}
