//! A contribution as the site's API gives it.

use serde_json::Value;

use super::contribution::{Case, Contribution};
use crate::formats::foreign::{ForeignProblem, refuse};
use crate::model::{CaseKind, Error, Result};

/// `None` if this is no contribution.
pub fn read_json(json: &Value) -> Result<Option<ForeignProblem>> {
    // People also save only the inner part.
    let mut places =
        ["/lastVersion/data", "/data", ""].into_iter().filter_map(|at| json.pointer(at));
    let kind = text(&json["type"]);
    if ["PUZZLE_MULTI", "PUZZLE_SOLO", "PUZZLE_OPTI"].contains(&kind) {
        return Err(refuse("it is a game, whose game loop needs the site's referee"));
    }
    let Some(data) = places.find(|data| data.get("testCases").is_some()) else { return Ok(None) };
    let list = |key| data[key].as_array().into_iter().flatten();
    let sections = ["statement", "inputDescription", "outputDescription", "constraints"];
    let contribution = Contribution {
        title: text(data.get("title").unwrap_or(&json["title"])),
        author: text(&json["nickname"]),
        handle: text(&json["publicHandle"]),
        sections: sections.map(|key| text(&data[key])),
        difficulty: text(&data["difficulty"]),
        tags: list("topics").map(|topic| text(&topic["labelMap"])).collect(),
        cases: list("testCases").enumerate().map(case).collect::<Result<_>>()?,
        language: text(&data["solutionLanguage"]),
        solution: text(&data["solution"]),
        stub: text(&data["stubGenerator"]),
    };
    Ok(Some(contribution.into_foreign()))
}

fn case((index, case): (usize, &Value)) -> Result<Case<'_>> {
    let side = |key| {
        let missing = || format!("case {} of `testCases` has no text as its `{key}`", index + 1);
        case[key].as_str().ok_or_else(|| Error::new(missing()))
    };
    let is_hidden = case["isValidator"] == true && case["isTest"] != true;
    Ok(Case {
        name: text(&case["title"]),
        kind: if is_hidden { CaseKind::Hidden } else { CaseKind::Test },
        input: side("testIn")?.into(),
        output: side("testOut")?.into(),
    })
}

/// A string; or of its translations the English one, `2`.
fn text(value: &Value) -> &str {
    let translation = value.as_object().and_then(|all| all.get("2").or(all.values().next()));
    translation.unwrap_or(value).as_str().unwrap_or_default()
}
