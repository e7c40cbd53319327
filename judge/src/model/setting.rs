//! The results of the setter's commands.

use serde::Serialize;

use super::{CaseKind, Diff, Points, Problem, Verdict};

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
    /// The source that was started from a template.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub started: Option<String>,
    pub notes: Vec<String>,
}

/// Where `run --save` has put a comparison.
pub struct SavedComparison {
    pub problem: String,
    /// The problem's copy of a checker that lay outside it.
    pub copy: Option<String>,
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
    /// Absent if no right solution was timed, or one ran out of time.
    pub time_limit_advice: Option<TimeLimitAdvice>,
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

/// The times are divided by `--time-factor`, and by the factor of each solution's language.
#[derive(Debug, Serialize)]
pub struct TimeLimitAdvice {
    /// Absent if no limit lies safely between the two times below.
    pub suggested_ms: Option<f64>,
    /// Whether that is the limit which the problem has.
    pub is_present: bool,
    pub slowest_right_ms: f64,
    /// The quickest of the solutions that should be too slow, and whether it was stopped by then.
    pub quickest_slow_ms: Option<f64>,
    pub slow_was_stopped: bool,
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
    /// The problem's time factor for its language; else 1.
    pub time_factor: f64,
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
