//! A row for each submission, and for each unplaced file, as a spreadsheet wants them.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use super::plain;
use crate::model::{GradeReport, Result, Submission, Unplaced, Verdict};
use crate::text::printable;

/// Without it, Excel reads the file in the system's old code page.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const COLUMNS: [&str; 14] = [
    "author",
    "problem",
    "verdict",
    "score",
    "passed",
    "total",
    "cpu_ms",
    "memory_kib",
    "language",
    "file",
    "reused",
    "duplicate",
    "confined",
    "note",
];

type Row = [String; COLUMNS.len()];

pub fn render(report: &GradeReport) -> Result<String> {
    let rows = report.submissions.iter().map(graded).chain(report.unplaced.iter().map(unplaced));
    for_spreadsheet(COLUMNS.map(String::from), rows)
}

pub fn for_spreadsheet(
    titles: impl IntoIterator<Item = String>,
    rows: impl Iterator<Item = impl IntoIterator<Item = String>>,
) -> Result<String> {
    let titles = encode([titles], QuoteStyle::Necessary)?;
    // Quoted so that no line starts with a name, which a CI log could take for a command.
    Ok(format!("{BYTE_ORDER_MARK}{titles}{}", encode(rows, QuoteStyle::NonNumeric)?))
}

pub fn encode(
    rows: impl IntoIterator<Item = impl IntoIterator<Item = String>>,
    quotes: QuoteStyle,
) -> Result<String> {
    let mut style = WriterBuilder::new();
    let mut writer = style.terminator(Terminator::CRLF).quote_style(quotes).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).map_err(plain::cannot_write)?;
    }
    String::from_utf8(writer.into_inner().map_err(plain::cannot_write)?)
        .map_err(plain::cannot_write)
}

fn graded(submission: &Submission) -> Row {
    let run = &submission.run;
    let measured = |value: String| if run.has_run() { value } else { String::new() };
    let is_judged = run.verdict != Verdict::JudgeError;
    let yes_or_no = |yes| if yes { "yes" } else { "no" }.to_owned();
    [
        text(&submission.author),
        text(&run.problem),
        run.verdict.to_string(),
        if is_judged { submission.score.to_string() } else { String::new() },
        run.passed.to_string(),
        run.total.to_string(),
        measured(run.slowest_ms().to_string()),
        measured(run.peak_memory_kib().to_string()),
        text(&run.language),
        text(&run.candidate),
        submission.reused().to_string(),
        yes_or_no(submission.duplicate),
        yes_or_no(run.sandbox.is_complete()),
        text(&plain::reason(submission)),
    ]
}

fn unplaced(file: &Unplaced) -> Row {
    COLUMNS.map(|column| match column {
        "author" => text(file.author.as_deref().unwrap_or_default()),
        "verdict" => "unplaced".into(),
        "file" => text(&file.path),
        "note" => text(&file.reason),
        _ => String::new(),
    })
}

/// An apostrophe keeps a spreadsheet from taking the text for a formula.
pub fn text(text: &str) -> String {
    let guard = |part: &str| {
        let is_formula =
            part.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    };
    // Where the list separator is `;`, Excel starts a new cell after each one.
    printable(text).split_inclusive(';').map(guard).collect()
}
