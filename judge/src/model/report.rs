//! The result of a run. It is saved as JSON, and holds all that any other format shows.
//!
//! Saved reports must open in every later release: a new field needs `#[serde(default)]`.

use serde::{Deserialize, Serialize};

use super::{CaseKind, Verdict};

pub const REPORT_FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct RunReport {
    pub problem: String,
    /// The problem set, or the problem's own place if it was named by a path.
    pub set: String,
    pub candidate: String,
    pub language: String,
    /// The function or the class that was called, if it is no whole program.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub function: Option<String>,
    pub verdict: Verdict,
    pub passed: usize,
    pub total: usize,
    /// With the time factors applied.
    pub time_limit_ms: f64,
    /// The problem's time factor for this language, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub language_time_factor: Option<f64>,
    pub memory_limit_kib: u64,
    pub sandbox: Enforcement,
    /// What the compiler printed, if the build failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compiler_output: Option<String>,
    /// Advice about the run as a whole.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    /// Absent if the problem has no groups.
    #[serde(flatten)]
    pub points: Option<Points>,
    pub cases: Vec<CaseReport>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Points {
    pub points: f64,
    pub max_points: f64,
    pub groups: Vec<GroupReport>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GroupReport {
    pub name: String,
    pub points: f64,
    pub max_points: f64,
    pub verdict: Verdict,
}

/// The parts of the sandbox that were really in force.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Enforcement {
    pub files: bool,
    pub network: bool,
    pub processes: bool,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct CaseReport {
    pub name: String,
    pub kind: CaseKind,
    pub verdict: Verdict,
    pub cpu_ms: f64,
    pub wall_ms: f64,
    pub memory_kib: u64,
    /// Empty for a plain pass. Only that of an AC, a WA, or a JE with a `detail` may quote data.
    pub message: String,
    /// The names of the groups that it belongs to.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub groups: Vec<String>,
    /// Taken from an earlier grading.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub reused: bool,
    /// Absent for a hidden case; and for a passing stored one, unless its standard error was asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<Box<Detail>>,
}

/// Everything that shows a case's data. Each part is bounded in size.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Detail {
    pub input: Preview,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diff: Option<Diff>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub near_miss: Option<NearMiss>,
    /// The start of the candidate's output, where no diff shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub output: Option<Preview>,
    /// The start of the expected output, where no diff shows it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub expected: Option<Preview>,
    /// The end of standard error.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub stderr: String,
    /// The dialogue of an interactive case: `<` lines are the interactor's, `>` the candidate's.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub transcript: Vec<String>,
    /// Whether it lacks lines, or the end of one.
    #[serde(skip)]
    pub is_transcript_cut: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
}

/// All that differs between two outputs. It says nothing of the data, so it is never hidden.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NearMiss {
    Whitespace,
    LetterCase,
}

/// The start of a text.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Preview {
    pub text: String,
    /// Whether the text goes on.
    pub truncated: bool,
}

/// What `show` shows of a problem's tests.
pub struct Samples {
    pub tests: Vec<Sample>,
    /// Why the tests of an interactive problem have no transcript.
    pub no_dialogue: Option<String>,
}

/// An interactive problem's has a transcript, and an empty input and output.
#[derive(Default)]
pub struct Sample {
    pub name: String,
    pub input: Preview,
    pub output: Preview,
    pub transcript: Vec<String>,
    pub is_transcript_cut: bool,
}

/// Both outputs around their first difference.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Diff {
    pub expected: Excerpt,
    pub actual: Excerpt,
    /// For each pair of their `lines`, whether the comparison would take one for the other.
    pub alike: Vec<bool>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Excerpt {
    /// The line of the difference, from 1.
    pub line: u64,
    /// The lines just before it.
    pub before: Vec<String>,
    /// That line and a few more; none if the output has ended. `…` marks where a line was cut.
    pub lines: Vec<String>,
    /// Whether the output goes on after `lines`.
    pub truncated: bool,
}

impl RunReport {
    pub fn failures(&self) -> impl Iterator<Item = &CaseReport> {
        self.cases.iter().filter(|case| case.verdict.is_failure())
    }

    pub fn has_run(&self) -> bool {
        self.cases.iter().any(|case| case.verdict != Verdict::Skipped)
    }

    pub fn groups(&self) -> &[GroupReport] {
        self.points.as_ref().map_or(&[], |points| &points.groups)
    }

    /// The most CPU time that any case took, in milliseconds.
    pub fn slowest_ms(&self) -> f64 {
        self.cases.iter().map(|case| case.cpu_ms).fold(0.0, f64::max)
    }

    pub fn peak_memory_kib(&self) -> u64 {
        self.cases.iter().map(|case| case.memory_kib).max().unwrap_or(0)
    }
}

impl Enforcement {
    pub fn is_complete(self) -> bool {
        self.files && self.network && self.processes
    }
}
