//! A text file for each author, safe to hand out: hidden cases are only counted, never shown.

use std::collections::{BTreeMap, BTreeSet};

use super::plain;
use super::terminal::style::{headed, pad, widest};
use crate::model::{GradeReport, GradedProblem, Keep, Portfolio, Submission, Unplaced, Verdict};
use crate::text::{plural, printable, safe_name};

/// Of one submission's failing tests, so many are shown in full.
const SHOWN_TESTS: usize = 5;
pub const HEADING: &str = "Feedback for ";

/// Each file's name and text.
pub fn render(report: &GradeReport) -> impl Iterator<Item = (String, String)> {
    let absent = report.absent.iter().map(|name| (name.as_str(), Portfolio::default()));
    let mut taken = BTreeSet::new();
    report.all_authors().into_iter().chain(absent).map(move |(author, own)| {
        let top = format!("{HEADING}{}\n\n{}", printable(author), overview(report, &own));
        let mut parts = vec![top];
        for submission in &own.graded {
            parts.push(graded(submission, attempts(report.keep, submission, &own)));
        }
        parts.extend(own.unplaced.iter().copied().map(not_graded));
        (safe_name(author, ".txt", &mut taken), parts.join("\n\n\n") + "\n")
    })
}

/// The total, and a line for each problem.
fn overview(report: &GradeReport, own: &Portfolio) -> String {
    let out_of = |problems: &[GradedProblem]| {
        let worth = problems.iter().fold(0.0, |sum, it| sum + it.worth());
        let points = own.total(problems);
        points.map_or("not known yet".into(), |it| plain::out_of(it, worth) + " points")
    };
    let width = widest(report.problems.iter().map(|it| printable(&it.slug)));
    let lines = report.problems.chunks(1).map(|problem| {
        let note = match own.counted(&problem[0].slug) {
            None if own.unplaced.is_empty() => ", nothing was handed in",
            None => ", none of your files was graded for it",
            Some(it) if it.is_late() => ", handed in late",
            Some(_) => "",
        };
        format!("  {}  {}{note}", pad(&printable(&problem[0].slug), width), out_of(problem))
    });
    headed(format!("Total: {}", out_of(&report.problems)), lines).join("\n")
}

/// Whether this one counts, if the author has several for its problem.
fn attempts(keep: Keep, submission: &Submission, own: &Portfolio) -> String {
    let slug = &submission.run.problem;
    let others = own.set_aside.iter().filter(|it| it.run.problem == *slug);
    let others: Vec<_> =
        others.map(|it| format!("Set aside: {}, {}", label(it), plain::title(it))).collect();
    if !submission.duplicate && others.is_empty() {
        return String::new();
    }
    let has_rival = own.graded_for(slug).count() > 1;
    let rule = match keep {
        _ if has_rival || others.is_empty() => "lowest",
        Keep::Lowest => "best named",
        Keep::Best | Keep::Latest => keep.into(),
    };
    let counts = own.counted(slug).is_some_and(|counted| std::ptr::eq(counted, submission));
    let which = match counts {
        true => format!("This one counts, as it is the {rule}."),
        false => "Only the one with the lowest score counts.".into(),
    };
    let several = "You handed in more than one program for this problem.";
    headed(format!("{several} {which}"), others).join("\n")
}

/// `knight.py (attempt 2)`
fn label(submission: &Submission) -> String {
    let attempt = submission.attempt.filter(|_| submission.duplicate);
    own_name(&submission.run.candidate)
        + &attempt.map_or(String::new(), |it| format!(" (attempt {it})"))
}

fn graded(submission: &Submission, attempts: String) -> String {
    let run = &submission.run;
    let title = plain::title(submission);
    let rule = "=".repeat(title.chars().count());
    let (file, tallies) = (own_name(&run.candidate), plain::tallies(run));
    let top = format!("{title}\n{rule}\n{} · {tallies}", label(submission));
    let mut parts = vec![top, attempts, plain::groups(run)];
    if let Some(error) = &submission.error {
        let error = printable(error).replace(&printable(&run.candidate), &file);
        parts.push(format!("It could not be judged: {error}"));
    }

    let (hidden, tests): (Vec<_>, Vec<_>) = run.failures().partition(|case| case.kind.is_hidden());
    parts.extend(tests.iter().take(SHOWN_TESTS).map(|case| plain::case_for_feedback(case)));
    if tests.len() > SHOWN_TESTS {
        parts.push(format!("… and {}.", plural(tests.len() - SHOWN_TESTS, "more failing test")));
    }
    let mut counts: BTreeMap<Verdict, usize> = BTreeMap::new();
    hidden.iter().for_each(|case| *counts.entry(case.verdict).or_default() += 1);
    let counts = counts.iter().map(|(verdict, &count)| {
        format!("{}: {}.", plural(count, "hidden case"), verdict.meaning())
    });
    let advice = super::words::hidden_failure(run).map(|advice| format!("hint: {advice}"));
    parts.push(counts.chain(advice).collect::<Vec<_>>().join("\n"));
    parts.push(plain::build_log(run));
    plain::join_filled(parts, "\n\n")
}

fn not_graded(file: &Unplaced) -> String {
    let name = own_name(&file.path);
    let reason = printable(file.for_author.as_ref().unwrap_or(&file.reason))
        .replace(&printable(&file.path), &name);
    format!("Not graded: {name}: {reason}")
}

/// The rest of a path is the teacher's business.
fn own_name(path: &str) -> String {
    printable(path.rsplit('/').next().unwrap_or(path))
}
