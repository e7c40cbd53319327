//! The extension's JSON.

use std::time::Duration;

use serde_json::Value;

use crate::formats::foreign::{ForeignProblem, one_line, refuse};
use crate::model::{
    CaseKind, Comparison, Data, Error, MIB, NamedFiles, Result, TokenRules, show_bytes,
};
use crate::problem::LEAST_MEMORY;
use crate::text::tidy;

/// `None` if this is not the extension's JSON.
pub fn read(json: &Value) -> Result<Option<ForeignProblem>> {
    let (Some(name), Some(tests)) = (json["name"].as_str(), json["tests"].as_array()) else {
        return Ok(None);
    };
    let mut foreign = ForeignProblem::new("companion", name);
    let title = foreign.problem.title.clone();
    foreign.problem.lacks_interactor = json["interactive"] == true;
    if !foreign.problem.lacks_interactor {
        foreign.problem.comparison = Comparison::Tokens(TokenRules::default());
        let [input, output] =
            ["input", "output"].map(|side| named_file(&json[side], side, &mut foreign));
        foreign.problem.files = NamedFiles { input: input?, output: output? };
    }
    let limit = |key: &str, most: f64| match json[key].as_f64() {
        Some(limit) if (1.0..=most).contains(&limit) => Ok(Some(limit.round() as u64)),
        _ if json[key].is_null() => Ok(None),
        _ => Err(Error::new(format!("the `{key}` of `{title}` is no number from 1 to {most}"))),
    };
    let problem = &mut foreign.problem;
    let limits = &mut problem.limits;
    limits.time = limit("timeLimit", 3.6e6)?.map_or(limits.time, Duration::from_millis);
    limits.memory = limit("memoryLimit", 1e6)?.map_or(limits.memory, |size| size * MIB);
    let credit: Vec<_> =
        ["group", "url"].iter().filter_map(|key| json[key].as_str()).map(one_line).collect();
    problem.source = Some(credit.join("; ")).filter(|credit| !credit.is_empty());

    for (index, test) in tests.iter().enumerate() {
        let name = format!("sample {}", index + 1);
        let side = |key| {
            let missing = || Error::new(format!("{name} of `{title}` has no text as its `{key}`"));
            test[key].as_str().map(|text| Data::bytes(tidy(text))).ok_or_else(missing)
        };
        foreign.add_case(&name, CaseKind::Test, side("input")?, side("output")?);
    }
    (foreign.may_be_empty, foreign.contest) = (true, json["group"].as_str().map(one_line));
    if foreign.problem.limits.memory < LEAST_MEMORY {
        let [stated, least] = [foreign.problem.limits.memory, LEAST_MEMORY].map(show_bytes);
        let raised = format!("the memory limit is raised from {stated} to {least}");
        foreign.note(raised + ", the least that can be measured");
        foreign.problem.limits.memory = LEAST_MEMORY;
    }
    foreign.note(match (foreign.problem.lacks_interactor, tests.is_empty()) {
        (true, _) => "it is interactive, and the site keeps its interactor: it cannot be judged until you write one",
        (_, true) => "it has no samples: `judge add` adds a case, and `judge run --input` needs none",
        _ => "no checker is sent: if the statement allows an error or several answers, run with --tolerance or --checker",
    });
    Ok(Some(foreign))
}

/// None for a standard stream.
fn named_file(place: &Value, side: &str, foreign: &mut ForeignProblem) -> Result<Option<String>> {
    let title = &foreign.problem.title;
    match (place["type"].as_str(), place["fileName"].as_str().map(str::trim)) {
        (None | Some("stdin" | "stdout"), _) => Ok(None),
        (Some("file"), Some(name)) if NamedFiles::allows(name) => Ok(Some(name.into())),
        // The site lets a program pick any file whose name fits a pattern.
        (Some("regex"), _) => {
            let why = format!("the {side} file has no fixed name");
            foreign.note(format!("{why}, so standard {side} takes its place"));
            Ok(None)
        }
        _ => Err(refuse(format!("`{title}` has its {side} in a file without a plain name"))),
    }
}
