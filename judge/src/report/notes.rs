//! What a teacher is told about a class beside its scores, for the terminal and for Markdown.

use super::totals::result;
use crate::model::{GradeReport, Keep, Submission};
use crate::text::list_names;

/// Its rows hold other people's text, which is not yet safe to print.
pub struct Note {
    pub title: &'static str,
    pub rows: Vec<String>,
}

/// These come before all else, as the scores may be wrong.
pub fn disputes(report: &GradeReport) -> impl Iterator<Item = String> {
    report.problems.iter().filter(|it| !it.disputed.is_empty()).map(|it| {
        let (slug, cases) = (&it.slug, list_names(&it.disputed));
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
    let file = |it: &Submission| format!("{}  {} {}", it.run.candidate, it.run.verdict, result(it));
    let duplicates = match report.keep {
        Keep::Latest => {
            "Duplicates: their order is unknown, so the lowest counts despite --keep latest"
        }
        _ => "Duplicates: the lowest counts, unless you give --keep best or --keep latest",
    };
    let set_aside = match report.keep {
        Keep::Latest => "Set aside by --keep latest",
        Keep::Best => "Set aside by --keep best",
        Keep::Lowest => {
            "Set aside for a better named file, unless you give --keep best or --keep latest"
        }
    };
    // A shard does not have all the rivals.
    let rivals: Vec<_> = match report.keep == Keep::Lowest && report.shard.is_some() {
        true => report.submissions.iter().filter(|it| it.duplicate).map(file).collect(),
        false => report.rivals().flatten().map(file).collect(),
    };
    let late = report.by_author().into_iter().filter_map(|(author, own)| {
        let mut slugs: Vec<_> =
            own.iter().filter(|it| it.is_late()).map(|it| &*it.run.problem).collect();
        slugs.dedup();
        (!slugs.is_empty()).then(|| format!("{author}: {}", slugs.join(", ")))
    });
    let identical = report.identical().into_iter().map(|same| {
        let authors: Vec<_> = same.iter().map(|it| it.author.as_str()).collect();
        format!("{}: {}", same[0].run.problem, authors.join(" = "))
    });
    let notes = [
        (duplicates, rivals),
        (set_aside, report.set_aside.iter().map(file).collect()),
        ("Late", late.collect()),
        ("Identical programs", identical.collect()),
        (
            "Not matched to the roster",
            report.unmatched.iter().map(|it| format!("{}: {}", it.author, it.reason)).collect(),
        ),
        ("Handed in nothing", report.absent.clone()),
    ];
    notes
        .into_iter()
        .filter(|it| !it.1.is_empty())
        .map(|(title, rows)| Note { title, rows })
        .collect()
}
