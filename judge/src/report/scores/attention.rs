//! What a teacher must see before any score.

use crate::model::{GradeReport, Gradebook};
use crate::report::doubts::{concerns, unknown_assignment};
use crate::report::notes::{self, Note};
use crate::report::terminal::style::{BOLD, YELLOW, labelled, paint, section, wrap};
use crate::text::printable;

pub fn sections(report: &GradeReport, book: &Gradebook, columns: usize) -> Vec<Vec<String>> {
    // One contribution has no use for a total.
    let is_class = book.rows.len() > 1;
    let no_total = unknown_assignment(report, book).filter(|_| is_class);
    let no_total =
        no_total.map(|flags| format!("no total is given, as the assignment is not known; {flags}"));
    let warnings = notes::disputes(report).chain(no_total);
    let warnings = warnings.flat_map(|text| labelled("warning:", YELLOW, &text, columns));

    let mut lines = Vec::new();
    for concern in concerns(book) {
        lines.extend(wrap(&concern.advice, columns.saturating_sub(2)));
        for entry in concern.entries {
            let wrapped = wrap(&printable(&entry.line()), columns.saturating_sub(4));
            lines.extend(wrapped.iter().map(|line| format!("  {}", paint(YELLOW, line))));
        }
    }
    let withheld = section(paint(YELLOW.bold(), "Needs a person"), lines);
    vec![warnings.collect(), withheld, titled(&notes::unmatched(report))]
}

pub fn titled(note: &Note) -> Vec<String> {
    section(paint(BOLD, note.title), note.rows.iter().map(|row| printable(row)))
}
