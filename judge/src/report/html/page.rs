//! Puts the report's data, the styles and the script into the page.

use serde_json::{Value, json};

use crate::model::{CaseReport, Diff, GradeReport, Preview, Submission};
use crate::report::plain;
use crate::text::{printable, printable_lines, visible};

const PAGE: &str = include_str!("page.html");
const STYLES: &str = include_str!("report.css");
const SCRIPTS: [&str; 4] = [
    include_str!("common.js"),
    include_str!("detail.js"),
    include_str!("grid.js"),
    include_str!("overview.js"),
];

pub fn render(report: &GradeReport) -> String {
    // In a script element, only `<` can end the data early.
    let data = data(report).replace('<', "\\u003c");
    let page = PAGE.replace("/* styles */", STYLES).replace("/* scripts */", &SCRIPTS.join("\n"));
    page.replacen("\"data\"</script>", &(data + "</script>"), 1)
}

fn data(report: &GradeReport) -> String {
    let problems = report.problems.iter().map(|problem| {
        let sample = report.submissions.iter().find(|it| it.run.problem == problem.slug);
        let cases = sample.into_iter().flat_map(|it| &it.run.cases);
        let cases = cases.map(|case| json!({ "name": printable(&case.name), "kind": case.kind }));
        json!({
            "slug": printable(&problem.slug),
            "title": printable(&problem.title),
            "reference": problem.reference,
            "cases": cases.collect::<Vec<_>>(),
        })
    });
    let hardest = report.most_failed().into_iter().map(|case| {
        let problem = report.problems.iter().position(|it| it.slug == case.problem);
        json!({ "problem": problem, "index": case.index, "failed": case.failed, "ran": case.ran })
    });
    let unplaced = report.unplaced.iter().map(|file| {
        json!({ "path": printable(&file.path), "reason": printable(&file.reason), "missed": file.missed })
    });
    let overview = json!({
        "set": printable(&report.set),
        "conditions": plain::conditions(report),
        "problems": problems.collect::<Vec<_>>(),
        "hardest": hardest.collect::<Vec<_>>(),
        "unplaced": unplaced.collect::<Vec<_>>(),
    });
    // One author at a time, as a tree of values takes many times the room of its text.
    let authors = report.by_author().into_iter().map(|(name, own)| {
        let work = report.problems.iter().map(|problem| {
            let mut rivals: Vec<_> =
                own.iter().filter(|it| it.run.problem == problem.slug).collect();
            rivals.sort_by(|a, b| a.score.total_cmp(&b.score));
            rivals.into_iter().map(|it| submission(it)).collect()
        });
        json!({ "name": printable(name), "work": work.collect::<Vec<Vec<_>>>() }).to_string()
    });
    format!(r#"{{"overview":{overview},"authors":[{}]}}"#, authors.collect::<Vec<_>>().join(",\n"))
}

fn submission(submission: &Submission) -> Value {
    let run = &submission.run;
    json!({
        "file": printable(&run.candidate),
        "language": run.language,
        "verdict": run.verdict,
        "score": submission.score,
        "tallies": plain::tallies(run),
        "error": submission.error.as_deref().map(printable),
        "log": run.compiler_output.as_deref().map(prose),
        "hints": run.hints.iter().map(|hint| printable(hint)).collect::<Vec<_>>(),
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
            "hints": detail.hints.iter().map(|hint| printable(hint)).collect::<Vec<_>>(),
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
