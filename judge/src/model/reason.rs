//! Why a file of a class is not graded.

use std::path::PathBuf;

use super::{Error, MayBe};

#[derive(Clone)]
pub enum Reason {
    NoProgram,
    Empty,
    Unused,
    /// A program names it, but it has more than so many bytes.
    TooLarge(u64),
    UnitTest,
    /// `is_sure` is false if its name has other words too, or if only its folder names the problem.
    OtherProblem {
        named: String,
        is_sure: bool,
    },
    /// A runner-up is a whole program, which lost only as it is not called `main`.
    PassedOver {
        winner: PathBuf,
        problem: String,
        rule: String,
        is_runner_up: bool,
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
            Self::OtherProblem { is_sure: true, .. } | Self::TooLarge(_) => false,
            Self::OtherProblem { .. }
            | Self::NoProgram
            | Self::Empty
            | Self::Unused
            | Self::UnitTest
            | Self::PassedOver { .. } => author_has_nothing,
            _ => true,
        }
    }

    /// What the file may be, if its author has other work that is graded.
    pub fn may_be(&self) -> Option<MayBe> {
        match self {
            Self::PassedOver { is_runner_up: true, .. }
            | Self::TooLarge(_)
            | Self::Trouble(_)
            | Self::SeveralPrograms(_) => Some(MayBe::Rival),
            Self::OtherProblem { is_sure: true, .. } | Self::Empty => None,
            _ => Some(MayBe::Answer),
        }
    }
}
