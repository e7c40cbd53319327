//! What each language supplies for functions.

use std::path::PathBuf;

use super::binding::Binding;
use crate::language::Language;
use crate::model::{Class, Signature};
use crate::source::Sources;

/// The names of a driver's files start with this. Lines that have it are left out of a crash report.
pub const DRIVER: &str = "judge_driver";

pub struct Driver {
    /// It serves every language that has this extension.
    pub extension: &'static str,
    /// Adds the driver to the author's sources, which keep their names and their line numbers.
    pub attach: fn(&mut Sources, &Binding, &Language) -> Start,
    /// Starter code, as the sites have it. `changes` is the place of the argument that is the answer.
    pub function: fn(&Signature, changes: Option<usize>) -> String,
    pub class: fn(&Class) -> String,
}

/// What the row's `run` command gets as `{main}`.
pub enum Start {
    /// The main file that was built.
    AsBuilt,
    /// This file of the driver's. The build then checks only the author's.
    Script(PathBuf),
}
