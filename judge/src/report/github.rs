//! Annotations for GitHub Actions, one line for each submission and unplaced file.

use super::doubts::concerns;
use super::terminal::style::headed;
use super::{notes, plain};
use crate::model::{GradeReport, Submission};
use crate::text::printable;

pub fn render(report: &GradeReport) -> String {
    let unplaced = report.unplaced.iter().map(|file| {
        let level = if file.missed { "error" } else { "warning" };
        annotation(level, Some(&file.path), "Not graded", &printable(&file.reason))
    });
    let disputes = notes::disputes(report)
        .map(|it| annotation("warning", None, "Disputed cases", &printable(&it)));
    let unmatched = report.unmatched.iter().map(|it| {
        let message = printable(&format!("{}: {}", it.author, it.reason));
        annotation("error", None, "Not matched to the roster", &message)
    });
    let withheld = concerns(&report.gradebook()).into_iter().map(|concern| {
        let entries = concern.entries.iter().map(|entry| printable(&entry.line()));
        annotation("warning", None, "Needs a person", &headed(concern.advice, entries).join("\n"))
    });
    let submissions = report.submissions.iter().map(graded);
    disputes.chain(withheld).chain(submissions).chain(unplaced).chain(unmatched).collect()
}

fn graded(submission: &Submission) -> String {
    let run = &submission.run;
    let level = if submission.is_accepted() { "notice" } else { "error" };
    let mut lines = vec![plain::tallies(run), plain::groups(run)];
    lines.extend(submission.is_late().then(|| "It was handed in late.".into()));
    let duplicate = "The author has another submission for this problem.";
    lines.extend(submission.duplicate.then(|| duplicate.into()));
    lines.push(plain::explanation(submission));
    let message = plain::join_filled(lines, "\n");
    annotation(level, Some(&run.candidate), &plain::title(submission), message.trim_end())
}

fn annotation(level: &str, file: Option<&str>, title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    let file =
        file.map(|file| format!("file={},", property(file.strip_prefix("./").unwrap_or(file))));
    format!("::{level} {}title={}::{}\n", file.unwrap_or_default(), property(title), data(message))
}
