//! GitHub-flavoured Markdown, small enough for a job summary.

use super::doubts::concerns;
use super::notes::Note;
use super::terminal::show_result;
use super::terminal::style::{headed, kibibytes, milliseconds};
use super::{notes, plain};
use crate::model::{GradeReport, GroupReport, Submission};
use crate::text::printable;

/// A job summary holds 1 MiB.
const MOST_BYTES: usize = 1_000_000;
const HEADER: &str = "\n| Author | Problem | Verdict | Score | Passed | Time | Memory | Reference | Note |\n\
                      |---|---|---|--:|--:|--:|--:|---|---|\n";

pub fn render(report: &GradeReport) -> String {
    let facts = headed(format!("Set: {}", report.set), plain::conditions(report));
    let facts = escape(&facts.join(" · "));
    let unplaced = (report.unplaced.iter())
        .map(|file| format!("- {}: {}\n", escape(&file.path), escape(&file.reason)));
    let failed = report.submissions.iter().filter(|submission| !submission.is_accepted());
    let disputes = notes::disputes(report).map(|it| format!("\n**Warning:** {}\n", escape(&it)));
    let book = report.gradebook();
    let withheld = concerns(&book).into_iter().flat_map(|concern| {
        let entries = concern.entries.iter().map(|entry| format!("- {}\n", escape(&entry.line())));
        headed(format!("\n**Needs a person.** {}\n\n", escape(&concern.advice)), entries)
    });
    let notes = notes::about_class(report, &book).into_iter().flat_map(list);
    let pieces = [format!("## {}\n\n{facts}\n", plain::outcome(report))]
        .into_iter()
        .chain(disputes)
        .chain(withheld)
        .chain(list(notes::unmatched(report)))
        .chain((!report.unplaced.is_empty()).then(|| "\n**Not graded**\n\n".into()))
        .chain(unplaced)
        .chain((!report.submissions.is_empty()).then(|| HEADER.into()))
        .chain(report.submissions.iter().map(|submission| row(report, submission)))
        .chain(notes)
        .chain(failed.map(section));
    let mut text = String::new();
    for piece in pieces {
        if text.len() + piece.len() > MOST_BYTES {
            return text + "\nThe rest does not fit in 1 MiB. The other formats hold everything.\n";
        }
        text += &piece;
    }
    text
}

fn list(note: Note) -> Vec<String> {
    let title = (!note.rows.is_empty()).then(|| format!("\n**{}**\n\n", note.title));
    title.into_iter().chain(note.rows.iter().map(|row| format!("- {}\n", escape(row)))).collect()
}

fn row(report: &GradeReport, submission: &Submission) -> String {
    let run = &submission.run;
    let [time, memory] = plain::cost(run);
    let reference = (report.reference(&run.problem))
        .map(|cost| format!("{}, {}", milliseconds(cost.cpu_ms), kibibytes(cost.memory_kib)));
    let mut marks = Vec::new();
    for GroupReport { name, points, max_points, .. } in run.groups() {
        marks.push(format!("{} {}", escape(name), plain::out_of(*points, *max_points)));
    }
    marks.extend(submission.is_late().then(|| "late".into()));
    marks.extend(submission.duplicate.then(|| "duplicate".into()));
    marks.extend((submission.reused() > 0).then(|| "reused".into()));
    let cells = [
        escape(&submission.author),
        escape(&run.problem),
        format!("{} {}", if submission.is_accepted() { "✔" } else { "✘" }, run.verdict),
        show_result(submission),
        format!("{}/{}", run.passed, run.total),
        time,
        memory,
        reference.unwrap_or("–".into()),
        marks.join(", "),
    ];
    format!("| {} |\n", cells.join(" | "))
}

fn section(submission: &Submission) -> String {
    let Submission { author, run, .. } = submission;
    let text = plain::explanation(submission);
    let fence = ticks(&text, 3);
    let [author, problem, file] = [author, &run.problem, &run.candidate].map(|text| escape(text));
    let (meaning, tallies) = (run.verdict.meaning(), plain::tallies(run));
    format!(
        "\n### {author} · {problem}: {meaning}\n\nIn {file}: {tallies}\n\n{fence}text\n{text}\n{fence}\n"
    )
}

/// More backticks than `text` has in a row.
pub fn ticks(text: &str, least: usize) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}

/// Text that makes no markup, link, emoji or formula.
pub(super) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).trim_start().chars() {
        let starts_list = escaped.bytes().all(|byte| byte.is_ascii_digit());
        match character {
            '<' => escaped += "&lt;",
            '&' => escaped += "&amp;",
            '.' if starts_list || escaped.ends_with("www") => escaped += "\\.",
            '-' | '+' | ')' if starts_list => escaped.extend(['\\', character]),
            _ if "\\`*_[]>#|!~$:@".contains(character) => escaped.extend(['\\', character]),
            _ => escaped.push(character),
        }
    }
    escaped
}
