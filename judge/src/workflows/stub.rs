//! Starter code for a problem.

use crate::evaluate::{description, undescribed};
use crate::input_spec::{Answers, StubLanguage};
use crate::model::{Error, Problem, Result};
use crate::text::preview;

/// How many cases, and how much of each, tell whether every instance has an answer of its own.
const SAMPLED_CASES: usize = 10;
const SAMPLED_BYTES: usize = 64 << 10;

pub fn stub(problem: &Problem, language: StubLanguage) -> Result<String> {
    if problem.is_interactive() {
        return for_dialogue(language);
    }
    let description =
        description(problem)?.ok_or_else(|| undescribed(problem, "there is no starter code"))?;
    let mut counts = Vec::new();
    for case in problem.cases.iter().take(SAMPLED_CASES) {
        let (input, output) =
            (preview(&case.input, SAMPLED_BYTES)?, preview(&case.output, SAMPLED_BYTES)?);
        let instances = description.instances(&input.text);
        // Instances that run to an end cannot be counted from the start of an input.
        if !output.truncated && (instances.is_some() || !input.truncated) {
            counts.push((instances, output.text.lines().count()));
        }
    }
    let is_line_each = counts.iter().all(|&(instances, lines)| instances == Some(lines));
    let has_several = counts.iter().any(|&(_, lines)| lines > 1);
    let answers = if is_line_each && has_several { Answers::EachInstance } else { Answers::Once };
    Ok(description.stub(language, answers, problem.files.output.as_deref()))
}

fn for_dialogue(language: StubLanguage) -> Result<String> {
    let stubs = include_str!("dialogue_stubs.toml").parse::<toml::Table>().unwrap_or_default();
    let name = language.name();
    let source = stubs.get(name).and_then(toml::Value::as_str).map(String::from);
    source.ok_or_else(|| Error::new(format!("there is no starter code for a dialogue in {name}")))
}
