//! The extension's JSON.

use std::time::Duration;

use serde_json::Value;

use crate::formats::foreign::{ForeignProblem, one_line, refuse};
use crate::model::{CaseKind, Comparison, Data, Error, MIB, Result, TokenRules};
use crate::text::tidy;

/// `None` if this is not the extension's JSON.
pub fn read(json: &Value) -> Result<Option<ForeignProblem>> {
    let (Some(name), Some(tests)) = (json["name"].as_str(), json["tests"].as_array()) else {
        return Ok(None);
    };
    let mut foreign = ForeignProblem::new("companion", name);
    let title = foreign.problem.title.clone();
    if json["interactive"] == true {
        return Err(refuse(format!("`{title}` is interactive, and the site keeps its interactor")));
    }
    for (side, stream) in [("input", "stdin"), ("output", "stdout")] {
        if json[side]["type"].as_str().is_some_and(|kind| kind != stream) {
            return Err(refuse(format!("`{title}` has its {side} in a file")));
        }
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
    problem.comparison = Comparison::Tokens(TokenRules::default());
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
    foreign.note(
        "no checker is sent: if the statement allows several answers or an error, set [compare]",
    );
    Ok(Some(foreign))
}
