//! The class list, and where a course site wants its grades.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Doubt;

#[derive(Debug)]
pub struct Roster {
    pub site: Site,
    pub titles: Vec<String>,
    /// The rows under the titles, each as long as they are.
    pub rows: Vec<Vec<String>>,
    pub students: Vec<Student>,
}

/// Its numbers are places in `Roster::titles` and `Roster::rows`.
#[derive(Debug)]
pub enum Site {
    Canvas {
        /// How many columns at the start say who a student is.
        identity: usize,
        /// The Points Possible row.
        points_row: usize,
        assignments: Vec<GradeColumn>,
        /// The place in `assignments` of the one that takes the total.
        chosen: Option<usize>,
    },
    Moodle(GradeColumn),
    None,
}

#[derive(Debug, Clone)]
pub struct GradeColumn {
    pub column: usize,
    /// Without the number that Canvas adds.
    pub name: String,
    /// Absent if the site sets none.
    pub maximum: Option<f64>,
}

#[derive(Debug, Default)]
pub struct Student {
    pub row: usize,
    /// Either of these two may be empty.
    pub id: String,
    pub name: String,
    /// Logins, addresses and the school's own numbers.
    pub other_ids: BTreeSet<String>,
    /// Whether it is the account with which a teacher tries the course.
    pub is_test: bool,
    /// Classroom ends the name of each repository with it.
    pub github_login: String,
    /// Empty unless the assignment is for teams, and the site names them.
    pub team: String,
    pub status: Status,
    pub is_late: bool,
}

/// What the site says of a student's work.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub enum Status {
    #[default]
    Untold,
    NoSubmission,
    Draft,
    Submitted,
    Reopened,
}

/// A student, with what a grading holds of theirs.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Enrolled {
    /// Their place in `Roster::rows`.
    pub row: usize,
    pub id: String,
    pub name: String,
    /// Whose submissions are theirs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub author: Option<String>,
    /// Whether that author is a team.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub in_team: bool,
    /// Whether the site has their work only as a draft.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub draft: bool,
    /// Why that may not be all of their work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<Doubt>,
}

impl Student {
    /// Tells namesakes apart.
    pub fn in_full(&self) -> String {
        match (self.name.as_str(), self.id.as_str()) {
            ("", only) | (only, "") => only.into(),
            (name, id) => format!("{name} ({id})"),
        }
    }
}
