//! The results of the setter's commands.

use serde::Serialize;

use super::{CaseKind, CaseReport, Diff, Enforcement, Points, Problem, Verdict};

#[derive(Debug, Serialize)]
pub struct StressReport {
    pub problem: String,
    pub set: String,
    pub candidate: String,
    pub language: String,
    /// Absent if the interactor alone decided.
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

#[derive(Debug, Serialize)]
pub struct AddReport {
    pub problem: String,
    pub name: String,
    pub kind: CaseKind,
    /// Whether a description or a validator vouches for the input.
    pub input_checked: bool,
    /// The program that gave or confirmed the expected output.
    pub reference: Option<String>,
    /// Of a generated input.
    pub seed: Option<u64>,
    /// The command that printed the input.
    pub generated_by: Option<String>,
    pub input_bytes: usize,
    /// The sizes in an input that a program made, such as `n = 140`.
    pub counts: Vec<String>,
    /// What was written, from the problem's folder.
    pub files: Vec<String>,
}

/// The keys that `AddReport` has too mean the same.
#[derive(Debug, Serialize)]
pub struct AddFolderReport {
    pub problem: String,
    pub kind: CaseKind,
    pub input_checked: bool,
    pub reference: Option<String>,
    pub added: Vec<AddedFile>,
    pub skipped: Vec<SkippedFile>,
    pub files: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct AddedFile {
    pub name: String,
    pub file: String,
    pub answer_file: Option<String>,
    pub input_bytes: usize,
}

#[derive(Debug, Serialize)]
pub struct SkippedFile {
    pub file: String,
    pub reason: String,
}

#[derive(Debug, Serialize)]
pub struct NewReport {
    pub problem: String,
    pub file: String,
    pub statement: String,
    pub solver: String,
    /// The manifest that gained the solver.
    pub manifest: Option<String>,
}

#[derive(Serialize)]
pub struct ImportReport {
    pub problem: String,
    pub title: String,
    pub from: &'static str,
    pub folder: String,
    pub tests: usize,
    pub validators: usize,
    pub notes: Vec<String>,
}

#[derive(Serialize)]
pub struct ExportReport {
    pub problem: String,
    pub folder: String,
    pub notes: Vec<String>,
}

#[derive(Debug, Default, Serialize)]
pub struct Verification {
    pub problem: String,
    pub set: String,
    pub cases: usize,
    pub time_limit_ms: f64,
    /// Whether a description or a validator vouches for the inputs.
    pub inputs_checked: bool,
    pub updated: Vec<Update>,
    pub programs: Vec<SolutionResult>,
    pub faults: Vec<Finding>,
    /// These do not fail the check.
    pub warnings: Vec<Finding>,
    /// Why the check could not be finished.
    pub error: Option<String>,
}

/// A case that was rewritten.
#[derive(Debug, Serialize)]
pub struct Update {
    pub case: String,
    /// Whether its input was rewritten, from its command.
    pub new_input: bool,
    /// `expected` is the old output and `actual` the new. Absent for a hidden case, and if they are the same.
    pub diff: Option<Diff>,
}

/// How the reference or a known submission fared.
#[derive(Debug, Serialize)]
pub struct SolutionResult {
    pub name: String,
    /// The name of its folder in `submissions/`; `accepted` for the reference.
    pub label: String,
    pub verdict: Verdict,
    /// Whether it behaved as its label says. Absent if it was skipped.
    pub as_labelled: Option<bool>,
    pub slowest_ms: f64,
    /// The cases that it fails.
    pub caught_by: Vec<String>,
    #[serde(flatten)]
    pub points: Option<Points>,
    /// Why it was not run.
    pub skipped: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Finding {
    pub check: Check,
    pub message: String,
    pub help: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Input,
    RepeatedCase,
    UnusedFile,
    Checker,
    Reference,
    Submission,
    TimeMargin,
    Generation,
    GeneratedBy,
    InputValidator,
    Tolerance,
    Bounds,
    Groups,
}

impl Finding {
    pub fn new(check: Check, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { check, message: message.into(), help: help.into() }
    }
}

impl Verification {
    /// A fault in a problem of ours. Another tool has other rules, so there it is a warning.
    pub fn object(&mut self, problem: &Problem, findings: impl IntoIterator<Item = Finding>) {
        if problem.file.is_some() { &mut self.faults } else { &mut self.warnings }.extend(findings);
    }

    /// The judge could not do all of the job.
    pub fn is_unfinished(&self) -> bool {
        self.error.is_some()
            || self.programs.iter().any(|program| program.verdict == Verdict::JudgeError)
    }

    pub fn is_clean(&self) -> bool {
        self.faults.is_empty() && !self.is_unfinished()
    }
}
