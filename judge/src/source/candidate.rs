//! What the user gave to be judged.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};

use super::cargo::{self, Target};
use super::files::Sources;
use crate::disk::lies_in;
use crate::text::shell_quote;

#[derive(Debug, Clone)]
pub enum Candidate {
    /// A source file, an executable, a Cargo package or a folder that holds one program.
    Path(PathBuf),
    /// Never empty.
    Command(Vec<OsString>),
    /// Files held in memory.
    Sources(Sources),
    Package(Target),
}

impl Candidate {
    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) = self { Some(path) } else { None }
    }

    /// The files and folders in which an edit can change it.
    pub fn watched_paths(&self) -> Vec<PathBuf> {
        let Some(path) = self.path() else {
            return self.words().into_iter().filter(|word| word.exists()).map(Into::into).collect();
        };
        let package = Target::at(path).and_then(|target| cargo::copy(&target, &[], true).ok());
        package.map_or_else(|| vec![path.into()], |(_, folders)| folders)
    }

    /// Whether this candidate is the program at `other`, or a part of it.
    pub fn is(&self, other: &Path) -> bool {
        let Ok(other) = other.canonicalize() else { return false };
        self.words().iter().any(|word| lies_in(word, &other))
    }

    /// The name and the contents of the source that starts it, if it has been read and has one.
    pub fn main_source(&self, slug: &str) -> Option<(PathBuf, Vec<u8>)> {
        match self {
            Self::Sources(Sources { main, files, .. }) => {
                Some((main.clone(), files.get(main)?.clone()))
            }
            Self::Package(target) => {
                let main = target.main_file(slug)?;
                std::fs::read(target.package.join(&main)).ok().map(|contents| (main, contents))
            }
            Self::Path(_) | Self::Command(_) => None,
        }
    }

    /// The same program, with other contents in the source that `main_source` gave.
    pub fn with_source(mut self, name: &Path, contents: Vec<u8>) -> Self {
        match &mut self {
            Self::Sources(sources) => _ = sources.files.insert(name.into(), contents),
            Self::Package(target) => target.replaced = Some((name.into(), contents)),
            Self::Path(_) | Self::Command(_) => {}
        }
        self
    }

    /// Where it lies; or the words of a command, any of which may be a path.
    fn words(&self) -> Vec<&Path> {
        match self {
            Self::Path(path) => vec![path],
            Self::Command(words) => words.iter().map(Path::new).collect(),
            Self::Sources(sources) => vec![&sources.origin],
            Self::Package(target) => vec![&target.package],
        }
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut words: Vec<_> =
            self.words().iter().map(|word| word.display().to_string()).collect();
        if matches!(self, Self::Command(_)) {
            words.iter_mut().for_each(|word| *word = shell_quote(word));
        }
        out.write_str(&words.join(" "))
    }
}
