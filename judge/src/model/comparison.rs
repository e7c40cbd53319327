//! How a candidate's output is held against the expected one.

use std::path::PathBuf;

use serde::Serialize;

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub enum Comparison {
    #[default]
    Lines,
    /// Both `tokens` and `float`, which is `tokens` with a tolerance.
    Tokens(TokenRules),
    Exact,
    Checker(Helper),
    /// As JSON values.
    Values(ValueRules),
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct ValueRules {
    /// For floats.
    pub tolerance: Tolerance,
    pub unordered: Option<Unordered>,
    /// Whether other answers than the expected one may be right, which only a checker could tell.
    pub several_answers: bool,
}

/// The lists whose order does not matter.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Unordered {
    Outer,
    All,
}

impl Tolerance {
    pub const USUAL: Self = Self { absolute: Some(1e-6), relative: Some(1e-6) };
}

impl Default for ValueRules {
    fn default() -> Self {
        Self { tolerance: Tolerance::USUAL, unordered: None, several_answers: false }
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct TokenRules {
    pub ignore_case: bool,
    /// The whitespace between the words must be equal too.
    pub exact_spacing: bool,
    pub tolerance: Option<Tolerance>,
}

/// A number matches when it is within either bound.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Tolerance {
    pub absolute: Option<f64>,
    pub relative: Option<f64>,
}

/// A program of the setter's that decides a verdict: a checker or an interactor.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Helper {
    /// Left out of digests, which must not depend on where the problem lies.
    #[serde(skip)]
    pub program: PathBuf,
    pub args: Vec<String>,
    pub protocol: Protocol,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, strum::Display, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Protocol {
    #[default]
    Kattis,
    Testlib,
}

/// `testlib.h` takes a fourth argument for a report file, and refuses more. It then prints one of these
/// in place of its verdict, and the exit code alone cannot tell `_pc(0)` from AC.
pub const MISREAD_ARGS_SIGNS: [&str; 3] = [
    "See file to check exit message",
    "FAIL Can not write to the result file",
    "FAIL Program must be run with the following arguments",
];

/// An uncaught exception in Python, Java, Node, Go or Ruby exits with 1 or 2, which testlib takes for
/// a verdict. Only what the runtime prints tells them apart. A helper may quote the candidate, so a
/// sign does not count if the candidate printed the word beside it.
pub const CRASH_SIGNS: [(&str, &str); 7] = [
    ("Traceback (most recent call last)", "traceback"),
    ("Exception in thread", "exception"),
    ("\nNode.js v", "node.js"),
    ("\ngoroutine ", "goroutine"),
    (":in `<main>'", "<main>"),
    (":in '<main>'", "<main>"),
    ("Out of memory!", "memory!"),
];

impl Comparison {
    pub fn checker(&self) -> Option<&Helper> {
        if let Self::Checker(checker) = self { Some(checker) } else { None }
    }

    /// What `--ignore-case` and `--tolerance` make of it. Each keeps what the other would set.
    pub fn loosened(&self, ignore_case: bool, tolerance: Option<Tolerance>) -> Self {
        let own = match (self, tolerance) {
            (Self::Values(own), Some(tolerance)) if !ignore_case => {
                return Self::Values(ValueRules { tolerance, ..*own });
            }
            (Self::Tokens(own), _) => *own,
            _ => TokenRules::default(),
        };
        Self::Tokens(TokenRules {
            ignore_case: ignore_case || own.ignore_case,
            exact_spacing: false,
            tolerance: tolerance.or(own.tolerance),
        })
    }

    /// The `mode` that a problem file gives for it.
    pub fn mode(&self) -> &'static str {
        match self {
            Self::Lines => "lines",
            Self::Tokens(TokenRules { tolerance: None, .. }) => "tokens",
            Self::Tokens(_) => "float",
            Self::Exact => "exact",
            Self::Checker(_) => "checker",
            Self::Values(_) => "values",
        }
    }
}
