//! What is particular to the legacy version: the keys of `problem.yaml`, and the folders of `data/`,
//! whose scores the format's default grader adds up.

use std::path::Path;

use serde_json::{Value, json};

use super::data::{Entry, group_folders, numbered, select};
use super::draft::{Draft, refuse_legacy};
use super::programs::write_yaml;
use crate::model::{Group, Problem, Result, Scoring};

const SETTINGS: &str = "testdata.yaml";

/// Whether the output validator gives each case's score. Its first argument is then the case's worth.
pub fn has_scores(problem: &Problem) -> bool {
    let has_checker = problem.cases.iter().any(|it| problem.comparison_for(it).checker().is_some());
    problem.max_points().is_some() && (has_checker || problem.interactor.is_some())
}

/// Completes what both versions have in `problem.yaml`. The output validator must have been written.
pub fn add_metadata(draft: &Draft, metadata: &mut Value) {
    let problem = draft.problem;
    let is_custom = draft.folder.join("output_validators").exists();
    let interactive = if problem.interactor.is_some() { " interactive" } else { "" };
    let score = if has_scores(problem) { " score" } else { "" };
    metadata["validation"] =
        json!(if is_custom { format!("custom{interactive}{score}") } else { "default".into() });
    let keywords = problem.tags.iter().map(|tag| tag.replace(char::is_whitespace, "-"));
    metadata["keywords"] = json!(Vec::from_iter(keywords).join(" "));
    if problem.max_points().is_some() {
        metadata["type"] = json!("scoring");
        metadata["grading"] = json!({ "show_test_data_groups": true });
    }
}

/// A case is written into every group that it belongs to.
pub fn write_data(problem: &Problem, entries: &[Entry], data: &Path) -> Result<()> {
    let samples = select(entries, |it| it.is_sample());
    let Some(max_points) = problem.max_points() else {
        write_folder(&data.join("sample"), json!({}), None, &samples)?;
        return write_unscored(&data.join("secret"), &select(entries, |it| !it.is_sample()));
    };
    let write = |folder: &str, group: &Group, own: &[&Entry]| {
        let (settings, worth) = scoring(group, own.len());
        write_folder(&data.join(folder), settings, has_scores(problem).then_some(worth), own)
    };
    let ((names, rest), worthless) = (group_folders(&problem.groups), Group::default());
    write("sample", &worthless, &samples)?;
    for (group, name) in problem.groups.iter().zip(names) {
        write(&format!("secret/{name}"), group, &cases_of(problem, group, entries)?)?;
    }
    let others = select(entries, |entry| entry.is_secret_of_no_group());
    write(&format!("secret/{rest}"), &worthless, &others)?;
    // A submission that is not accepted has no score, so one group must be enough to accept it.
    let whole = |flags| json!({ "on_reject": "continue", "grader_flags": flags, "range": format!("0 {max_points}") });
    write_yaml(&data.join("secret").join(SETTINGS), &whole("sum accept_if_any_accepted"))?;
    let top = whole(if samples.is_empty() { "sum" } else { "ignore_sample" });
    write_yaml(&data.join(SETTINGS), &top)
}

/// The settings of a group with `count` cases, and what each case is worth.
fn scoring(group: &Group, count: usize) -> (Value, f64) {
    let (on_reject, flags, worth) = match group.scoring {
        Scoring::All | Scoring::PassFail => ("break", "min", group.points),
        Scoring::Each => ("continue", "sum accept_if_any_accepted", group.points / count as f64),
    };
    let range = format!("0 {}", group.points);
    let settings = json!({ "on_reject": on_reject, "grader_flags": flags, "accept_score": worth, "range": range });
    (settings, worth)
}

/// No group can depend on another here, so it takes in the cases of those that it needs.
fn cases_of<'a>(
    problem: &Problem,
    group: &Group,
    entries: &'a [Entry],
) -> Result<Vec<&'a Entry<'a>>> {
    let (name, needs) = (&group.name, group.all_needs(&problem.groups));
    let own = select(entries, |it| it.is_in(name) || needs.iter().any(|name| it.is_in(name)));
    let why = match group.scoring {
        Scoring::Each if !needs.is_empty() => "has both `needs` and `scoring = \"each\"`",
        // A needed case would lower the score, where it only has to pass.
        _ if has_scores(problem) && !own.iter().all(|it| it.is_in(name)) => {
            "needs cases that are not its own, and a checker or an interactor may give them scores"
        }
        _ => return Ok(own),
    };
    Err(refuse_legacy(&format!("the group `{name}` {why}"), "remove its `needs`"))
}

/// Only a folder can have arguments, so the cases are split wherever theirs change.
fn write_unscored(secret: &Path, entries: &[&Entry]) -> Result<()> {
    let parts: Vec<_> = entries.chunk_by(|a, b| a.has_arguments_of(b)).collect();
    parts.iter().enumerate().try_for_each(|(index, part)| {
        let own = secret.join(numbered(index, parts.len(), "part"));
        write_folder(if parts.len() == 1 { secret } else { &own }, json!({}), None, part)
    })
}

/// Writes nothing if there is no case.
fn write_folder(
    folder: &Path,
    mut settings: Value,
    worth: Option<f64>,
    entries: &[&Entry],
) -> Result<()> {
    let Some(first) = entries.first() else { return Ok(()) };
    let name = &first.case.name;
    if let Some(other) = entries.iter().find(|it| !it.has_arguments_of(first)) {
        let both = format!("`{name}` and `{}`", other.case.name);
        let why = both + " would share a folder, but differ in their comparison or arguments";
        return Err(refuse_legacy(&why, "make them alike in all tests, and within each group"));
    }
    // The format has a map for this, which problemtools cannot read.
    let mut lists = first.input_arguments.values();
    let shared = lists.next().cloned().unwrap_or_default();
    if lists.any(|it| *it != shared) {
        let why = format!("the input validators of `{name}` differ in their arguments");
        return Err(refuse_legacy(&why, "give them the same `args`"));
    }
    let output = worth.iter().map(f64::to_string).chain(first.output_arguments.clone()).collect();
    for (key, words) in [("input_validator_flags", shared), ("output_validator_flags", output)] {
        let is_split = |word: &&String| word.is_empty() || word.contains(char::is_whitespace);
        if let Some(word) = words.iter().find(is_split) {
            let why = format!("the argument {word:?} for `{name}` would be split at spaces");
            return Err(refuse_legacy(&why, "make each of the `args` one word"));
        }
        settings[key] = json!(Some(words.join(" ")).filter(|it| !it.is_empty()));
    }
    entries.iter().try_for_each(|entry| entry.write(folder))?;
    write_yaml(&folder.join(SETTINGS), &settings)
}
