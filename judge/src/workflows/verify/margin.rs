//! Whether the time limit leaves room for a slower machine.

use crate::model::{ACCEPTED, Check, Finding, Problem, Verdict, Verification, show_time};

/// The share of the time limit that a right program may use, so that it passes on a slower machine.
const MARGIN: f64 = 0.5;

/// A fault if even the fastest right program lacks the margin; a warning for any other that does,
/// and for another tool's package, whose limit was set for another machine.
pub(super) fn check(problem: &Problem, report: &mut Verification) {
    let right: Vec<_> = report
        .programs
        .iter()
        .filter(|trial| trial.label == ACCEPTED.folder && trial.verdict == Verdict::Accepted)
        .collect();
    let tight: Vec<_> =
        right.iter().filter(|trial| trial.slowest_ms > report.time_limit_ms * MARGIN).collect();
    let findings = if tight.len() == right.len() && problem.file.is_some() {
        &mut report.faults
    } else {
        &mut report.warnings
    };
    let time = |ms: f64| show_time(std::time::Duration::from_secs_f64(ms / 1e3));
    findings.extend(tight.iter().map(|trial| {
        let message = format!(
            "{} takes {}, more than half of the limit of {}",
            trial.name,
            time(trial.slowest_ms),
            time(report.time_limit_ms)
        );
        Finding::new(
            Check::TimeMargin,
            message,
            format!(
                "raise `time` to at least {}, or shrink the largest cases",
                time(trial.slowest_ms / MARGIN)
            ),
        )
    }));
}
