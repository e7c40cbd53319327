//! Reports for programs.

use serde::Serialize;
use serde_json::{Value, json};

use super::plain::cannot_write;
use crate::model::{
    CaseKind, GradeReport, Problem, REPORT_FORMAT, Result, Standing, in_milliseconds,
};

#[derive(Serialize)]
struct Envelope<'a, T> {
    format: u32,
    report: &'a str,
    #[serde(flatten)]
    body: T,
}

/// `body`'s keys, after the format number and the `kind` of report.
pub fn render(kind: &str, body: impl Serialize) -> Result<String> {
    let envelope = Envelope { format: REPORT_FORMAT, report: kind, body };
    let json = serde_json::to_string_pretty(&envelope).map_err(cannot_write)?;
    // JSON lets DEL and the C1 controls through, and a terminal would obey some of them.
    if json.is_ascii() && !json.contains('\x7f') {
        return Ok(json + "\n");
    }
    let escape = |character| match character {
        '\x7f'..='\u{9f}' => format!("\\u{:04x}", character as u32),
        _ => character.into(),
    };
    Ok(json.chars().map(escape).chain(["\n".into()]).collect())
}

/// A grading, with its grades and its identical programs, so that no reader has to work them out.
pub fn render_grade(report: &GradeReport) -> Result<String> {
    #[derive(Serialize)]
    struct Body<'a> {
        #[serde(flatten)]
        report: &'a GradeReport,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        identical: Vec<Value>,
        gradebook: Value,
    }
    let identical = report.identical().into_iter().map(|same| {
        let (authors, files): (Vec<_>, Vec<_>) =
            same.iter().map(|it| (&it.author, &it.run.candidate)).unzip();
        json!({ "problem": same[0].run.problem, "authors": authors, "files": files })
    });
    render("grade", Body { report, identical: identical.collect(), gradebook: gradebook(report) })
}

fn gradebook(report: &GradeReport) -> Value {
    let book = report.gradebook();
    let cell = |standing: &Standing| match standing {
        Standing::Known(points) => json!({ "standing": "known", "points": points }),
        Standing::NothingHandedIn => json!({ "standing": "nothing_handed_in", "points": 0 }),
        Standing::NeedsPerson(doubt) => json!({ "standing": "needs_person", "doubt": doubt }),
    };
    let rows = book.rows.iter().filter(|row| book.lists(row)).map(|row| {
        let cells: Vec<_> = row.standings.iter().map(cell).collect();
        json!({ "name": row.name, "id": row.id, "grades": cells, "total": cell(&book.total(row)) })
    });
    json!({ "problems": book.slugs(), "rows": rows.collect::<Vec<_>>() })
}

/// What `list` and `show` say of a problem.
pub fn problem(problem: &Problem) -> Value {
    json!({
        "slug": problem.slug,
        "title": problem.title,
        "difficulty": problem.difficulty,
        "tags": problem.tags,
        "source": problem.source,
        "time_limit_ms": in_milliseconds(problem.limits.time),
        "memory_limit_kib": problem.limits.memory >> 10,
        "output_limit_kib": problem.limits.output >> 10,
        "compare": problem.comparison.mode(),
        "interactive": problem.is_interactive(),
        "files": problem.files,
        "tests": problem.count(CaseKind::Test),
        "validators": problem.count(CaseKind::Hidden),
    })
}
