//! A package while it is being written, and the versions of the format that it can have.

use std::path::Path;

use crate::model::{Error, Problem};

pub struct Draft<'a> {
    pub problem: &'a Problem,
    pub version: Version,
    pub folder: &'a Path,
    /// What the package lacks.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    /// 2025-09, which BAPCtools loads.
    Current,
    /// The only one whose groups problemtools scores.
    Legacy,
}

/// For what only the legacy version cannot say.
pub(super) fn refuse_legacy(why: &str, fix: &str) -> Error {
    Error::new(format!("no legacy package would judge as this problem does: {why}"))
        .help(format!("{fix}; or use `--to kattis`"))
}
