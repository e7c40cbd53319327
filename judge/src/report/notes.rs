//! What a teacher is told about a class beside its scores, for the terminal and for Markdown.

use super::terminal::show_result;
use super::words::{ADDED_NEWLINE, USE_RAW};
use crate::model::{GradeReport, Gradebook, GradedProblem, Keep, Submission};
use crate::text::list_names;

/// Its rows hold other people's text, which is not yet safe to print.
pub struct Note {
    pub title: &'static str,
    pub rows: Vec<String>,
}

/// These come before all else, as the scores may be wrong.
pub fn disputes(report: &GradeReport) -> impl Iterator<Item = String> {
    report.problems.iter().filter(|problem| report.may_count(&problem.slug)).filter_map(dispute)
}

pub fn dispute(problem: &GradedProblem) -> Option<String> {
    let (slug, cases) = (&problem.slug, list_names(&problem.disputed));
    let cause = match problem.needs_raw {
        true => format!("as {ADDED_NEWLINE}; {USE_RAW}, then grade again"),
        false => format!(
            "so the expected output may be wrong; run `judge verify {slug}` before you use these grades"
        ),
    };
    (!problem.disputed.is_empty())
        .then(|| format!("the reference of {slug} fails {cases}, {cause}"))
}

pub fn unmatched(report: &GradeReport) -> Note {
    let rows = report.unmatched.iter().map(|work| format!("{}: {}", work.author, work.reason));
    Note { title: "Not matched to the roster", rows: rows.collect() }
}

pub fn drafts(book: &Gradebook) -> Note {
    let rows = book.rows.iter().filter(|row| row.is_draft()).map(|row| row.name.clone());
    Note { title: "Graded from a draft that was never submitted", rows: rows.collect() }
}

pub fn about_class(report: &GradeReport, book: &Gradebook) -> Vec<Note> {
    let set_aside = match report.keep {
        Some(Keep::Latest) => "Set aside by --keep latest",
        Some(Keep::Best) => "Set aside by --keep best",
        Some(Keep::Lowest) | None => "Set aside for a better named file",
    };
    let duplicates = match report.keep {
        Some(Keep::Lowest) => "Duplicates: the lowest counts",
        _ => "Duplicates",
    };
    // A shard does not have all the rivals.
    let rivals: Vec<_> = match report.shard {
        Some(_) => report.submissions.iter().filter(|it| it.duplicate).map(file).collect(),
        None => report.rivals().flatten().map(file).collect(),
    };
    let (outdone, unassigned): (Vec<_>, Vec<_>) =
        report.set_aside.iter().partition(|submission| report.may_count(&submission.run.problem));
    let late = book.by_author().into_iter().filter_map(|(author, row)| {
        let late = row.work.graded.iter().filter(|submission| submission.is_late());
        let mut slugs: Vec<_> = late.map(|submission| submission.run.problem.as_str()).collect();
        slugs.dedup();
        (!slugs.is_empty()).then(|| format!("{author}: {}", slugs.join(", ")))
    });
    let identical = report.identical().into_iter().map(|same| {
        let authors: Vec<_> = same.iter().map(|it| it.author.as_str()).collect();
        format!("{}: {}", same[0].run.problem, authors.join(" = "))
    });
    let mut notes = vec![
        Note { title: duplicates, rows: rivals },
        Note { title: set_aside, rows: outdone.into_iter().map(file).collect() },
        Note { title: "For other problems", rows: unassigned.into_iter().map(file).collect() },
        Note { title: "Late", rows: late.collect() },
        drafts(book),
        Note { title: "Identical programs", rows: identical.collect() },
        Note { title: "Handed in nothing", rows: report.absent.clone() },
    ];
    notes.retain(|note| !note.rows.is_empty());
    notes
}

fn file(submission: &Submission) -> String {
    format!("{}  {} {}", submission.run.candidate, submission.run.verdict, show_result(submission))
}
