//! The file that goes back to Canvas or Moodle.

use std::collections::{BTreeSet, HashMap};

use csv::QuoteStyle;

use super::cells::{Cells, Scale, Upload};
use super::table::table;
use crate::model::{
    Doubt, Error, GradeColumn, GradeReport, Gradebook, GradedProblem, Result, Roster, Row, Site,
};
use crate::report::csv::{encode, text};
use crate::report::doubts::unknown_assignment;
use crate::report::notes::Note;
use crate::report::terminal::show_points;
use crate::text::fold_name;

/// A column that the judge fills.
struct Target {
    column: GradeColumn,
    /// The place of its problem in the gradebook. Without one, it takes the total.
    problem: Option<usize>,
    is_new: bool,
}

struct Sheet {
    titles: Vec<String>,
    rows: Vec<Vec<String>>,
}

/// The gradebook: a plain table, unless the roster is a course site's. `may_lower` is `--replace-grades`.
pub fn upload(report: &GradeReport, roster: Option<&Roster>, may_lower: bool) -> Result<Upload> {
    let mut cells = Cells::new(may_lower);
    let Some(roster) = roster else { return table(report, None, cells) };
    let book = report.gradebook();
    let mut sheet = Sheet { titles: roster.titles.clone(), rows: roster.rows.clone() };
    let targets = match &roster.site {
        Site::None => return table(report, Some(roster), cells),
        Site::Moodle(column) => vec![total(column, report, &book)?],
        Site::Canvas { assignments, chosen: Some(chosen), .. } => {
            vec![total(&assignments[*chosen], report, &book)?]
        }
        Site::Canvas { assignments, points_row, chosen: None, .. } => {
            sheet.column_for_each(&book.problems, assignments, *points_row)?
        }
    };
    let covered = targets.iter().map(|target| target.describe(&book)).collect();
    let mut notes = vec![Note { title: "Gradebook", rows: covered }];
    sheet.fill(&book, &targets, &mut cells);
    notes.extend(cells.notes());
    if let Site::Canvas { identity, .. } = roster.site {
        sheet.trim_for_canvas(identity, &targets, &book);
    }
    // To Canvas a quoted empty cell is a value, and a byte order mark is part of the first title.
    let text = encode([sheet.titles].into_iter().chain(sheet.rows), QuoteStyle::Necessary)?;
    Ok(Upload { text, notes })
}

fn total(column: &GradeColumn, report: &GradeReport, book: &Gradebook) -> Result<Target> {
    match unknown_assignment(report, book) {
        None => Ok(Target { column: column.clone(), problem: None, is_new: false }),
        Some(flags) => {
            let message =
                "the gradebook is not written: it needs a total, and the assignment is not known";
            Err(Error::new(message).help(flags))
        }
    }
}

impl Target {
    fn scale(&self, book: &Gradebook) -> Scale {
        let worth = self.problem.map_or(book.worth(), |place| book.problems[place].worth());
        Scale { worth, maximum: self.column.maximum }
    }

    /// `Homework 1: the total of sum, dbl, 200 points scaled to 20`
    fn describe(&self, book: &Gradebook) -> String {
        let what = match self.problem {
            Some(place) => book.problems[place].slug.clone(),
            None => format!("the total of {}", book.slugs().join(", ")),
        };
        let Scale { worth, maximum } = self.scale(book);
        let end = match maximum {
            _ if self.is_new => ", as a new assignment; --assignment fills one of yours".into(),
            Some(most) if most != worth => format!(" scaled to {}", show_points(most)),
            _ => String::new(),
        };
        format!("{}: {what}, {} points{end}", self.column.name, show_points(worth))
    }
}

impl Sheet {
    /// Each problem goes to the assignment that bears its slug or its title, or else to a new one.
    fn column_for_each(
        &mut self,
        problems: &[&GradedProblem],
        assignments: &[GradeColumn],
        points_row: usize,
    ) -> Result<Vec<Target>> {
        let (mut targets, mut owners) = (Vec::new(), HashMap::new());
        let unclear = |message| Error::new(message).help("rename one, or choose with --assignment");
        for (place, problem) in problems.iter().enumerate() {
            let (slug, names) =
                (&problem.slug, [&problem.slug, &problem.title].map(|own| fold_name(own)));
            let mut named = assignments.iter().filter(|own| names.contains(&fold_name(&own.name)));
            let existing = named.next();
            if let Some(other) = existing.and_then(|own| owners.insert(own.column, slug)) {
                return Err(unclear(format!(
                    "one assignment of the roster fits both {other} and {slug}"
                )));
            }
            if named.next().is_some() {
                return Err(unclear(format!("several assignments of the roster fit {slug}")));
            }
            let column = existing.cloned().unwrap_or_else(|| self.add_column(problem, points_row));
            targets.push(Target { column, problem: Some(place), is_new: existing.is_none() });
        }
        Ok(targets)
    }

    fn add_column(&mut self, problem: &GradedProblem, points_row: usize) -> GradeColumn {
        let (column, name) = (self.titles.len(), text(&problem.slug));
        self.titles.push(name.clone());
        self.rows.iter_mut().for_each(|row| row.push(String::new()));
        self.rows[points_row][column] = show_points(problem.worth());
        GradeColumn { column, name, maximum: None }
    }

    fn fill(&mut self, book: &Gradebook, targets: &[Target], cells: &mut Cells) {
        for row in &book.rows {
            let Some(student) = row.student else { continue };
            for target in targets {
                let standing =
                    target.problem.map_or_else(|| book.total(row), |at| row.standings[at].clone());
                let cell = &mut self.rows[student.row][target.column.column];
                cells.fill(cell, &standing, target.scale(book), &row.name, &target.column.name);
            }
        }
    }

    /// Canvas applies every cell of a file, an old or an empty one too, and to a whole team. So
    /// the file has no other column, and no student whose grade comes from another file or row.
    fn trim_for_canvas(&mut self, identity: usize, targets: &[Target], book: &Gradebook) {
        let is_graded_elsewhere = |row: &&Row| {
            let doubt = row.student.and_then(|student| student.doubt.as_ref());
            matches!(doubt, Some(Doubt::Team(_) | Doubt::Elsewhere))
        };
        let others = book.rows.iter().filter(is_graded_elsewhere);
        let others: BTreeSet<_> = others.filter_map(|row| Some(row.student?.row)).collect();
        let ours = targets.iter().map(|target| target.column.column);
        let columns: BTreeSet<_> = (0..identity).chain(ours).collect();
        let cut = |row: &Vec<String>| columns.iter().map(|&place| row[place].clone()).collect();
        self.titles = cut(&self.titles);
        let rows = self.rows.iter().enumerate().filter(|(place, _)| !others.contains(place));
        self.rows = rows.map(|(_, row)| cut(row)).collect();
        self.rows.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    }
}
