//! A text file for each author, safe to hand out: hidden cases are only counted, never shown.

use std::collections::{BTreeMap, BTreeSet};

use super::plain;
use super::terminal::style::{headed, pad, widest};
use super::unplaced::other_problem;
use crate::model::{
    Doubt, GradeReport, Gradebook, Keep, Portfolio, Row, Standing, Submission, Unplaced, Verdict,
};
use crate::text::{plural, printable, safe_name};

/// Of one submission's failing tests, so many are shown in full.
const SHOWN_TESTS: usize = 5;

pub struct Letter {
    pub file: String,
    pub text: String,
    /// Whether it only says that nothing was handed in.
    pub is_absent: bool,
    /// The student's row in the roster.
    pub row: Option<usize>,
}

pub fn render(report: &GradeReport) -> Vec<Letter> {
    let (book, mut taken) = (report.gradebook(), BTreeSet::new());
    let absent = book.rows.iter().filter(|row| row.is_absent());
    let letters = book.by_author().into_values().chain(absent).map(|row| {
        let is_team = row.student.is_some_and(|student| student.in_team);
        let name = row.author.filter(|_| is_team).unwrap_or(&row.name);
        Letter {
            file: safe_name(name, ".txt", &mut taken),
            text: letter(name, row, &book, report.keep),
            is_absent: row.is_absent(),
            row: row.student.map(|student| student.row),
        }
    });
    letters.collect()
}

fn letter(name: &str, row: &Row, book: &Gradebook, keep: Option<Keep>) -> String {
    let mut parts = vec![format!("Feedback for {}\n\n{}", printable(name), overview(book, row))];
    for (problem, standing) in book.problems.iter().zip(&row.standings) {
        for submission in row.work.graded_for(&problem.slug) {
            parts.push(graded(submission, attempts(keep, submission, &row.work, standing)));
        }
    }
    let slugs = book.slugs();
    for Submission { run, .. } in &row.work.set_aside {
        if !slugs.contains(&&*run.problem) {
            let (file, why) = (own_name(&run.candidate), other_problem(&run.problem, &slugs));
            parts.push(format!("Not graded: {file}: {}", printable(&why)));
        }
    }
    parts.extend(row.work.unplaced.iter().copied().map(not_graded));
    parts.join("\n\n\n") + "\n"
}

/// The total, and a line for each problem. A doubt is not told, as it may name a classmate.
fn overview(book: &Gradebook, row: &Row) -> String {
    let out_of = |standing: &Standing, worth| match standing.points() {
        Some(points) => plain::out_of(points, worth) + " points",
        None => "not known yet".into(),
    };
    let width = widest(book.slugs().into_iter().map(printable));
    let lines = book.problems.iter().zip(&row.standings).filter_map(|(problem, standing)| {
        let note = match standing {
            Standing::NeedsPerson(Doubt::Assignment) => return None,
            Standing::NeedsPerson(_) => ", your teacher has to look at it",
            Standing::NothingHandedIn => ", nothing was handed in",
            _ if row.work.graded_for(&problem.slug).any(Submission::is_late) => ", handed in late",
            Standing::Known(_) => "",
        };
        let slug = pad(&printable(&problem.slug), width);
        Some(format!("  {slug}  {}{note}", out_of(standing, problem.worth())))
    });
    let title = match book.has_total {
        true => format!("Total: {}", out_of(&book.total(row), book.worth())),
        false if row.author.is_none() => "Nothing was handed in.".into(),
        false => "Points:".into(),
    };
    headed(title, lines).join("\n")
}

/// Whether this one counts, if the author has several for its problem.
fn attempts(
    keep: Option<Keep>,
    submission: &Submission,
    own: &Portfolio,
    standing: &Standing,
) -> String {
    let slug = &submission.run.problem;
    let describe = |other| format!("Set aside: {}, {}", label(other), plain::title(other));
    let others: Vec<_> = own.set_aside_for(slug).map(describe).collect();
    if !submission.duplicate && others.is_empty() {
        return String::new();
    }
    let is_alone = own.graded_for(slug).count() == 1;
    let is_lowest = own.lowest(slug).is_some_and(|lowest| std::ptr::eq(lowest, submission));
    let which = match keep {
        _ if matches!(standing.doubt(), Some(Doubt::Rivals | Doubt::UnknownOrder)) => {
            "Your teacher will choose the one that counts.".into()
        }
        Some(keep @ (Keep::Best | Keep::Latest)) if is_alone => {
            format!("This one counts, as it is the {keep}.")
        }
        _ if is_alone => "This one counts, as it is the best named.".into(),
        Some(Keep::Lowest) if is_lowest => "This one counts, as it is the lowest.".into(),
        Some(Keep::Lowest) => "Only the one with the lowest score counts.".into(),
        _ => "One of them counts.".into(),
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
