//! A package's output validator and labelled submissions.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::metadata::Metadata;
use super::yaml::Yaml;
use crate::formats::foreign::{ForeignProblem, TIME_LIMIT_ADVICE, refuse};
use crate::formats::tree::{Tree, list_paths};
use crate::model::{Error, LABELS, Result};
use crate::text::extension;

const RULES_FILE: &str = "submissions/submissions.yaml";

/// Copies the checker or the interactor, if the package has one, and gives its path.
pub fn output_validator(
    tree: &Tree,
    metadata: &Metadata,
    foreign: &mut ForeignProblem,
) -> Result<Option<PathBuf>> {
    let mut found = programs(tree, "output_validators")?;
    if !programs(tree, "output_validator")?.is_empty() {
        found = vec!["output_validator".into()];
    }
    let is_needed = metadata.custom || metadata.interactive;
    match &found[..] {
        [] if is_needed => {
            let message = format!("{} has no output validator", tree.shown("").display());
            Err(Error::new(message).help("problem.yaml asks for one; add it to the package"))
        }
        [] => Ok(None),
        // DOMjudge takes the folder's presence for a wish to use it, and Kattis does not.
        _ if metadata.legacy && !is_needed && metadata.yaml.get("validation").is_none() => {
            let message = "the package has an output validator, and does not say whether to use it";
            Err(Error::new(message)
                .help("add `validation: custom` or `validation: default` to problem.yaml"))
        }
        _ if metadata.legacy && !is_needed => Ok(None),
        [only] => copy(tree, metadata, only, foreign).map(Some),
        _ => Err(refuse(format!("it has several output validators, {}", list_paths(&found)))),
    }
}

pub fn submissions(tree: &Tree, metadata: &Metadata, foreign: &mut ForeignProblem) -> Result<()> {
    for label in LABELS {
        for program in programs(tree, &format!("submissions/{}", label.folder))? {
            copy(tree, metadata, &program, foreign)?;
        }
    }
    let is_label = |folder: &Path| LABELS.iter().any(|label| folder.ends_with(label.folder));
    let mut others = tree.entries("submissions")?;
    others.retain(|entry| tree.is_folder(entry) && !is_label(entry));
    foreign.note_all("left out, as we have no such label", &others);

    let Some(text) = tree.text(RULES_FILE)? else { return Ok(()) };
    let rules = Yaml::parse(text, &tree.shown(RULES_FILE))?;
    let timing_key =
        ["use_for_time_limit", "permitted"].into_iter().find(|key| has(&rules.root, key));
    if let Some(key) = timing_key.filter(|_| foreign.timing.is_some()) {
        let what = "changes which submissions set the time limit, and is not followed here";
        return Err(rules.error(key, what).help(TIME_LIMIT_ADVICE));
    }
    foreign.note(format!("{RULES_FILE} is left out: a submission is held to its folder's label"));
    Ok(())
}

fn has(value: &Value, key: &str) -> bool {
    value.as_object().into_iter().flatten().any(|(name, inner)| name == key || has(inner, key))
}

pub fn programs(tree: &Tree, folder: &str) -> Result<Vec<PathBuf>> {
    let is_program = |path: &PathBuf| {
        !matches!(extension(path).as_str(), "md" | "txt") && !path.ends_with("README")
    };
    Ok(tree.entries(folder)?.into_iter().filter(is_program).collect())
}

/// Adds a program's files to the foreign, and gives its path there.
pub fn copy(
    tree: &Tree,
    metadata: &Metadata,
    program: &Path,
    foreign: &mut ForeignProblem,
) -> Result<PathBuf> {
    // A build script knows its files by their names.
    let has_script = tree.has(program.join("build")) || tree.has(program.join("run"));
    let mut copy = program.to_path_buf();
    for file in tree.files(program)? {
        let content = match String::from_utf8(tree.bytes(&file)?) {
            Ok(text) => {
                tree.reserve(&file, metadata.growth(&text))?;
                metadata.with_constants(text).into_bytes()
            }
            Err(binary) => binary.into_bytes(),
        };
        let ending = our_extension(&file, &content).filter(|_| !has_script);
        let name = ending.map_or(file.clone(), |ending| file.with_added_extension(ending));
        if file == program {
            copy.clone_from(&name);
        }
        foreign.files.insert(name, content);
    }
    Ok(copy)
}

/// An extension to add, where the file's own would name another language here than at Kattis.
fn our_extension(file: &Path, content: &[u8]) -> Option<&'static str> {
    let first_line = content.split(|&byte| byte == b'\n').next().unwrap_or_default();
    let runs =
        |tool| first_line.starts_with(b"#!") && String::from_utf8_lossy(first_line).contains(tool);
    match file.extension()?.to_str()? {
        "C" => Some("cpp"),
        "py" if runs("python2") => Some("py2"),
        "pl" if !runs("perl") => Some("prolog"),
        _ => None,
    }
}
