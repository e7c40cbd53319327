//! The report as the page's script reads it.

use serde_json::{Value, json};

use crate::model::{
    CaseReport, Diff, GradeReport, Gradebook, GradedProblem, Preview, Row, Standing, Submission,
};
use crate::report::doubts::{self, Entry};
use crate::report::unplaced::other_problem;
use crate::report::{notes, plain};
use crate::text::{printable, printable_lines, visible};

pub fn data(report: &GradeReport) -> String {
    let book = report.gradebook();
    // One author at a time, as a tree of values takes many times the room of its text.
    let authors: Vec<_> = book.rows.iter().map(|row| author(&book, row)).collect();
    format!(r#"{{"overview":{},"authors":[{}]}}"#, overview(report, &book), authors.join(",\n"))
}

fn overview(report: &GradeReport, book: &Gradebook) -> Value {
    let place = |slug: &str| book.problems.iter().position(|it| it.slug == slug);
    let concerns = doubts::concerns(book).into_iter().map(|concern| {
        let entry = |entry: &Entry| json!({ "names": texts(&entry.names), "detail": printable(&entry.detail) });
        json!({ "advice": concern.advice, "entries": Vec::from_iter(concern.entries.iter().map(entry)) })
    });
    let other_work = report.set_aside.iter().filter(|it| !report.may_count(&it.run.problem));
    let other_work = other_work.map(|Submission { author, run, .. }| {
        let reason = other_problem(&run.problem, &report.assignment);
        json!({ "path": printable(&run.candidate), "author": printable(author), "reason": printable(&reason) })
    });
    let hardest = report.most_failed().into_iter().map(|case| {
        let problem = place(case.problem);
        json!({ "problem": problem, "index": case.index, "failed": case.failed, "ran": case.ran })
    });
    let unplaced = report.unplaced.iter().map(|file| {
        let (path, author) = (printable(&file.path), file.author.as_deref().map(printable));
        json!({ "path": path, "author": author, "reason": printable(&file.reason) })
    });
    let identical = report.identical().into_iter().map(|same| {
        let copy = |it: &Submission| {
            let (author, file) = (printable(&it.author), printable(&it.run.candidate));
            json!({ "author": author, "problem": place(&it.run.problem), "file": file })
        };
        same.into_iter().map(copy).collect::<Vec<_>>()
    });
    let unmatched = (report.unmatched.iter())
        .map(|it| json!({ "author": printable(&it.author), "reason": printable(&it.reason) }));
    let mut cases = report.submissions.iter().chain(&report.set_aside).flat_map(|it| &it.run.cases);
    json!({
        "set": printable(&report.set),
        "conditions": plain::conditions(report),
        "keep": report.keep,
        "revealed": cases.any(CaseReport::shows_hidden_data),
        "hasTotal": book.has_total,
        "noTotal": doubts::unknown_assignment(report, book).as_deref().map(printable),
        "concerns": concerns.collect::<Vec<_>>(),
        "problems": book.problems.iter().map(|it| problem(report, it)).collect::<Vec<_>>(),
        "hardest": hardest.collect::<Vec<_>>(),
        "unplaced": unplaced.chain(other_work).collect::<Vec<_>>(),
        "identical": identical.collect::<Vec<_>>(),
        "unmatched": unmatched.collect::<Vec<_>>(),
        "absent": texts(&report.absent),
    })
}

fn problem(report: &GradeReport, problem: &GradedProblem) -> Value {
    // One that could not be judged may have no cases.
    let own = report.submissions.iter().filter(|it| it.run.problem == problem.slug);
    let cases = own.max_by_key(|it| it.run.cases.len()).into_iter().flat_map(|it| &it.run.cases);
    let cases = cases.map(|case| {
        json!({ "name": printable(&case.name), "kind": case.kind, "groups": texts(&case.groups) })
    });
    json!({
        "slug": printable(&problem.slug),
        "title": printable(&problem.title),
        "reference": problem.reference,
        "worth": problem.worth(),
        "hasPoints": problem.max_points.is_some(),
        "dispute": notes::dispute(problem).as_deref().map(printable),
        "disputed": texts(&problem.disputed),
        "cases": cases.collect::<Vec<_>>(),
    })
}

/// For each problem, the lowest submission comes first, and those that are set aside last.
fn author(book: &Gradebook, row: &Row) -> String {
    let work = book.slugs().into_iter().map(|slug| {
        let mut graded: Vec<_> = row.work.graded_for(slug).collect();
        graded.sort_by(|a, b| a.earned().total_cmp(&b.earned()));
        let set_aside = row.work.set_aside_for(slug).map(|rival| submission(rival, true));
        graded.into_iter().map(|rival| submission(rival, false)).chain(set_aside).collect()
    });
    let author = json!({
        "name": printable(&row.name),
        "id": printable(row.id),
        "signedAs": row.author.map(printable),
        "listed": book.lists(row),
        "draft": row.is_draft(),
        "work": work.collect::<Vec<Vec<_>>>(),
        "grades": row.standings.iter().map(grade).collect::<Vec<_>>(),
        "total": grade(&book.total(row)),
    });
    author.to_string()
}

/// `points` is null where the gradebook's cell is empty.
fn grade(standing: &Standing) -> Value {
    let doubt = standing.doubt();
    json!({
        "points": standing.points(),
        "why": doubt.map(|doubt| printable(&doubts::in_full(doubt))),
        "needsPerson": doubt.is_some_and(|doubt| !doubt.is_about_scope()),
    })
}

fn submission(submission: &Submission, is_aside: bool) -> Value {
    let run = &submission.run;
    let groups = run.groups().iter().map(|group| {
        let (name, verdict) = (printable(&group.name), group.verdict);
        json!({ "name": name, "verdict": verdict, "earned": group.points, "worth": group.max_points })
    });
    json!({
        "file": printable(&run.candidate),
        "language": run.language,
        "verdict": run.verdict,
        "score": submission.score,
        "earned": submission.earned(),
        "groups": groups.collect::<Vec<_>>(),
        "late": submission.is_late(),
        "attempt": submission.attempt,
        "aside": is_aside,
        "reason": plain::reason(submission),
        "tallies": plain::tallies(run),
        "error": submission.error.as_deref().map(printable),
        "log": run.compiler_output.as_deref().map(prose),
        "hints": texts(&run.hints),
        "cases": run.cases.iter().map(case).collect::<Vec<_>>(),
    })
}

/// A list rather than an object, as a large class has a few hundred thousand of these.
fn case(case: &CaseReport) -> Value {
    let mut parts = vec![json!(case.verdict), json!(case.cpu_ms), json!(case.memory_kib)];
    parts.push(json!(u8::from(case.reused)));
    if !case.message.is_empty() || case.detail.is_some() {
        parts.push(json!(prose(&case.message)));
    }
    parts.extend(case.detail.as_ref().map(|detail| {
        json!({
            "input": preview(&detail.input),
            "diff": detail.diff.as_ref().map(diff),
            "output": detail.output.as_ref().map(preview),
            "expected": detail.expected.as_ref().map(preview),
            "stderr": prose(&detail.stderr),
            "dialogue": lines(&detail.transcript).join("\n"),
            "hints": texts(&detail.hints),
            "rest": plain::way_to_rest(case, |text| text.truncated),
        })
    }));
    parts.into()
}

fn diff(diff: &Diff) -> Value {
    json!({
        "line": diff.actual.line,
        "before": lines(&diff.actual.before),
        "expected": lines(&diff.expected.lines),
        "actual": lines(&diff.actual.lines),
        "alike": diff.alike,
        "more": diff.expected.truncated || diff.actual.truncated,
    })
}

fn texts(texts: &[String]) -> Vec<String> {
    texts.iter().map(|text| printable(text)).collect()
}

fn lines(lines: &[String]) -> Vec<String> {
    lines.iter().map(|line| visible(line)).collect()
}

fn preview(preview: &Preview) -> String {
    let lines = preview.text.split_terminator('\n').map(visible);
    lines.chain(preview.truncated.then(|| "…".into())).collect::<Vec<_>>().join("\n")
}

fn prose(text: &str) -> String {
    printable_lines(text).collect::<Vec<_>>().join("\n")
}
