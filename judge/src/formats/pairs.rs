//! A folder of `NAME.in` with `NAME.out` or `NAME.ans`, as oj and editor plug-ins save them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::foreign::ForeignProblem;
use super::tree::Tree;
use crate::model::{CaseKind, Data, Error, Result};
use crate::text::extension;

/// Folders that are named for what they hold, and not for their problem.
const GENERAL_NAMES: [&str; 6] = ["test", "tests", "testcases", "sample", "samples", "cases"];

pub fn is_general_name(name: &str) -> bool {
    GENERAL_NAMES.contains(&name.to_lowercase().as_str())
}

/// `None` if neither the folder nor a `test/` in it has an input.
pub fn read(tree: &Tree, name: &str) -> Result<Option<ForeignProblem>> {
    let mut files = tree.entries("")?;
    for folder in files.clone().iter().filter(|entry| is_general_name(&entry.to_string_lossy())) {
        files.extend(tree.entries(folder)?);
    }
    let by_name: BTreeMap<_, _> =
        files.iter().map(|file| ((file.with_extension(""), extension(file)), file)).collect();
    let mut inputs: Vec<_> = files.iter().filter(|file| extension(file) == "in").collect();
    if inputs.is_empty() {
        return Ok(None);
    }
    inputs.sort_by_cached_key(|file| natural_order(file));

    let parent = tree.top().parent().and_then(Path::file_name).filter(|_| is_general_name(name));
    let mut foreign =
        ForeignProblem::new("in-out", &parent.map_or(name.into(), |it| it.to_string_lossy()));
    for input in inputs {
        // Where both exist, an editor has saved the answer as `.ans` and its last run as `.out`.
        let beside = |ending: &str| by_name.get(&(input.with_extension(""), ending.into()));
        let output = beside("ans").or_else(|| beside("out")).ok_or_else(|| {
            Error::new(format!("{} has no expected output", tree.shown(input).display()))
                .help(format!("add {}, or remove the input", input.with_extension("out").display()))
        })?;
        let name = input.file_stem().unwrap_or_default().to_string_lossy();
        let data = |file: &PathBuf| tree.file(file).map(Data::TextFile);
        foreign.add_case(&name, CaseKind::Test, data(input)?, data(output)?);
    }
    Ok(Some(foreign))
}

/// Puts `sample-2` before `sample-10`.
fn natural_order(file: &Path) -> Vec<(usize, Vec<u8>)> {
    let name = file.as_os_str().as_encoded_bytes();
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.into()))
        .collect()
}
