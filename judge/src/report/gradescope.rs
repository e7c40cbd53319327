//! Gradescope's `results.json`, for one author. A problem without groups is worth 100 points.

use serde_json::{Value, json};

use super::plain;
use crate::model::{
    CaseReport, GradeReport, Gradebook, GroupReport, Keep, Row, RunReport, Standing, Submission,
    Verdict,
};
use crate::text::{plural, printable};

pub fn render(report: &GradeReport) -> String {
    let book = report.gradebook();
    let row = book.rows.iter().find(|row| !row.work.graded.is_empty());
    // Gradescope must have a number. Where a grade needs a person, this is the least that it can be.
    let counted: Vec<_> = book.slugs().iter().filter_map(|slug| row?.work.lowest(slug)).collect();
    let unplaced = (report.unplaced.iter()).map(|file| {
        printable(&format!(
            "Not graded: {}: {}",
            file.path,
            file.for_author.as_ref().unwrap_or(&file.reason)
        ))
    });
    let mut output = row.map(|row| overview(&book, row)).unwrap_or_default();
    output.extend(counted.iter().map(|submission| summary(submission, report)).chain(unplaced));
    let tests = counted.iter().flat_map(|submission| {
        let run = &submission.run;
        let groups = run.groups().iter().map(|own| group(run, own));
        groups.chain(run.cases_with_public_names().into_iter().map(|case| test(run, &case)))
    });
    let hundredths = counted.iter().fold(0.0, |sum, it| sum + (it.earned() * 100.0).round());
    let results = json!({
        "score": hundredths / 100.0,
        "output": output.join("\n\n"),
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "stdout_visibility": "hidden",
        "extra_data": { "set": printable(&report.set), "seed": report.seed, "sandbox": report.sandbox },
        "tests": tests.collect::<Vec<_>>(),
    });
    format!("{results:#}\n")
}

/// What the score covers, and what is missing from it.
fn overview(book: &Gradebook, row: &Row) -> Vec<String> {
    let lines = book.slugs().into_iter().zip(&row.standings).filter_map(|(slug, standing)| {
        let news = match standing {
            Standing::Known(_) => return None,
            Standing::NothingHandedIn => "nothing was handed in",
            Standing::NeedsPerson(_) => "its points are not final; see below, or ask your teacher",
        };
        Some(format!("{slug}: {news}"))
    });
    let covered = format!("The score is the total of {}.", book.slugs().join(", "));
    lines.chain([covered]).map(|line| printable(&line)).collect()
}

fn summary(submission: &Submission, report: &GradeReport) -> String {
    let run = &submission.run;
    let is_chosen = report.set_aside.iter().any(|it| it.run.problem == run.problem);
    let keep = match report.keep {
        Some(keep @ (Keep::Best | Keep::Latest)) if is_chosen => keep.into(),
        _ if is_chosen => "best named",
        _ => "lowest",
    };
    let lines = [
        format!("{} ({})", plain::title(submission), plain::tallies(run)),
        plain::groups(run),
        match submission.duplicate {
            true => format!("More than one file answers this problem; the {keep} counts."),
            false => String::new(),
        },
        submission.error.as_deref().map(printable).unwrap_or_default(),
        plain::build_log(run),
    ];
    plain::join_filled(lines, "\n")
}

fn group(run: &RunReport, group: &GroupReport) -> Value {
    let cases = || run.cases.iter().filter(|case| case.groups.contains(&group.name));
    let passed = cases().filter(|case| case.verdict == Verdict::Accepted).count();
    json!({
        "name": printable(&format!("{}: group {}", run.problem, group.name)),
        "score": group.points,
        "max_score": group.max_points,
        "status": if group.points == group.max_points && group.verdict == Verdict::Accepted { "passed" } else { "failed" },
        "output": format!("{}; {passed} of {} passed", group.verdict.meaning(), plural(cases().count(), "case")),
        "visibility": "visible",
    })
}

fn test(run: &RunReport, case: &CaseReport) -> Value {
    let passed = case.verdict == Verdict::Accepted;
    // What --reveal adds is for the staff.
    let is_secret = case.shows_hidden_data();
    let mut test = json!({
        "name": printable(&format!("{}: {}", run.problem, case.name)),
        "status": if passed { "passed" } else { "failed" },
        "output": plain::case_in_full(case).trim_end(),
        "visibility": if is_secret { "hidden" } else { "visible" },
    });
    // With groups, only they have points.
    if run.points.is_none() {
        (test["score"], test["max_score"]) = (u8::from(passed).into(), 1.into());
    }
    test
}
