//! What a teacher is told about a class beside its scores, for the terminal and for Markdown.

use super::terminal::show_result;
use super::words::{ADDED_NEWLINE, USE_RAW};
use crate::model::{GradeReport, Keep, Submission};
use crate::text::list_names;

const DUPLICATES: &str =
    "Duplicates: the lowest counts, unless you give --keep best or --keep latest";
const UNORDERED_DUPLICATES: &str =
    "Duplicates: their order is unknown, so the lowest counts despite --keep latest";
const OUTRANKED: &str =
    "Set aside for a better named file, unless you give --keep best or --keep latest";

/// Its rows hold other people's text, which is not yet safe to print.
pub struct Note {
    pub title: &'static str,
    pub rows: Vec<String>,
}

/// These come before all else, as the scores may be wrong.
pub fn disputes(report: &GradeReport) -> impl Iterator<Item = String> {
    report.problems.iter().filter(|it| !it.disputed.is_empty()).map(|it| {
        let (slug, cases) = (&it.slug, list_names(&it.disputed));
        if it.needs_raw {
            return format!(
                "the reference of {slug} fails {cases}, as {ADDED_NEWLINE}; {USE_RAW}, then grade again"
            );
        }
        format!(
            "the reference of {slug} fails {cases}, so the expected output may be wrong; \
             run `judge verify {slug}` before you use these grades"
        )
    })
}

/// Where `--keep latest` could not choose.
pub fn unknown_order(report: &GradeReport) -> Option<String> {
    let rivals = report.rivals().filter(|_| report.keep == Keep::Latest);
    let names: Vec<_> =
        rivals.map(|it| format!("{}: {}", it[0].author, it[0].run.problem)).collect();
    let message = "the files do not tell which submission is the latest, so the lowest counts for";
    (!names.is_empty()).then(|| format!("{message} {}", list_names(names)))
}

pub fn about_class(report: &GradeReport) -> Vec<Note> {
    let (duplicates, set_aside) = match report.keep {
        Keep::Latest => (UNORDERED_DUPLICATES, "Set aside by --keep latest"),
        Keep::Best => (DUPLICATES, "Set aside by --keep best"),
        Keep::Lowest => (DUPLICATES, OUTRANKED),
    };
    // A shard does not have all the rivals.
    let rivals: Vec<_> = match report.keep == Keep::Lowest && report.shard.is_some() {
        true => report.submissions.iter().filter(|it| it.duplicate).map(file).collect(),
        false => report.rivals().flatten().map(file).collect(),
    };
    let late = report.by_author().into_iter().filter_map(|(author, own)| {
        let late = own.graded.iter().filter(|submission| submission.is_late());
        let mut slugs: Vec<_> = late.map(|submission| submission.run.problem.as_str()).collect();
        slugs.dedup();
        (!slugs.is_empty()).then(|| format!("{author}: {}", slugs.join(", ")))
    });
    let identical = report.identical().into_iter().map(|same| {
        let authors: Vec<_> = same.iter().map(|it| it.author.as_str()).collect();
        format!("{}: {}", same[0].run.problem, authors.join(" = "))
    });
    let unmatched = report.unmatched.iter().map(|work| format!("{}: {}", work.author, work.reason));
    let mut notes = vec![
        Note { title: duplicates, rows: rivals },
        Note { title: set_aside, rows: report.set_aside.iter().map(file).collect() },
        Note { title: "Late", rows: late.collect() },
        Note { title: "Identical programs", rows: identical.collect() },
        Note { title: "Not matched to the roster", rows: unmatched.collect() },
        Note { title: "Handed in nothing", rows: report.absent.clone() },
    ];
    notes.retain(|note| !note.rows.is_empty());
    notes
}

fn file(submission: &Submission) -> String {
    format!("{}  {} {}", submission.run.candidate, submission.run.verdict, show_result(submission))
}
