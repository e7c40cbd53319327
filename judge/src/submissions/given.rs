//! The one program at a path that the user gave.

use std::path::{Path, PathBuf};
use std::slice;

use super::choice::choose;
use super::programs::{Kind, Programs};
use crate::disk::spelled_out;
use crate::language::Languages;
use crate::model::{AtPath, Error, Problem, Reason, Result};
use crate::problem::{Matcher, ProblemSet};
use crate::source::cargo::Target;
use crate::source::{Candidate, Files, Role, Sources};
use crate::text::{file_name, folder_of, list_names};

/// Reads its files, less the `secrets`. It stays a path only if it is a file in no known language.
/// `problem` chooses among several programs in a folder.
pub fn read_program(
    path: &Path,
    role: Role,
    secrets: &[PathBuf],
    problem: &Problem,
    languages: &Languages,
) -> Result<Candidate> {
    let metadata = path.metadata().at_path("read", path)?;
    if let Some(target) = Target::at(path) {
        return Ok(Candidate::Package(target));
    }
    if !metadata.is_dir() && !metadata.is_file() {
        return Err(Error::new(format!("{} is neither a file nor a folder", path.display())));
    }
    if metadata.is_file() && languages.for_file(path).is_none() {
        return Ok(Candidate::Path(path.into()));
    }
    let mut sources = Sources::read(path, role, secrets)?;
    let has = |script| sources.files.contains_key(Path::new(script));
    if metadata.is_dir() && role == Role::Setter && (has("build") || has("run")) {
        sources.main = "run".into();
    } else if metadata.is_dir() {
        sources.main = main_file(sources.files.clone(), path, role, problem, languages)?;
        if let Some(target) = Target::at(&path.join(&sources.main)) {
            return Ok(Candidate::Package(target));
        }
    }
    Ok(Candidate::Sources(sources))
}

/// The one program of a folder, as `grade` would choose it.
fn main_file(
    files: Files,
    folder: &Path,
    role: Role,
    problem: &Problem,
    languages: &Languages,
) -> Result<PathBuf> {
    let no_set = ProblemSet::default();
    // The rule `folder` goes by the name of this one too.
    let own = Matcher { set: &no_set, chosen: slice::from_ref(problem) }
        .in_name(&file_name(&spelled_out(folder)?))?;
    let top = Path::new(own.map_or("", |named| named.slug));
    let files: Files = files.into_iter().map(|(name, content)| (top.join(name), content)).collect();
    let among = |set: &ProblemSet| {
        let matcher = Matcher { set, chosen: slice::from_ref(problem) };
        let mut programs = Programs::find(&files, matcher, languages).all;
        programs.retain(|program| program.kind != Kind::Unknown);
        let choice = choose(&programs, Some(&problem.slug), matcher);
        let chosen = choice.chosen.iter().filter(|chosen| !chosen.is_outranked);
        let tied =
            choice.left.iter().filter(|(_, reason)| matches!(reason, Reason::SeveralPrograms(_)));
        let mains = chosen.map(|chosen| chosen.entry.main()).chain(tied.map(|(main, _)| *main));
        mains.flat_map(|main| main.strip_prefix(top)).map(PathBuf::from).collect::<Vec<_>>()
    };
    // A file that is named after another problem of the set is taken only if there is nothing else.
    let set = (role == Role::Candidate).then(|| ProblemSet::open(folder_of(&problem.folder)).ok());
    let mut tries = set.iter().flatten().chain([&no_set]).map(among);
    let mut mains = tries.find(|mains| !mains.is_empty()).unwrap_or_default();
    let shown = folder.display();
    if mains.len() > 1 {
        let names = list_names(mains.iter().map(|main| main.to_string_lossy()));
        return Err(Error::new(format!("{shown} holds more than one program: {names}"))
            .help("give one of the files, or name only the main one after the problem"));
    }
    mains.pop().ok_or_else(|| {
        Error::new(format!("{shown} holds no source file in a known language"))
            .help("`judge doctor` lists the languages")
    })
}
