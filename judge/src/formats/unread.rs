//! Judging rules that lie around a folder of cases, and that no reader follows. The defaults must not
//! take their place.

use std::path::{Path, PathBuf};

use super::foreign::refuse;
use super::pairs::{is_general_name, names_a_side};
use super::tree::Tree;
use crate::disk::entries;
use crate::model::{MIB, Result};
use crate::text::{extension, file_name, file_stem, is_among, read_text};

/// Each file of settings, and whose it is.
const SETTINGS: [(&str, &str); 14] = [
    ("problem.toml", "judge"),
    ("problem.yaml", "Kattis"),
    ("problem.xml", "Polygon"),
    ("task.yaml", "CMS"),
    ("subtasks.json", "TPS"),
    ("init.yml", "DMOJ"),
    ("config.yaml", "Hydro"),
    ("config.yml", "Hydro or SIO2"),
    ("data.yml", "SYZOJ"),
    ("problem.conf", "UOJ"),
    ("domjudge-problem.ini", "DOMjudge"),
    (".timelimit", "DOMjudge"),
    ("testdata.yaml", "Kattis"),
    ("test_group.yaml", "Kattis"),
];
/// Any project may have a file of these names, so it counts only if it has one of `JUDGING_KEYS`.
const COMMON_NAMES: [&str; 2] = ["config", "data"];
const JUDGING_KEYS: &str = "time memory time_limit time_limits memory_limit subtasks cases scores \
    checker checker_type specialJudge interactor filename inputFile";
const SETTINGS_HELP: &str = "give the whole package, if it is of Kattis or Polygon or has a problem.toml; \
    or copy the cases elsewhere, to judge them by the defaults";
const CHECKERS: [&str; 6] = ["check", "checker", "chk", "spj", "scorer", "output_validator"];
const INTERACTORS: [&str; 3] = ["interactor", "interacter", "communicator"];

/// `origin` is the folder or the zip that `tree` was read from.
pub fn refuse_settings(tree: &Tree, origin: &Path) -> Result<()> {
    // A package's cases lie in a folder of its top, or anywhere below its `data/`.
    let data = origin.ancestors().filter(|folder| folder.ends_with("data"));
    let above = data.chain([origin]).filter_map(Path::parent).map(PathBuf::from);
    let folders = case_folders(tree)?.into_iter().chain(above);
    let mut files =
        folders.flat_map(|folder| SETTINGS.map(|(name, tool)| (folder.join(name), tool)));
    let Some((file, tool)) = files.find(|(file, _)| is_settings(file)) else { return Ok(()) };
    let (file, what) = (shown(tree, &file), format!("settings of {tool}, which would be ignored"));
    Err(refuse(format!("{} holds {what}", file.display())).help(SETTINGS_HELP))
}

/// A program among or beside the cases that is named as a checker is. An interactor is refused.
pub fn find_checker(tree: &Tree, origin: &Path) -> Result<Option<PathBuf>> {
    let mut folders = case_folders(tree)?;
    if origin.is_dir() && is_general_name(&file_name(origin)) {
        folders.extend(origin.parent().map(PathBuf::from));
    }
    let files = folders.iter().flat_map(|folder| entries(folder).unwrap_or_default());
    let is_text = |file: &Path| names_a_side(file) || ["txt", "md"].contains(&&*extension(file));
    let programs: Vec<_> = files.filter(|file| !is_text(file)).collect();
    let find = |names: &[&str]| {
        let is_named = |program: &&PathBuf| names.contains(&&*file_stem(program).to_lowercase());
        programs.iter().find(is_named).map(|program| shown(tree, program))
    };
    match find(&INTERACTORS) {
        Some(program) => Err(refuse(format!("{} may be its interactor", program.display()))
            .help("write a problem.toml that names it under [interactive]; or rename it")),
        None => Ok(find(&CHECKERS)),
    }
}

/// The top, and the folders in it that are named for holding cases.
fn case_folders(tree: &Tree) -> Result<Vec<PathBuf>> {
    let inner = tree.entries("")?.into_iter().filter(|entry| is_general_name(&file_name(entry)));
    Ok([PathBuf::new()].into_iter().chain(inner).map(|folder| tree.top().join(folder)).collect())
}

fn is_settings(file: &Path) -> bool {
    let has_judging_key = |text: String| {
        let mut keys = text.lines().filter_map(|line| Some(line.split_once(':')?.0));
        keys.any(|key| is_among(JUDGING_KEYS, key))
    };
    let is_telling = !COMMON_NAMES.contains(&&*file_stem(file));
    file.is_file() && (is_telling || read_text(file, MIB).map_or(true, has_judging_key))
}

fn shown(tree: &Tree, path: &Path) -> PathBuf {
    path.strip_prefix(tree.top()).map_or_else(|_| path.into(), |inside| tree.shown(inside))
}
