//! The result of `stress`.

use serde::Serialize;

use super::{CaseReport, Enforcement, Verdict};

#[derive(Debug, Serialize)]
pub struct StressReport {
    pub problem: String,
    pub set: String,
    pub candidate: String,
    pub language: String,
    /// Absent if the interactor decided, or the candidate ran alone.
    pub reference: Option<String>,
    pub seed: u64,
    /// The inputs tried, up to and including the first that failed.
    pub runs: u32,
    pub verdict: Verdict,
    pub sandbox: Enforcement,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler_output: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    /// The length of the longest input that was tried.
    pub largest_bytes: usize,
    /// The same, of those whose answers were judged.
    pub compared_bytes: usize,
    /// Absent if the search did not come so far.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub full_size: Option<FullSize>,
    /// Whether inputs stopped growing, as larger ones could not be made or answered.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stopped_growing: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stopped_because: Option<String>,
    /// Whether Ctrl-C ended the search or the shrinking.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub interrupted: bool,
    pub counterexample: Option<Counterexample>,
    /// The problem's constraints that the inputs were not held to.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Counterexample {
    /// JE if it is the reference or the checker that fails.
    pub verdict: Verdict,
    pub message: String,
    pub input: String,
    /// What a function was called with, by name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub call: Option<String>,
    pub expected: String,
    pub actual: String,
    pub stderr: String,
    /// The length of the input before it was shrunk.
    pub original_bytes: usize,
    /// How smaller inputs were looked for, if they were.
    pub shrunk_by: Option<ShrunkBy>,
    /// Whether only the checked build fails.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needs_debug: bool,
    #[serde(skip)]
    pub case: CaseReport,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ShrunkBy {
    /// Parts were removed, and values simplified.
    Description,
    /// Only smaller sizes were tried.
    Generator,
}

/// How the candidate did on the largest inputs, and on the way up to them.
#[derive(Debug, Default, Serialize)]
pub struct FullSize {
    /// How many of the largest inputs it was tried on.
    pub runs: usize,
    /// Of those, how many had their answers compared.
    pub compared: usize,
    /// Whether a checked build was tried on the others.
    pub overflow_checked: bool,
    /// What the checked build said of an overflow that small inputs have too.
    pub meant_overflow: Option<String>,
    /// From small to large, in the shape that took longest.
    pub sizes: Vec<Measurement>,
    pub growth: Option<Growth>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Measurement {
    pub counts: Vec<Count>,
    pub input_bytes: usize,
    pub verdict: Verdict,
    pub time_ms: f64,
    pub memory_kib: u64,
}

/// The highest that a size is in an input.
#[derive(Debug, Clone, Serialize)]
pub struct Count {
    pub name: String,
    pub value: i128,
}

/// The time goes as a power of a size.
#[derive(Debug, Serialize)]
pub struct Growth {
    /// The sizes that grew together. `power` is of the first; or if there is none, of the input's length.
    pub of: Vec<String>,
    pub power: f64,
    /// The first of `of`, or the length, in the largest input.
    pub full_size: i128,
    /// What that would take, if the candidate was stopped before its end.
    pub estimated_ms: Option<f64>,
}
