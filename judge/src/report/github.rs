//! Annotations for GitHub Actions, one line for each submission and unplaced file.

use super::plain;
use crate::model::{GradeReport, Submission, Verdict};
use crate::text::printable;

pub fn render(report: &GradeReport) -> String {
    let unplaced = report.unplaced.iter().map(|file| {
        let level = if file.missed { "error" } else { "warning" };
        annotation(level, &file.path, "Not graded", &printable(&file.reason))
    });
    report.submissions.iter().map(graded).chain(unplaced).collect()
}

fn graded(submission: &Submission) -> String {
    let run = &submission.run;
    let level = if run.verdict == Verdict::Accepted { "notice" } else { "error" };
    let mut message = plain::tallies(run);
    if submission.duplicate {
        message += "\nThe author has another submission for this problem.";
    }
    let message = format!("{message}\n{}", plain::explanation(submission));
    annotation(level, &run.candidate, &plain::title(submission), message.trim_end())
}

fn annotation(level: &str, file: &str, title: &str, message: &str) -> String {
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |text: &str| data(&printable(text)).replace(':', "%3A").replace(',', "%2C");
    let file = file.strip_prefix("./").unwrap_or(file);
    format!("::{level} file={},title={}::{}\n", property(file), property(title), data(message))
}
