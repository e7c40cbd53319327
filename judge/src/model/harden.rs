//! The result of `harden`.

use serde::Serialize;

use super::Verdict;

#[derive(Debug, Default, Serialize)]
pub struct HardenReport {
    pub problem: String,
    pub set: String,
    pub seed: u64,
    pub dry_run: bool,
    /// Whether Ctrl-C ended the search.
    pub interrupted: bool,
    /// How many cases the problem had.
    pub cases: usize,
    /// The right programs that were mutated.
    pub mutated: Vec<String>,
    pub mutants: Caught,
    /// The programs in `submissions/` that are not accepted ones.
    pub wrong_submissions: Caught,
    /// The programs of `--against`.
    pub against: Caught,
    /// The bounds and alternatives that the description states.
    pub bounds: Caught,
    pub added: Vec<HardenedCase>,
    /// Whether `--max` kept out a case that would have caught a program.
    pub limited: bool,
    pub survivors: Vec<Survivor>,
    /// Those of `wrong_submissions` that still pass.
    pub uncaught: Vec<String>,
    pub changed: Vec<ChangedVerdict>,
    pub disagreements: Vec<Disagreement>,
    /// What was written, from the problem's folder.
    pub files: Vec<String>,
}

/// How many there are, and how many the cases catch or reach.
#[derive(Debug, Default, Clone, Copy, Serialize)]
pub struct Caught {
    pub total: usize,
    pub before: usize,
    pub after: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct HardenedCase {
    pub name: String,
    pub input_bytes: usize,
    /// Such as `n = 1000`.
    pub counts: Vec<String>,
    /// How many mutants it catches that neither the present cases nor those above it do.
    pub mutants: usize,
    /// The same, for the other programs.
    pub programs: Vec<String>,
}

/// A mutant that passes every case.
#[derive(Debug, Serialize)]
pub struct Survivor {
    /// The right program that it was made from.
    pub program: String,
    #[serde(flatten)]
    pub edit: Edit,
}

/// How a mutant differs from its original.
#[derive(Debug, Clone, Serialize)]
pub struct Edit {
    pub mutation: Mutation,
    /// Counted from 1.
    pub line: usize,
    pub before: String,
    pub after: String,
    /// Whether later lines are changed in the same way.
    pub everywhere: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mutation {
    Comparison,
    OffByOne,
    Constant,
    /// `min` for `max`, or the reverse.
    #[serde(rename = "min_max")]
    Extreme,
    Operator,
    NarrowerType,
    DroppedCase,
    DroppedStep,
}

/// A program of `--against` that passed, and fails a new case.
#[derive(Debug, Serialize)]
pub struct ChangedVerdict {
    pub author: String,
    pub candidate: String,
    pub before: Verdict,
    pub after: Verdict,
    pub case: String,
}

/// The smallest input found on which a known solution gets a verdict that its label does not allow.
#[derive(Debug, Serialize)]
pub struct Disagreement {
    pub program: String,
    /// The name of its folder in `submissions/`; `accepted` for the reference.
    pub label: &'static str,
    pub reference: String,
    pub verdict: Verdict,
    pub message: String,
    pub input: String,
}

impl Caught {
    pub fn count(&mut self, before: bool, after: bool) {
        self.total += 1;
        self.before += usize::from(before);
        self.after += usize::from(before || after);
    }
}
