//! The versions of the format that can be written.

use crate::model::Error;

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// 2025-09, which BAPCtools loads.
    Current,
    /// The only one whose groups problemtools scores.
    Legacy,
}

impl Version {
    pub(super) fn statement_folder(self) -> &'static str {
        match self {
            Self::Current => "statement",
            Self::Legacy => "problem_statement",
        }
    }

    pub(super) fn output_validator_folder(self) -> &'static str {
        match self {
            Self::Current => "output_validator",
            Self::Legacy => "output_validators/validator",
        }
    }
}

/// For what only the legacy version cannot say.
pub(super) fn refuse_legacy(why: &str, fix: &str) -> Error {
    Error::new(format!("no legacy package would judge as this problem does: {why}"))
        .help(format!("{fix}; or use `--to kattis`"))
}
