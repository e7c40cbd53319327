//! What the user gave to be judged.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::choice::choose;
use super::programs::{Kind, Programs};
use crate::disk::{lies_in, spelled_out};
use crate::language::Languages;
use crate::model::{AtPath, Error, Problem, Reason, Result};
use crate::problem::{Matcher, ProblemSet};
use crate::source::cargo::{self, Target};
use crate::source::{Files, Role, Sources};
use crate::text::{file_name, folder_of, list_names, shell_quote};

#[derive(Debug, Clone)]
pub enum Candidate {
    /// A source file, an executable, a Cargo package or a folder that holds one program.
    Path(PathBuf),
    /// Never empty.
    Command(Vec<OsString>),
    /// Files held in memory.
    Sources(Sources),
    /// A Cargo package that has been told from its path already.
    Package(Target),
}

/// What a candidate is made of, and so how it is built.
pub enum ProgramFiles<'a> {
    Command(&'a [OsString]),
    /// A file in none of the known languages.
    Executable(&'a Path),
    Package(Target),
    Sources(Sources),
}

impl Candidate {
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Command(_) | Self::Sources(_) | Self::Package(_) => None,
        }
    }

    /// Reads its files, less the `secrets`. `problem` chooses among several programs in a folder.
    pub fn files(
        &self,
        role: Role,
        secrets: &[PathBuf],
        problem: &Problem,
        languages: &Languages,
    ) -> Result<ProgramFiles<'_>> {
        let path = match self {
            Self::Command(words) => return Ok(ProgramFiles::Command(words)),
            Self::Sources(sources) => return Ok(ProgramFiles::Sources(sources.clone())),
            Self::Package(target) => return Ok(ProgramFiles::Package(target.clone())),
            Self::Path(path) => path,
        };
        let metadata = path.metadata().at_path("read", path)?;
        if let Some(target) = Target::at(path) {
            return Ok(ProgramFiles::Package(target));
        }
        if !metadata.is_dir() && !metadata.is_file() {
            return Err(Error::new(format!("{} is neither a file nor a folder", path.display())));
        }
        if metadata.is_file() && languages.for_file(path).is_none() {
            return Ok(ProgramFiles::Executable(path));
        }
        let mut sources = Sources::read(path, role, secrets)?;
        let has_script =
            ["build", "run"].iter().any(|it| sources.files.contains_key(Path::new(it)));
        if metadata.is_dir() && role == Role::Setter && has_script {
            sources.main = "run".into();
        } else if metadata.is_dir() {
            sources.main = main_file(sources.files.clone(), path, role, problem, languages)?;
            if let Some(target) = Target::at(&path.join(&sources.main)) {
                return Ok(ProgramFiles::Package(target));
            }
        }
        Ok(ProgramFiles::Sources(sources))
    }

    /// The files and folders in which an edit can change it.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Path(path) => {
                let package =
                    Target::at(path).and_then(|target| cargo::copy(&target, &[], true).ok());
                package.map_or_else(|| vec![path.clone()], |(_, folders)| folders)
            }
            Self::Command(words) => {
                words.iter().map(PathBuf::from).filter(|path| path.exists()).collect()
            }
            Self::Sources(_) | Self::Package(_) => Vec::new(),
        }
    }

    /// Whether this candidate is the program at `other`, or a part of it.
    pub fn is(&self, other: &Path) -> bool {
        let Ok(other) = other.canonicalize() else { return false };
        match self {
            Self::Path(path)
            | Self::Sources(Sources { origin: path, .. })
            | Self::Package(Target { package: path, .. }) => lies_in(path, &other),
            Self::Command(words) => words.iter().any(|word| lies_in(word.as_ref(), &other)),
        }
    }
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
    let own = Matcher { set: &no_set, chosen: Some(problem) }
        .in_name(&file_name(&spelled_out(folder)?))?;
    let top = Path::new(own.map_or("", |named| named.slug));
    let files: Files = files.into_iter().map(|(name, content)| (top.join(name), content)).collect();
    let among = |set: &ProblemSet| {
        let matcher = Matcher { set, chosen: Some(problem) };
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

impl ProgramFiles<'_> {
    /// The name and the contents of the source that starts it, if it has one.
    pub fn main_source(&self, slug: &str) -> Option<(PathBuf, Vec<u8>)> {
        match self {
            Self::Sources(Sources { main, files, .. }) => {
                Some((main.clone(), files.get(main)?.clone()))
            }
            Self::Package(target) => {
                let main = target.main_file(slug)?;
                std::fs::read(target.package.join(&main)).ok().map(|contents| (main, contents))
            }
            Self::Command(_) | Self::Executable(_) => None,
        }
    }

    /// The same program, with other contents in one of its sources.
    pub fn with_source(&self, name: &Path, contents: Vec<u8>) -> Option<Candidate> {
        match self {
            Self::Sources(sources) => {
                let mut sources = sources.clone();
                sources.files.insert(name.into(), contents);
                Some(Candidate::Sources(sources))
            }
            Self::Package(target) => Some(Candidate::Package(Target {
                replaced: Some((name.into(), contents)),
                ..target.clone()
            })),
            Self::Command(_) | Self::Executable(_) => None,
        }
    }
}

impl std::fmt::Display for Candidate {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Path(path)
            | Self::Sources(Sources { origin: path, .. })
            | Self::Package(Target { package: path, .. }) => {
                write!(out, "{}", path.display())
            }
            Self::Command(words) => {
                let words: Vec<_> =
                    words.iter().map(|word| shell_quote(&word.to_string_lossy())).collect();
                out.write_str(&words.join(" "))
            }
        }
    }
}
