//! The one stream in which every workflow tells its progress.

use super::{Case, Outcome, Verdict};

#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    Compiling,
    /// This many steps follow: cases, or random inputs.
    Started {
        steps: usize,
    },
    /// A step is done.
    Step,
    /// The case at this place among those that are run has failed. The outcome hides nothing.
    Failed {
        index: usize,
        case: &'a Case,
        outcome: &'a Outcome,
    },
    /// A whole submission is done.
    Graded(Verdict),
    /// Fresh cases are being made for this problem.
    Generating(&'a str),
    /// `verify` has come to this part of a problem.
    Checking {
        problem: &'a str,
        part: &'a str,
    },
    /// This known solution is being timed, for a package that has no time limit.
    Timing(&'a str),
    /// The tests that this package holds only as commands are being made.
    MakingTests(&'a str),
    Searching,
    /// `stress` has come to this step with the largest inputs.
    AtFullSize(&'a str),
    Shrinking {
        bytes: usize,
    },
    Warning(&'a str),
}

pub type Events<'a> = &'a (dyn Fn(Event) + Sync);
pub const SILENT: Events = &|_| {};

/// Asked at intervals whether the result is no longer wanted.
pub type Cancelled<'a> = &'a (dyn Fn() -> bool + Sync);
pub const NEVER: Cancelled = &|| false;
