//! `problem.yaml`: what kind of problem it is, its limits and its credit.

use std::time::Duration;

use serde_json::Value;

use super::yaml::{Yaml, scalar};
use crate::formats::foreign::{ForeignProblem, Timing, one_line, refuse};
use crate::formats::tree::Tree;
use crate::model::{Error, KATTIS_VALIDATION_TIME, Limits, MIB, Result, ValidationLimits};
use crate::text::list_names;

/// The spec's typical default.
const HOUR: f64 = 3600.0;
const MEMORY_MIB: f64 = 2048.0;
const LONGEST_CONSTANT: usize = 256;
const DECISIVE_KEYS: &str =
    "problem_format_version type limits validation validator_flags constants";
const OTHER_KEYS: &str = "name uuid version author credits source source_url license rights_owner \
    embargo_until keywords languages allow_file_writing grading scoring";
const DECISIVE_LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution memory output \
    validation_time validation_memory";
const OTHER_LIMITS: &str = "time_safety_margin code compilation_time compilation_memory \
    validation_output validation_passes";

pub struct Metadata {
    pub yaml: Yaml,
    pub legacy: bool,
    pub interactive: bool,
    pub scoring: bool,
    /// Whether a legacy package says that its output validator gives scores.
    pub has_scores: bool,
    /// Whether a legacy package asks for its own output validator.
    pub custom: bool,
}

impl Metadata {
    pub fn read(tree: &Tree) -> Result<Self> {
        let text = tree.text("problem.yaml")?.unwrap_or_default();
        let yaml = Yaml::parse(text, &tree.shown("problem.yaml"))?;
        let key = "problem_format_version";
        let legacy = match yaml.get(key).and_then(scalar).map(|it| it.to_lowercase()).as_deref() {
            None | Some("legacy" | "legacy-icpc") => true,
            Some("2025-09" | "2025-09-draft" | "2023-07" | "2023-07-draft") => false,
            Some(_) => {
                return Err(yaml.error(key, "is unknown").help("judge reads legacy and 2025-09"));
            }
        };
        if yaml.get("limits").is_some_and(|limits| !limits.is_object()) {
            return Err(yaml.error("limits", "must be a map").help("indent its keys below it"));
        }
        // Long ones could blow a small file up.
        let constants = yaml.get("constants").and_then(Value::as_object).into_iter().flatten();
        if constants.into_iter().any(|(_, value)| value.to_string().len() > LONGEST_CONSTANT) {
            let what = format!("holds a value of more than {LONGEST_CONSTANT} bytes");
            return Err(yaml.error("constants", &what));
        }
        let mut kind = Self {
            yaml,
            legacy,
            interactive: false,
            scoring: false,
            has_scores: false,
            custom: false,
        };
        for key in ["type", "validation"] {
            for word in kind.yaml.words(key)?.unwrap_or_default() {
                let refused = |what: &str| Err(kind.yaml.locate(key, refuse(what)));
                match word.to_lowercase().as_str() {
                    "pass-fail" | "default" => {}
                    "custom" => kind.custom = true,
                    "interactive" => kind.interactive = true,
                    "scoring" => kind.scoring = true,
                    "score" => kind.has_scores = true,
                    "multi-pass" => return refused("it is multi-pass"),
                    "submit-answer" => return refused("it takes answers, not programs"),
                    _ => return refused(&format!("`{word}` is an unknown kind of problem")),
                }
            }
        }
        if kind.has_scores && !kind.scoring {
            return Err(kind
                .yaml
                .error("validation", "has `score`, but the problem gives no points")
                .help("add `type: scoring`"));
        }
        Ok(kind)
    }

    pub fn title(&self) -> Option<String> {
        let name = self.yaml.get("name")?;
        scalar(name).or_else(|| scalar(name.get("en").or(name.as_object()?.values().next())?))
    }

    /// Tags, credit, and notes on the keys that have no effect here.
    pub fn describe(&self, foreign: &mut ForeignProblem) -> Result<()> {
        let yaml = &self.yaml;
        foreign.problem.tags = yaml.words("keywords")?.unwrap_or_default();
        let named = |key| yaml.get(key).map(names).filter(|names| !names.is_empty());
        let authors = named("author").or(named("credits/authors")).or(named("credits"));
        let credit = [
            named("source"),
            authors.map(|authors| format!("by {authors}")),
            named("source_url").or(named("source/url")),
            named("rights_owner").map(|owner| format!("rights: {owner}")),
            named("license").map(|license| format!("license: {license}")),
        ];
        let credit: Vec<_> = credit.iter().flatten().map(|part| one_line(part)).collect();
        foreign.problem.source = (!credit.is_empty()).then(|| credit.join("; "));

        let mut ignored = yaml.unknown(&yaml.root, DECISIVE_KEYS, OTHER_KEYS)?;
        ignored.extend(yaml.unknown(&yaml.root["limits"], DECISIVE_LIMITS, OTHER_LIMITS)?);
        let restricts = |key: &&str| yaml.get(key).is_some_and(|value| value != "all");
        ignored.extend(["languages", "limits/code"].into_iter().filter(restricts).map(Into::into));
        if !ignored.is_empty() {
            foreign.note(format!("no effect here, in problem.yaml: {}", list_names(ignored)));
        }
        Ok(())
    }

