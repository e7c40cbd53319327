//! The report as the page's script reads it.

use serde_json::{Value, json};

use crate::model::{CaseReport, Diff, GradeReport, GradedProblem, Portfolio, Preview, Submission};
use crate::report::plain;
use crate::text::{printable, printable_lines, visible};

pub fn data(report: &GradeReport) -> String {
    // One author at a time, as a tree of values takes many times the room of its text.
    let present = report.by_author().into_iter().map(|(name, own)| author(report, name, own));
    let absent = report.absent.iter().map(|name| author(report, name, Portfolio::default()));
    let authors = present.chain(absent).collect::<Vec<_>>().join(",\n");
    format!(r#"{{"overview":{},"authors":[{authors}]}}"#, overview(report))
}

fn overview(report: &GradeReport) -> Value {
    let place = |slug: &str| report.problems.iter().position(|it| it.slug == slug);
    let hardest = report.most_failed().into_iter().map(|case| {
        let problem = place(case.problem);
        json!({ "problem": problem, "index": case.index, "failed": case.failed, "ran": case.ran })
    });
    let unplaced = report.unplaced.iter().map(|file| {
        let (path, author) = (printable(&file.path), file.author.as_deref().map(printable));
        json!({ "path": path, "author": author, "reason": printable(&file.reason), "missed": file.missed })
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
        "problems": report.problems.iter().map(|it| problem(report, it)).collect::<Vec<_>>(),
        "hardest": hardest.collect::<Vec<_>>(),
        "unplaced": unplaced.collect::<Vec<_>>(),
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
        "disputed": texts(&problem.disputed),
        "cases": cases.collect::<Vec<_>>(),
    })
}

/// For each problem, the first submission is the one that counts.
fn author(report: &GradeReport, name: &str, mut own: Portfolio) -> String {
    own.graded.sort_by(|a, b| a.score.total_cmp(&b.score));
    let work = report.problems.iter().map(|GradedProblem { slug, .. }| {
        let graded = own.graded_for(slug).map(|rival| submission(rival, false));
        let set_aside = own.set_aside.iter().filter(|rival| rival.run.problem == *slug);
        graded.chain(set_aside.map(|rival| submission(rival, true))).collect()
    });
    let of_files = own.unplaced.iter().map(|file| &file.id);
    let id = own.graded.iter().map(|graded| &graded.id).chain(of_files).find_map(Option::as_deref);
    let work: Vec<Vec<_>> = work.collect();
    json!({ "name": printable(name), "id": id.map(printable), "work": work }).to_string()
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
