//! A package's input validators, and the arguments that its settings give them.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::metadata::Metadata;
use super::programs::{copy, programs};
use super::yaml::Yaml;
use crate::formats::foreign::ForeignProblem;
use crate::formats::tree::Tree;
use crate::language::Languages;
use crate::model::{InputValidator, Result};
use crate::source::Files;
use crate::text::{extension, file_name, is_header};

const FOLDERS: [&str; 2] = ["input_validators", "input_format_validators"];
const LEGACY_KEY: &str = "input_validator_flags";
const KEYS: [&str; 2] = ["input_validator_args", LEGACY_KEY];

#[derive(Default)]
pub struct InputValidators {
    /// Each one's path in the package, and that of its copy.
    programs: Vec<(PathBuf, PathBuf)>,
    /// They do not run here, but settings may name them.
    scripts: Vec<PathBuf>,
}

impl InputValidators {
    pub fn read(tree: &Tree, metadata: &Metadata, foreign: &mut ForeignProblem) -> Result<Self> {
        let (mut found, languages) = (Self::default(), Languages::load()?);
        for folder in FOLDERS {
            for path in programs(tree, folder)? {
                if matches!(extension(&path).as_str(), "ctd" | "viva") {
                    found.scripts.push(path);
                    continue;
                }
                // No verdict depends on one, so the package is of use without it.
                let left_out = format!("{} is left out", path.display());
                match copy(tree, metadata, &path, foreign) {
                    Err(error) => foreign.note(format!("{left_out}: {}", error.message)),
                    // A header is only there for the programs beside it.
                    Ok(_) if is_header(&path) => {}
                    Ok(copy) if is_program(&copy, &foreign.files, &languages) => {
                        found.programs.push((path, copy))
                    }
                    Ok(_) => foreign.note(left_out + ": it is in no known language"),
                }
            }
        }
        let what = "input validators left out, as checktestdata and VIVA do not run here";
        foreign.note_all(what, &found.scripts);
        Ok(found)
    }

    /// None if these settings say nothing about arguments.
    pub fn as_set_in(
        &self,
        yaml: &Yaml,
        foreign: &mut ForeignProblem,
    ) -> Result<Option<Vec<InputValidator>>> {
        let Some(key) = KEYS.into_iter().find(|key| yaml.get(key).is_some()) else {
            return Ok(None);
        };
        let named = |at: String| {
            let name = yaml.text(&format!("{at}/name")).map(String::from);
            Some((name.filter(|_| key == LEGACY_KEY)?, format!("{at}/flags")))
        };
        let listed = (0..).map_while(|index| named(format!("{key}/{index}")));
        let mut places: Vec<_> = named(key.into()).into_iter().chain(listed).collect();
        if places.is_empty() {
            let Some(map) = yaml.get(key).and_then(Value::as_object) else {
                let args = yaml.words(key)?;
                return Ok(Some(self.with(|_| args.clone())));
            };
            places.extend(map.keys().map(|name| (name.clone(), format!("{key}/{name}"))));
        }
        let by_name = places.into_iter().map(|(name, place)| Ok((name, yaml.words(&place)?)));
        let by_name = by_name.collect::<Result<Vec<_>>>()?;
        for (name, _) in &by_name {
            let mut paths = self.programs.iter().map(|(path, _)| path).chain(&self.scripts);
            let note = format!("`{key}` names `{name}`, which is no input validator");
            if !paths.any(|path| is_named(path, name)) && !foreign.notes.contains(&note) {
                foreign.note(note);
            }
        }
        Ok(Some(self.with(|path| {
            let own = by_name.iter().find(|(name, _)| is_named(path, name));
            own.map(|(_, args)| args.clone()).unwrap_or_default()
        })))
    }

    /// `args` gives the arguments of the program at a path.
    pub fn with(&self, args: impl Fn(&Path) -> Vec<String>) -> Vec<InputValidator> {
        let one = |(path, copy): &(PathBuf, PathBuf)| InputValidator {
            program: copy.clone(),
            args: args(path),
            follows_kattis: true,
        };
        self.programs.iter().map(one).collect()
    }
}

/// A folder, a script, or a source in some language.
fn is_program(copy: &Path, files: &Files, languages: &Languages) -> bool {
    files.get(copy).is_none_or(|it| it.starts_with(b"#!")) || languages.for_file(copy).is_some()
}

/// The format leaves a file's extension out of its name, and packages do not always.
fn is_named(program: &Path, name: &str) -> bool {
    file_name(program) == name || program.file_stem().is_some_and(|stem| stem == name)
}
