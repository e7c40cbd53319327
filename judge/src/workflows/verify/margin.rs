//! Whether the time limit leaves room for a slower machine.

use crate::model::{ACCEPTED, Check, Finding, Problem, SolutionResult, Verdict, Verification};
use crate::report::terminal::style::milliseconds;

/// The share of the time limit that a right program may use, so that it passes on a slower machine.
const MARGIN: f64 = 0.5;

/// A fault if even the fastest right program lacks the margin; a warning for any other that does,
/// and for another tool's package, whose limit was set for another machine.
pub(super) fn check(problem: &Problem, report: &mut Verification) {
    let is_right =
        |it: &&SolutionResult| it.label == ACCEPTED.folder && it.verdict == Verdict::Accepted;
    let right = || report.programs.iter().filter(is_right);
    let finding = |SolutionResult { name, slowest_ms, .. }: &SolutionResult| {
        let [took, limit, needed] =
            [*slowest_ms, report.time_limit_ms, slowest_ms / MARGIN].map(milliseconds);
        let message = format!("{name} takes {took}, more than half of the limit of {limit}");
        let help = format!("raise `time` to at least {needed}, or shrink the largest cases");
        Finding::new(Check::TimeMargin, message, help)
    };
    let tight = right().filter(|trial| trial.slowest_ms > report.time_limit_ms * MARGIN);
    let tight: Vec<_> = tight.map(finding).collect();
    if tight.len() == right().count() {
        report.object(problem, tight)
    } else {
        report.warnings.extend(tight)
    }
}
