//! `problem.yaml`: what kind of problem it is, its limits and its credit.

use std::time::Duration;

use serde_json::Value;

use super::domjudge;
use super::yaml::Yaml;
use crate::formats::foreign::{ForeignProblem, Timing, one_line, refuse};
use crate::formats::language_codes::ids_of;
use crate::formats::tree::Tree;
use crate::language::Languages;
use crate::model::{KATTIS_VALIDATION_TIME, Limits, MIB, Result, ValidationLimits};

const HOUR: f64 = 3600.0;
/// The spec's typical default.
const MEMORY_MIB: f64 = 2048.0;
const LONGEST_CONSTANT: usize = 256;
const DECISIVE_KEYS: &str =
    "problem_format_version type limits validation validator_flags constants languages";
const OTHER_KEYS: &str = "name uuid version author credits source source_url license rights_owner \
    embargo_until keywords allow_file_writing grading scoring";
const DECISIVE_LIMITS: &str = "time_limit time_multiplier time_multipliers time_resolution memory output \
    validation_time validation_memory";
const OTHER_LIMITS: &str = "time_safety_margin code compilation_time compilation_memory \
    validation_output validation_passes";

pub struct Metadata {
    pub yaml: Yaml,
    pub legacy: bool,
    /// Whether it is of 2023-07, which problemtools scores as it does a legacy package.
    pub is_draft: bool,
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
        let (legacy, is_draft) = match &*yaml.text(key).unwrap_or("legacy").to_lowercase() {
            "legacy" | "legacy-icpc" => (true, false),
            "2023-07" | "2023-07-draft" => (false, true),
            "2025-09" | "2025-09-draft" => (false, false),
            _ => return Err(yaml.error(key, "is unknown").help("judge reads legacy and 2025-09")),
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
        let kinds = kinds(&yaml)?;
        let [custom, interactive, scoring, has_scores] =
            ["custom", "interactive", "scoring", "score"].map(|kind| kinds.contains(&kind.into()));
        if has_scores && !scoring {
            let error = yaml.error("validation", "has `score`, but the problem gives no points");
            return Err(error.help("add `type: scoring`"));
        }
        Ok(Self { yaml, legacy, is_draft, interactive, scoring, has_scores, custom })
    }

    pub fn title(&self) -> Option<String> {
        let name = self.yaml.get("name")?;
        let translated = name.as_object().and_then(|all| all.get("en").or(all.values().next()));
        translated.unwrap_or(name).as_str().map(String::from)
    }

    /// Tags, credit, and notes on the keys that have no effect here.
    pub fn describe(&self, foreign: &mut ForeignProblem) -> Result<()> {
        let yaml = &self.yaml;
        foreign.problem.tags = yaml.words("keywords")?;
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
        ignored.extend(yaml.get("limits/code").map(|_| "limits/code".into()));
        foreign.note_all("no effect here, in problem.yaml", &ignored);
        Ok(())
    }

    /// Sets the languages that a candidate may be in, as far as they are known here.
    pub fn allow_languages(&self, foreign: &mut ForeignProblem) -> Result<()> {
        let codes = self.yaml.words("languages")?.join(" ").to_lowercase();
        if codes.is_empty() || codes == "all" {
            return Ok(());
        }
        let (known, mut unknown) = (Languages::load()?, Vec::new());
        let allowed = &mut foreign.problem.languages;
        for id in codes.split_whitespace().flat_map(ids_of) {
            if known.by_id(id).is_none() {
                unknown.push(id);
            } else if !allowed.iter().any(|earlier| earlier == id) {
                allowed.push(id.into());
            }
        }
        if allowed.is_empty() {
            let error = self.yaml.error("languages", "has no language that is known here");
            return Err(error.help("`judge doctor` lists them, and the file where you can add one"));
        }
        foreign.note_all("left out of `languages`, as they are not known here", &unknown);
        Ok(())
    }

    /// Sets the limits; or, for the time, the rule to measure it by.
    pub fn limit(&self, tree: &Tree, foreign: &mut ForeignProblem) -> Result<()> {
        let (yaml, ours) = (&self.yaml, Limits::default());
        let bytes = |mib: f64| (mib * MIB as f64) as u64;
        let seconds = match yaml.number("limits/time_limit")? {
            None => domjudge::time_limit(tree)?,
            stated => stated,
        };
        if seconds.is_some_and(|seconds| seconds > HOUR) {
            let error = yaml.error("time_limit", "is more than an hour");
            return Err(error.help("give it in seconds"));
        }
        let validation = yaml.number("limits/validation_time")?;
        let validation = validation.unwrap_or(KATTIS_VALIDATION_TIME.as_secs_f64());
        if validation > HOUR {
            foreign.note(format!("`validation_time` is cut from {validation} seconds to an hour"));
        }
        foreign.problem.validation_limits = ValidationLimits {
            time: Duration::from_secs_f64(validation.min(HOUR)),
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
        let uses = self.yaml.get("constants").map_or(0, |_| text.matches("{{").count());
        (uses * LONGEST_CONSTANT) as u64
    }

    /// Puts each constant's value in the place of `{{name}}` and `{{name.variant}}`.
    pub fn with_constants(&self, text: String) -> String {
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
        let constant = self.yaml.typed["constants"].get(name)?;
        match constant.get(variant).or((variant == "value").then_some(constant))? {
            Value::String(text) => Some(text.clone()),
            other => (other.is_number() || other.is_boolean()).then(|| other.to_string()),
        }
    }
}

/// The words of `type` and of `validation`, in lower case.
fn kinds(yaml: &Yaml) -> Result<Vec<String>> {
    let mut kinds = Vec::new();
    for key in ["type", "validation"] {
        for word in yaml.words(key)? {
            let refused = |what: &str| Err(yaml.locate(key, refuse(what)));
            match word.to_lowercase().as_str() {
                kind @ ("pass-fail" | "default" | "custom" | "interactive" | "scoring"
                | "score") => kinds.push(kind.into()),
                "multi-pass" => return refused("it is multi-pass"),
                "submit-answer" => return refused("it takes answers, not programs"),
                _ => return refused(&format!("`{word}` is an unknown kind of problem")),
            }
        }
    }
    Ok(kinds)
}

/// The names in a string, a map with a `name`, or a list of either.
fn names(value: &Value) -> String {
    match value {
        Value::Array(items) => items.iter().map(names).collect::<Vec<_>>().join(", "),
        _ => value.get("name").unwrap_or(value).as_str().unwrap_or_default().into(),
    }
}
