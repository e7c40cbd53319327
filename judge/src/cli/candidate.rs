//! Flags that say what is judged, on which problem, and with which libraries.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::Args;

use super::comparison::ComparisonOptions;
use super::options::{JudgeOptions, SetOption};
use super::output;
use super::repeat::flag;
use crate::build::Includes;
use crate::catalog::{Catalog, Found};
use crate::evaluate::Judge;
use crate::language::Language;
use crate::model::{AtPath, Error, Problem, Result};
use crate::source::Candidate;
use crate::text::file_stem;

#[derive(Args)]
pub struct IncludeOption {
    /// A library folder that programs may include or import from; may be repeated
    #[arg(short = 'I', long = "include", value_name = "DIR")]
    folders: Vec<PathBuf>,
}

impl IncludeOption {
    pub fn includes(&self) -> Result<Includes> {
        for folder in &self.folders {
            folder.read_dir().at_path("open the library folder", folder)?;
        }
        Ok(Includes { folders: self.folders.clone(), ..Includes::default() })
    }
}

#[derive(Args)]
pub struct CandidateOptions {
    /// A source file, an executable, a Cargo package or a folder that holds one program
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    pub candidate: Option<PathBuf>,
    /// A command to judge instead
    #[arg(last = true)]
    pub command: Vec<OsString>,
    /// A slug, a problem's folder or its file [default: from the candidate's name]
    #[arg(short, long)]
    pub problem: Option<PathBuf>,
    #[command(flatten)]
    pub set: SetOption,
    /// The language to use, such as pypy [default: by the extension and the #! line]
    #[arg(long, value_name = "L", conflicts_with = "command")]
    lang: Option<String>,
    #[command(flatten)]
    include: IncludeOption,
    #[command(flatten)]
    pub comparison: ComparisonOptions,
}

impl CandidateOptions {
    pub fn judge(&self, options: &JudgeOptions) -> Result<Judge> {
        let mut judge = options.judge()?;
        judge.builder.includes = Includes { near_source: true, ..self.include.includes()? };
        Ok(judge)
    }

    pub fn language<'a>(&self, judge: &'a Judge) -> Result<Option<&'a Language>> {
        self.lang.as_deref().map(|name| judge.builder.languages.named(name)).transpose()
    }

    /// These flags again, for a command that repeats a run.
    pub fn flags(&self) -> Vec<String> {
        let mut words = flag("--problem", &self.problem);
        words.extend(flag("--set", &self.set.set));
        words.extend(flag("--lang", &self.lang));
        words.extend(flag("-I", &self.include.folders));
        words.extend(self.comparison.flags());
        words
    }

    pub fn candidate(&self) -> Candidate {
        match &self.candidate {
            Some(path) => Candidate::Path(path.clone()),
            None => Candidate::Command(self.command.clone()),
        }
    }

    /// With the comparison that the flags ask for. Unless one is `needed`, a candidate without a
    /// problem gets the defaults.
    pub fn problem(&self, judge: &Judge, needed: bool) -> Result<Problem> {
        let path = self.candidate.as_deref();
        let catalog = Catalog::new(judge, self.set.set.as_deref(), path, &output::follow);
        let found = match (self.problem.clone(), path) {
            (None, Some(candidate)) => catalog.for_candidate(candidate)?,
            (named, _) => match named.or_else(|| catalog.current()) {
                Some(name) => Found::Problem(catalog.named(&name)?.into()),
                None => Found::Nothing(
                    Error::new("a command does not say which problem it solves")
                        .help("add --problem SLUG before the --"),
                ),
            },
        };
        self.comparison.apply(match found {
            Found::Problem(problem) => *problem,
            Found::Nothing(error) if needed => return Err(error),
            Found::Nothing(_) => {
                let slug = path.map_or("command".into(), file_stem);
                Problem { slug, set: "no problem".into(), ..Problem::default() }
            }
        })
    }
}
