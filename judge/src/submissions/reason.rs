//! Why a file is not graded, and what would settle it.

use std::path::{Path, PathBuf};

use crate::model::Error;
use crate::problem::ProblemSet;
use crate::text::{extension, file_name, file_stem, list_names, nearest, shell_quote};

#[derive(Clone)]
pub enum Reason {
    // The files settle these.
    NoProgram,
    Empty,
    Unused,
    UnitTest,
    OtherProblem {
        named: String,
        chosen: String,
    },
    PassedOver {
        winner: PathBuf,
        problem: String,
        rule: &'static str,
    },
    // Of these the judge is unsure.
    /// It cannot be read, or its name fits several problems.
    Trouble(Error),
    NoProblem,
    NoAuthor,
    FlatFolder,
    SeveralPrograms(Vec<PathBuf>),
    /// `place` is the folder that has the names.
    SeveralPeople {
        names: Vec<String>,
        place: PathBuf,
    },
}

impl Reason {
    pub fn is_unsure(&self) -> bool {
        !matches!(
            self,
            Self::NoProgram
                | Self::Empty
                | Self::Unused
                | Self::UnitTest
                | Self::OtherProblem { .. }
                | Self::PassedOver { .. }
        )
    }

    pub fn for_teacher(&self, file: &Path, set: &ProblemSet) -> String {
        match self {
            Self::NoProgram => "it is not a program in a known language".into(),
            Self::Empty => "it is empty".into(),
            Self::Unused => "no program that is graded uses it".into(),
            Self::UnitTest => "it is named as a unit test is; rename it if it is an answer".into(),
            Self::OtherProblem { named, chosen } => {
                format!("it is for {named}, and only {chosen} is graded")
            }
            Self::PassedOver { winner, problem, rule } => {
                format!("`{}` is graded for {problem}, by the rule `{rule}`", winner.display())
            }
            Self::Trouble(error) => error.to_string(),
            Self::NoProblem => {
                let slug = nearest_slug(file, set).unwrap_or("SLUG");
                format!("its name matches no problem; rename it, or use --problem {slug}")
            }
            Self::NoAuthor => {
                "its name does not say whose it is; put it in a folder with its author's name"
                    .into()
            }
            Self::FlatFolder => {
                "it lies in no author's folder; a flat folder needs --problem".into()
            }
            Self::SeveralPrograms(mains) => {
                let names = list_names(mains.iter().map(|main| main.to_string_lossy()));
                format!("any of {names} could be the answer; name one of them after the problem")
            }
            Self::SeveralPeople { names, place } => {
                let (first, path) = match place.exists() {
                    true => ("", place.display().to_string()),
                    false => ("unpack the zip, and ", file_name(place)),
                };
                format!(
                    "it may hold the work of several people: {}. Give --roster, which says who is a person; \
                     or {first}grade the section by itself, as in `judge grade {}`, with an author in each name",
                    list_names(names.iter().take(3)),
                    shell_quote(&path),
                )
            }
        }
    }

    /// Where the teacher's fix is not the author's.
    pub fn for_author(&self, file: &Path, set: &ProblemSet) -> Option<String> {
        let Self::NoProblem = self else { return None };
        let slug = nearest_slug(file, set).or(set.slugs.first().map(String::as_str))?;
        let (ending, all) = (extension(file), list_names(&set.slugs));
        Some(format!(
            "its name matches no problem. Name the file after its problem, such as {slug}.{ending}. \
             The problems are {all}."
        ))
    }
}

fn nearest_slug<'a>(file: &Path, set: &'a ProblemSet) -> Option<&'a str> {
    nearest(&file_stem(file), set.slugs.iter().map(String::as_str)).first().copied()
}
