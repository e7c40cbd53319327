//! Copies programs into the package.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::draft::{Draft, Version};
use super::wrapper::{C, CPP};
use crate::disk::write_new;
use crate::language::Languages;
use crate::model::{
    ACCEPTED, ACCEPTED_OR_SLOW, Label, PARTIALLY_ACCEPTED, Problem, Result, Solution,
};
use crate::source::{Files, Role, Sources};
use crate::text::{decode, extension, file_name, is_header};

pub fn write_submissions(draft: &mut Draft) -> Result<()> {
    let Draft { problem, version, folder, ref mut notes } = *draft;
    let (into, mut files) = (folder.join("submissions"), Files::new());
    for solution in problem.references.iter().chain(&problem.solutions) {
        let Solution { path, name, label: Ok(label), links_out } = solution else { continue };
        let unfit = not_in_legacy(problem, label).filter(|_| version == Version::Legacy);
        if *links_out {
            notes.push(format!("{name} is left out, as it links out of the problem"));
        } else if !path.starts_with(&problem.folder) {
            notes.push(format!("solutions/{} is left out, as it needs its crate", file_name(path)));
        } else if let Some(why) = unfit {
            notes.push(format!("{name} is left out, as {why}"));
        } else {
            let mut folder = PathBuf::from(label.folder);
            folder.extend(path.file_name().filter(|_| path.is_dir()));
            files.extend(read(path)?.into_iter().map(|(name, file)| (folder.join(name), file)));
        }
    }
    write_files(&files, &into)?;
    if !into.join("accepted").exists() {
        notes.push("there is no accepted submission; Kattis wants one".into());
    }
    if version == Version::Legacy {
        return Ok(());
    }
    // Our labels allow more than this version's do.
    let if_used = |label: Label, permitted: &[&str]| {
        into.join(label.folder).exists().then(|| json!({ "permitted": permitted }))
    };
    let labels = json!({
        "time_limit_exceeded": { "permitted": ["AC", "WA", "TLE"] },
        "accepted_or_slow": if_used(ACCEPTED_OR_SLOW, &["AC", "TLE"]),
        "partially_accepted": if_used(PARTIALLY_ACCEPTED, &["AC", "WA", "TLE", "RTE"]),
        "run_time_error": { "permitted": ["AC", "WA", "TLE", "RTE"] },
    });
    write_yaml(&into.join("submissions.yaml"), &labels)
}

/// Why a label would promise something else in a legacy package, or nothing.
fn not_in_legacy(problem: &Problem, label: &Label) -> Option<&'static str> {
    let is_partial = *label == PARTIALLY_ACCEPTED;
    match problem.max_points() {
        _ if *label == ACCEPTED => None,
        Some(_) => (!is_partial).then_some(
            "one group is enough to be accepted there; if it gets points, move it to partially_accepted/",
        ),
        None => (is_partial || ["accepted_or_slow", "brute_force", "rejected"].contains(&label.folder))
            .then_some("a legacy package without points has no such label"),
    }
}

pub fn write_files(files: &Files, into: &Path) -> Result<()> {
    let languages = Languages::load()?;
    files.iter().try_for_each(|(name, content)| {
        // Any other file may be data that the program reads byte for byte.
        let is_script = ["build", "run"].contains(&&*file_name(name));
        let is_source = is_script || is_header(name) || languages.for_file(name).is_some();
        write_new(&into.join(name), &if is_source { decode(content) } else { content.into() })
    })
}

/// Kattis tells a program's language by its files, so only C and C++ bring the headers beside them.
pub fn read(program: &Path) -> Result<Files> {
    let has_headers = [C, CPP].concat().contains(&&*extension(program));
    let role = if has_headers { Role::Setter } else { Role::Candidate };
    Ok(Sources::read(program, role, &[])?.files)
}

/// A key on each line, with its value as JSON, which is YAML too.
pub fn write_yaml(file: &Path, map: &Value) -> Result<()> {
    let entries = map.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
    let lines = entries.map(|(key, value)| format!("{key}: {value}\n"));
    write_new(file, lines.collect::<String>().as_bytes())
}
