//! The grading worksheet of a Moodle assignment, in English.

use super::plain;
use super::table::Table;
use crate::model::{Error, GradeColumn, Result, Site, Status, Student};
use crate::text::is_number;

const IDENTIFIER: &str = "Identifier";
const GRADE: &str = "Grade";
const MODIFIED: &str = "Last modified (grade)";
const MAXIMUM: &str = "Maximum grade";
const DOWNLOAD_AGAIN: &str =
    "download the grading worksheet again, and leave its columns as they are";

pub fn is_worksheet(table: &Table) -> bool {
    let has = |title| table.column(title).is_some();
    has(IDENTIFIER) && (has(MODIFIED) || has(MAXIMUM))
}

pub fn read(table: &mut Table) -> Result<(Site, Vec<Student>)> {
    table.respell(&[IDENTIFIER, GRADE, MODIFIED]);
    let file = table.file.display();
    if table.column("Scale").is_some() {
        return Err(Error::new(format!("the assignment of {file} is graded on a scale"))
            .help("set its grade type to Point, and download the grading worksheet again"));
    }
    let required = |title: &str| {
        let message = format!("{file} is from Moodle, but has no column `{title}`");
        table.column(title).ok_or_else(|| Error::new(message).help(DOWNLOAD_AGAIN))
    };
    let (column, maximum_column) = (required(GRADE)?, required(MAXIMUM)?);
    required(MODIFIED)?;
    let (identifier, status) = (table.column(IDENTIFIER), table.column("Status"));
    // Only the worksheet of an assignment for teams has it.
    let team = table.column("Group");
    let mut students = plain::students(table, 0..table.rows.len())?;
    let mut maximum = None;
    for student in &mut students {
        let row = student.row;
        // Moodle's file names carry the number of `Participant 17`.
        let cell = table.cell(row, identifier);
        let number = cell.trim_start_matches(|it: char| !it.is_ascii_digit());
        if !is_number(number) || number == cell {
            let message = format!("`{cell}` is not an identifier such as `Participant 17`");
            return Err(table.fault(row, &message).help(DOWNLOAD_AGAIN));
        }
        student.id = number.into();
        let own = table.points(row, maximum_column)?;
        if own.is_none() || maximum.is_some_and(|first| Some(first) != own) {
            let message = format!("`{MAXIMUM}` must be above 0, and the same in every row");
            return Err(table.fault(row, &message).help(DOWNLOAD_AGAIN));
        }
        maximum = own;
        // As in `Submitted for grading - 2 hours late - Graded`.
        let status = table.cell(row, status).to_lowercase();
        student.status = match status.split([' ', '-']).next() {
            Some("") | None => Status::Untold,
            Some("no") => Status::NoSubmission,
            Some("draft") => Status::Draft,
            Some("reopened") => Status::Reopened,
            Some(_) => Status::Submitted,
        };
        student.team = table.cell(row, team).into();
        student.is_late = status.split_whitespace().any(|word| word == "late");
    }
    Ok((Site::Moodle(GradeColumn { column, name: GRADE.into(), maximum }), students))
}
