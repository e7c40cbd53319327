//! What is particular to version 2025-09: the keys of `problem.yaml`, and the folders of `data/`.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::{Value, json};

use super::data::{Entry, group_folders, select};
use super::programs::write_yaml;
use crate::disk::copy_new;
use crate::formats::language_codes::code_of;
use crate::model::{Error, Group, Problem, Result, Scoring};
use crate::text;

/// Completes what both versions have in `problem.yaml`.
pub fn add_metadata(problem: &Problem, metadata: &mut Value) {
    let seconds = problem.limits.time.as_secs_f64();
    metadata["problem_format_version"] = json!("2025-09");
    metadata["type"] = match (problem.max_points().is_none(), problem.interactor.is_some()) {
        (true, false) => json!("pass-fail"),
        (true, true) => json!("interactive"),
        (false, false) => json!("scoring"),
        (false, true) => json!(["scoring", "interactive"]),
    };
    metadata["keywords"] = json!(problem.tags);
    let codes: BTreeSet<_> = problem.languages.iter().map(|id| code_of(id)).collect();
    metadata["languages"] = json!((!codes.is_empty()).then_some(codes));
    metadata["allow_file_writing"] = json!(true);
    metadata["limits"]["time_limit"] = json!(seconds);
    metadata["limits"]["time_resolution"] =
        json!(if seconds.fract() == 0.0 { 1.0 } else { seconds });
}

/// A case is written into every group that it belongs to.
pub fn write_data(problem: &Problem, entries: &[Entry], data: &Path) -> Result<()> {
    let write = |folder: &str, settings, holds: &dyn Fn(&Entry) -> bool| {
        write_folder(&data.join(folder), settings, &select(entries, holds))
    };
    write("sample", json!({}), &|it| it.is_sample())?;
    for entry in entries.iter().filter(|entry| entry.is_sample() && !problem.is_interactive()) {
        let Some(shown) = &entry.case.shown_output else { continue };
        for ending in ["ans.statement", "ans.download"] {
            copy_new(&entry.file(&data.join("sample"), ending), text::open(shown)?)?;
        }
    }
    let Some(max_points) = problem.max_points() else {
        return write("secret", json!({}), &|it| !it.is_sample());
    };
    let (groups, (names, rest)) = (&problem.groups, group_folders(&problem.groups));
    for (place, group) in groups.iter().enumerate() {
        let (mut settings, needs) = (settings(problem, group)?, group.all_needs(groups));
        // Kattis lets a group depend only on earlier ones that pass or fail as a whole.
        let earlier = |name: &&str| {
            let needed = groups[..place].iter().position(|it| it.name == *name)?;
            (groups[needed].scoring != Scoring::Each).then(|| format!("secret/{}", names[needed]))
        };
        let mut held = vec![group.name.as_str()];
        match needs.iter().map(earlier).collect::<Option<Vec<_>>>() {
            Some(folders) => {
                settings["require_pass"] = json!(Some(folders).filter(|it| !it.is_empty()))
            }
            None if settings["score_aggregation"] == "pass-fail" => held.extend(needs),
            None => {
                let what = "needs a group that is not an earlier one with `scoring = \"all\"`";
                return Err(refuse(group, what).help("reorder the groups, or remove `needs`"));
            }
        }
        let is_held = |entry: &Entry| held.iter().any(|name| entry.is_in(name));
        write(&format!("secret/{}", names[place]), settings, &is_held)?;
    }
    let worthless = settings(problem, &Group::default())?;
    write(&format!("secret/{rest}"), worthless, &|entry| entry.is_secret_of_no_group())?;
    write_yaml(&data.join("secret/test_group.yaml"), &json!({ "max_score": max_points as u64 }))
}

fn settings(problem: &Problem, group: &Group) -> Result<Value> {
    if group.points.fract() != 0.0 {
        let error = refuse(group, "has points that are no whole number");
        return Err(error.help("multiply all points until they are whole"));
    }
    let is_needed = problem.groups.iter().any(|it| it.needs.contains(&group.name));
    let aggregation = match group.scoring {
        Scoring::Each => "sum",
        // Only `min` lets a checker give a score.
        Scoring::All if problem.helpers().next().is_some() && !is_needed => "min",
        Scoring::All | Scoring::PassFail => "pass-fail",
    };
    Ok(json!({ "max_score": group.points as u64, "score_aggregation": aggregation }))
}

/// Writes nothing if there is no case. The first one's arguments are the folder's.
fn write_folder(folder: &Path, settings: Value, entries: &[&Entry]) -> Result<()> {
    let Some(first) = entries.first() else { return Ok(()) };
    let has_input_arguments =
        entries.iter().flat_map(|it| it.input_arguments.values()).any(|it| !it.is_empty());
    let add_arguments = |entry: &Entry, mut settings: Value| {
        settings["output_validator_args"] = json!(entry.output_arguments);
        settings["input_validator_args"] =
            json!(has_input_arguments.then_some(&entry.input_arguments));
        settings
    };
    for entry in entries {
        entry.write(folder)?;
        if !entry.has_arguments_of(first) {
            write_yaml(&entry.file(folder, "yaml"), &add_arguments(entry, json!({})))?;
        }
    }
    write_yaml(&folder.join("test_group.yaml"), &add_arguments(first, settings))
}

fn refuse(Group { name, .. }: &Group, what: &str) -> Error {
    Error::new(format!(
        "no Kattis package would score as this problem does: the group `{name}` {what}"
    ))
}
