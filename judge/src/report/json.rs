//! Reports for programs.

use serde::Serialize;
use serde_json::{Value, json};

use crate::model::{CaseKind, Error, Problem, REPORT_FORMAT, Result, in_milliseconds};

#[derive(Serialize)]
struct Envelope<'a, T> {
    format: u32,
    report: &'a str,
    #[serde(flatten)]
    body: T,
}

/// `body`'s keys, after the format number and the `kind` of report.
pub fn render(kind: &str, body: impl Serialize) -> Result<String> {
    let json =
        serde_json::to_string_pretty(&Envelope { format: REPORT_FORMAT, report: kind, body });
    let json = json.map_err(|cause| Error::new(format!("cannot write the report: {cause}")))?;
    // JSON lets DEL and the C1 controls through, and a terminal would obey some of them.
    let is_control = |character: char| ('\x7f'..='\u{9f}').contains(&character);
    if json.is_ascii() && !json.contains('\x7f') {
        return Ok(json + "\n");
    }
    let escape = |character: char| {
        if is_control(character) {
            format!("\\u{:04x}", character as u32)
        } else {
            character.into()
        }
    };
    Ok(json.chars().map(escape).chain(["\n".into()]).collect())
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
        "interactive": problem.interactor.is_some(),
        "tests": problem.count(CaseKind::Test),
        "validators": problem.count(CaseKind::Hidden),
    })
}
