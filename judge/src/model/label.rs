//! What the folders of `submissions/` promise about their programs, as Kattis packages have it.

use super::Verdict::{self, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Label {
    pub folder: &'static str,
    /// Some case must end in one of these. Empty for a right program.
    pub required: &'static [Verdict],
    /// Other cases may end in these.
    pub tolerated: &'static [Verdict],
}

const ANY_FAILURE: &[Verdict] = &[WrongAnswer, TimeLimit, RuntimeError, MemoryLimit, OutputLimit];

pub const ACCEPTED: Label = Label { folder: "accepted", required: &[], tolerated: &[] };

/// It must get less than all the points, which a checker's score can do without a failure.
pub const PARTIALLY_ACCEPTED: Label =
    Label { folder: "partially_accepted", required: ANY_FAILURE, tolerated: &[] };

pub const TIME_LIMIT_EXCEEDED: Label =
    Label { folder: "time_limit_exceeded", required: &[TimeLimit], tolerated: &[WrongAnswer] };

/// Right, but on the edge of the time limit. It is Polygon's, and Kattis has no such folder.
pub const ACCEPTED_OR_SLOW: Label =
    Label { folder: "accepted_or_slow", required: &[], tolerated: &[TimeLimit] };

pub const LABELS: [Label; 8] = [
    ACCEPTED,
    ACCEPTED_OR_SLOW,
    PARTIALLY_ACCEPTED,
    Label { folder: "wrong_answer", required: &[WrongAnswer, OutputLimit], tolerated: &[] },
    TIME_LIMIT_EXCEEDED,
    Label {
        folder: "run_time_error",
        required: &[RuntimeError, MemoryLimit, OutputLimit],
        tolerated: ANY_FAILURE,
    },
    Label {
        folder: "brute_force",
        required: &[TimeLimit, RuntimeError, MemoryLimit],
        tolerated: &[],
    },
    Label { folder: "rejected", required: ANY_FAILURE, tolerated: &[] },
];

impl Label {
    pub fn must_fail(&self) -> bool {
        !self.required.is_empty()
    }

    /// Whether a case may fail with `verdict`.
    pub fn allows(&self, verdict: Verdict) -> bool {
        self.required.contains(&verdict) || self.tolerated.contains(&verdict)
    }
}
