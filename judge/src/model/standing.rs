//! What the judge holds for one student and one problem.

use serde::{Deserialize, Serialize};
use strum::EnumDiscriminants;

#[derive(Debug, Clone, PartialEq)]
pub enum Standing {
    /// The points that it earns.
    Known(f64),
    /// Nothing in the class can be the student's work for the problem.
    NothingHandedIn,
    NeedsPerson(Doubt),
}

/// Why a grade is not known. Reports list the kinds in this order.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, EnumDiscriminants)]
#[serde(tag = "kind", content = "about", rename_all = "snake_case")]
#[strum_discriminants(name(DoubtKind), derive(PartialOrd, Ord))]
pub enum Doubt {
    /// The submission got JE.
    NotJudged,
    /// The grading's deadline cut some of its cases short.
    OutOfTime,
    /// It gets WA on this case, as the reference does.
    Disputed(String),
    /// Several submissions have different points, and no `--keep` was given.
    Rivals,
    /// The same, where `--keep latest` cannot tell which is the last.
    UnknownOrder,
    /// This file of the student's was not graded, and may be the answer.
    Ungraded(String),
    /// The program crashes on every case, and was not given this source file of the student's.
    Unused(String),
    /// The course site has work that the class lacks.
    NotDownloaded,
    /// The course site has opened another attempt.
    Reopened,
    /// This author fits the student, and so does another.
    Contested(String),
    /// This file or author is nobody's for sure, and so may be the student's.
    Stray(String),
    /// Canvas has named some work after this team, and does not say who is in it.
    Team(String),
    /// The files are not the whole class: most of the roster has none, or all of them are late.
    Elsewhere,
    /// The rest of the student's work may be in another shard.
    OtherShard,
    /// It is not known whether the problem is part of the assignment.
    Assignment,
}

/// What a file that was not graded may be. A rival may be an answer too.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MayBe {
    /// The answer to a problem for which its author has no program.
    Answer,
    /// An answer, even where its author has another.
    Rival,
}

impl Standing {
    /// The number that is written, if any is.
    pub fn points(&self) -> Option<f64> {
        match self {
            Self::Known(points) => Some(*points),
            Self::NothingHandedIn => Some(0.0),
            Self::NeedsPerson(_) => None,
        }
    }

    pub fn doubt(&self) -> Option<&Doubt> {
        let Self::NeedsPerson(doubt) = self else { return None };
        Some(doubt)
    }
}

impl Doubt {
    /// Whether it only says how much was given to grade, and nothing is amiss with the student's work.
    pub fn is_about_scope(&self) -> bool {
        matches!(self, Self::Elsewhere | Self::OtherShard | Self::Assignment)
    }
}
