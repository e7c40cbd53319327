//! The extension's JSON.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::Value;

use super::aliases::aliases;
use crate::formats::foreign::{ForeignProblem, one_line, refuse};
use crate::formats::markdown::dialogue;
use crate::model::{
    CaseKind, Comparison, Data, Error, MIB, NamedFiles, Result, TokenRules, show_bytes, show_time,
};
use crate::text::tidy;

// The extension must send both limits, so it sends 0, null or a guess for one that it cannot read.
const BELIEVABLE_MILLISECONDS: RangeInclusive<f64> = 10.0..=3.6e6;
/// Nothing tells a guess, such as the 32 of every UVa problem, from a real limit that small. Either
/// would fail a Java program before it starts.
const BELIEVABLE_MEGABYTES: RangeInclusive<f64> = 64.0..=1e6;

/// `None` if this is not the extension's JSON.
pub fn read(json: &Value) -> Result<Option<ForeignProblem>> {
    let (Some(name), Some(tests)) = (json["name"].as_str(), json["tests"].as_array()) else {
        return Ok(None);
    };
    let mut foreign = ForeignProblem::new("companion", name);
    (foreign.may_be_empty, foreign.contest) = (true, json["group"].as_str().map(one_line));
    let credit: Vec<_> =
        ["group", "url"].iter().filter_map(|key| json[key].as_str()).map(one_line).collect();
    foreign.problem.source = Some(credit.join("; ")).filter(|credit| !credit.is_empty());
    read_limits(json, &mut foreign)?;
    let samples = samples(tests, &foreign.problem.title)?;
    if json["interactive"] == true {
        keep_dialogues(&samples, &mut foreign);
    } else {
        foreign.problem.files = named_files(json, &mut foreign)?;
        keep_cases(&samples, &mut foreign);
    }
    foreign.problem.aliases = aliases(&foreign.problem, json["url"].as_str().unwrap_or_default());
    Ok(Some(foreign))
}

struct Sample {
    name: String,
    input: String,
    output: String,
}

fn samples(tests: &[Value], title: &str) -> Result<Vec<Sample>> {
    let sample = |(index, test): (usize, &Value)| {
        let name = format!("sample {}", index + 1);
        let side = |key| {
            let missing = || Error::new(format!("{name} of `{title}` has no text as its `{key}`"));
            test[key].as_str().map(tidy).ok_or_else(missing)
        };
        Ok(Sample { input: side("input")?, output: side("output")?, name })
    };
    tests.iter().enumerate().map(sample).collect()
}

fn keep_cases(samples: &[Sample], foreign: &mut ForeignProblem) {
    foreign.problem.comparison = Comparison::Tokens(TokenRules::default());
    for Sample { name, input, output } in samples {
        foreign.add_case(name, CaseKind::Test, Data::bytes(input), Data::bytes(output));
    }
    foreign.note(match samples {
        [] => "it has no samples: `judge add` adds a case, and `judge run --input` needs none",
        _ => "no checker is sent: if the statement allows an error or several answers, run with --tolerance or --checker, and --save",
    });
}

/// An interactive problem's sample is what each side said, which no interactor could take as its input.
fn keep_dialogues(samples: &[Sample], foreign: &mut ForeignProblem) {
    foreign.problem.lacks_interactor = true;
    let section = |Sample { name, input, output }: &Sample| {
        dialogue(&format!("The dialogue of {name}"), input, output)
    };
    if !samples.is_empty() {
        foreign.add_statement(&samples.iter().map(section).collect::<String>());
        foreign.note("its samples are dialogues, so `judge show` shows them, and they are not run");
    }
    foreign.note("it is interactive, and the site keeps its interactor: it cannot be judged until you write one, and add a case");
}

fn read_limits(json: &Value, foreign: &mut ForeignProblem) -> Result<()> {
    let title = foreign.problem.title.clone();
    let number = |key: &str| match &json[key] {
        Value::Null => Ok(0.0),
        sent => sent
            .as_f64()
            .ok_or_else(|| Error::new(format!("the `{key}` of `{title}` is no number"))),
    };
    let (time, memory) = (number("timeLimit")?, number("memoryLimit")?);
    let usual = foreign.problem.limits;
    match BELIEVABLE_MILLISECONDS.contains(&time) {
        true => foreign.problem.limits.time = Duration::from_millis(time.round() as u64),
        false => foreign.note(assumption("time", time, "ms", show_time(usual.time))),
    }
    match BELIEVABLE_MEGABYTES.contains(&memory) {
        true => foreign.problem.limits.memory = memory.round() as u64 * MIB,
        false => foreign.note(assumption("memory", memory, "MB", show_bytes(usual.memory))),
    }
    Ok(())
}

fn assumption(limit: &str, sent: f64, unit: &str, usual: String) -> String {
    let why = match sent {
        0.0 => format!("no {limit} limit was sent"),
        _ => format!("the {limit} limit of {sent} {unit} may be the extension's guess"),
    };
    format!("{why}, so {usual} is assumed; [limits] in problem.toml changes that")
}

fn named_files(json: &Value, foreign: &mut ForeignProblem) -> Result<NamedFiles> {
    // At such a site, solvers run the program themselves and upload its output under any name.
    if json["input"]["type"] == "regex" || json["output"]["type"] == "regex" {
        foreign
            .note("its files have no fixed names, so standard input and output take their place");
        return Ok(NamedFiles::default());
    }
    let title = &foreign.problem.title;
    let name = |side: &str| match (
        json[side]["type"].as_str(),
        json[side]["fileName"].as_str().map(str::trim),
    ) {
        (None | Some("stdin" | "stdout"), _) => Ok(None),
        (Some("file"), Some(name)) if NamedFiles::allows(name) => Ok(Some(name.into())),
        _ => Err(refuse(format!("`{title}` has its {side} in a file without a plain name"))),
    };
    Ok(NamedFiles { input: name("input")?, output: name("output")? })
}
