//! Why a file of a class is not graded.

use std::path::PathBuf;

use super::Error;

#[derive(Clone)]
pub enum Reason {
    NoProgram,
    Empty,
    Unused,
    UnitTest,
    /// `is_sure` is false if its name has other words too, and so may be a person's.
    OtherProblem {
        named: String,
        chosen: String,
        is_sure: bool,
    },
    PassedOver {
        winner: PathBuf,
        problem: String,
        rule: String,
    },
    /// It cannot be read, or its name fits several problems.
    Trouble(Error),
    NoProblem,
    NoAuthor,
    FlatFolder,
    SeveralPrograms(Vec<PathBuf>),
    /// A folder with the work of this one name in it.
    AuthorOrClass(String),
    /// Two of the paths that the user gave have work under this name.
    Namesakes(String),
    /// `place` is the folder that has the names.
    SeveralPeople {
        names: Vec<String>,
        place: PathBuf,
        is_zipped: bool,
    },
}

impl Reason {
    /// Whether the judge cannot tell that the file is no answer. `author_has_nothing` is whether it has
    /// an author, none of whose files is graded.
    pub fn is_unsure(&self, author_has_nothing: bool) -> bool {
        match self {
            Self::OtherProblem { is_sure: true, .. } => false,
            Self::OtherProblem { .. }
            | Self::NoProgram
            | Self::Empty
            | Self::Unused
            | Self::UnitTest
            | Self::PassedOver { .. } => author_has_nothing,
            _ => true,
        }
    }
}
