//! How to make the data that a package leaves out. `catalog` runs it.

use std::collections::BTreeMap;
use std::path::PathBuf;

#[derive(Debug, Default)]
pub struct TestScript {
    /// By the names of their cases.
    pub missing: BTreeMap<String, MissingData>,
    /// Whether a generated input loses its spare spaces and its outer blank lines.
    pub trims_spaces: bool,
}

/// A case whose answer the reference must give.
#[derive(Debug)]
pub struct MissingData {
    /// Set if the input is missing too.
    pub generator: Option<GeneratorCall>,
}

#[derive(Debug)]
pub struct GeneratorCall {
    /// From the problem's folder.
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// The file that it writes the input to, perhaps among others. Else it prints the input.
    pub file: Option<PathBuf>,
}