    /// Sets the limits; or, for the time, the rule to measure it by.
    pub fn limit(&self, tree: &Tree, foreign: &mut ForeignProblem) -> Result<()> {
        let (yaml, ours) = (&self.yaml, Limits::default());
        let bytes = |mib: f64| (mib * MIB as f64) as u64;
        let seconds = match yaml.number("limits/time_limit")? {
            None => time_in_other_files(tree)?,
            stated => stated,
        };
        if seconds.is_some_and(|seconds| seconds > HOUR) {
            return Err(yaml
                .error("time_limit", "is more than an hour")
                .help("give it in seconds"));
        }
        let validation_seconds = yaml.number("limits/validation_time")?.map(|it| it.min(HOUR));
        foreign.problem.validation_limits = ValidationLimits {
            time: validation_seconds.map_or(KATTIS_VALIDATION_TIME, Duration::from_secs_f64),
            memory: yaml.number("limits/validation_memory")?.map_or(0, bytes),
        };
        foreign.problem.limits = Limits {
            time: seconds.map_or(ours.time, Duration::from_secs_f64),
            memory: bytes(yaml.number("limits/memory")?.unwrap_or(MEMORY_MIB)),
            output: yaml.number("limits/output")?.map_or(ours.output, bytes),
        };
        let multiplier = match self.legacy {
            true => yaml.number("limits/time_multiplier")?.unwrap_or(5.0),
            false => yaml.number("limits/time_multipliers/ac_to_time_limit")?.unwrap_or(2.0),
        };
        let resolution = yaml.number("limits/time_resolution")?.unwrap_or(1.0);
        // In legacy the accepted set the time limit; since then, all that must not be too slow do.
        let labels =
            &["accepted", "wrong_answer", "run_time_error"][..if self.legacy { 1 } else { 3 }];
        foreign.timing = seconds.is_none().then_some(Timing { labels, multiplier, resolution });
        Ok(())
    }

    /// The most bytes that `with_constants` can add.
    pub fn growth(&self, text: &str) -> u64 {
        self.yaml.get("constants").map_or(0, |_| text.matches("{{").count() * LONGEST_CONSTANT)
            as u64
    }

    /// Puts each constant's value in the place of `{{name}}` and `{{name.variant}}`.
    pub fn with_constants(&self, text: String) -> String {
        if self.yaml.get("constants").is_none() {
            return text;
        }
        let mut pieces = text.split("}}").peekable();
        let mut filled = String::new();
        while let Some(piece) = pieces.next() {
            let is_closed = pieces.peek().is_some();
            let known = |(before, name)| Some((before, self.constant(name)?));
            match piece.rsplit_once("{{").filter(|_| is_closed).and_then(known) {
                Some((before, value)) => filled.extend([before, &value]),
                None => filled.extend([piece, if is_closed { "}}" } else { "" }]),
            }
        }
        filled
    }

    pub fn constant(&self, name: &str) -> Option<String> {
        let (name, variant) = name.split_once('.').unwrap_or((name, "value"));
        let constant = self.yaml.get("constants")?.get(name)?;
        scalar(constant.get(variant).or((variant == "value").then_some(constant))?)
    }
}

/// The names in a string, a map with a `name`, or a list of either.
fn names(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(names).collect::<Vec<_>>().join(", "),
        _ => scalar(value.get("name").unwrap_or(value)).unwrap_or_default(),
    }
}

/// Where BAPCtools and DOMjudge keep a legacy package's limit.
fn time_in_other_files(tree: &Tree) -> Result<Option<f64>> {
    let setting = |text: String| {
        let mut settings = text.lines().filter_map(|line| line.split_once('='));
        settings.find(|(key, _)| key.trim() == "timelimit").map(|(_, value)| value.to_owned())
    };
    let (file, written) = match tree.text(".timelimit")? {
        Some(text) => (".timelimit", Some(text)),
        None => ("domjudge-problem.ini", tree.text("domjudge-problem.ini")?.and_then(setting)),
    };
    let read = |written: String| {
        let seconds = written.trim().trim_matches(['\'', '"']).parse().ok();
        seconds.filter(|seconds| (0.001..=3600.0).contains(seconds)).ok_or_else(|| {
            Error::new(format!("the time limit in {} is no time", tree.shown(file).display()))
                .help("write a number of seconds from 0.001 to 3600")
        })
    };
    written.map(read).transpose()
}
