//! Whether the time limit leaves room for a slower machine, and which limit would.

use crate::model::{
    ACCEPTED, Check, Finding, Problem, SolutionResult, TIME_LIMIT_EXCEEDED, TimeLimitAdvice,
    Verdict, Verification,
};
use crate::report::terminal::style::milliseconds;

/// The share of the time limit that a right program may use, so that it passes on a slower machine.
const MARGIN: f64 = 0.5;
/// A slow program should need so many times the limit, so that it fails on a faster machine too.
const CLEARANCE: f64 = 1.5;
/// The limits that are suggested, in milliseconds, and ten or a hundred times as much.
const ROUND: [f64; 8] = [100.0, 150.0, 200.0, 300.0, 400.0, 500.0, 600.0, 800.0];

/// A fault if even the fastest right program lacks the margin; a warning for any other that does,
/// and for another tool's package, whose limit was set for another machine.
pub(super) fn check(problem: &Problem, report: &mut Verification) {
    let right = || report.programs.iter().filter(is_right);
    let finding = |SolutionResult { name, slowest_ms, time_factor, .. }: &SolutionResult| {
        let (limit, needed) =
            (report.time_limit_ms * time_factor, slowest_ms / time_factor / MARGIN);
        let [took, limit, needed] = [*slowest_ms, limit, needed].map(milliseconds);
        let message = format!("{name} takes {took}, more than half of the limit of {limit}");
        let help = format!("raise `time` to at least {needed}, or shrink the largest cases");
        Finding::new(Check::TimeMargin, message, help)
    };
    let tight =
        right().filter(|own| own.slowest_ms / own.time_factor > report.time_limit_ms * MARGIN);
    let tight: Vec<_> = tight.map(finding).collect();
    if tight.len() == right().count() {
        report.object(problem, tight)
    } else {
        report.warnings.extend(tight)
    }
}

fn is_right(program: &&SolutionResult) -> bool {
    program.label == ACCEPTED.folder && program.verdict == Verdict::Accepted
}

/// Keeps the present limit if it lies safely between the right programs and the slow ones.
pub(super) fn advise(report: &Verification, time_factor: f64) -> Option<TimeLimitAdvice> {
    let was_stopped = |program: &SolutionResult| program.verdict == Verdict::TimeLimit;
    // Nobody knows how long such a right solution needs.
    if report
        .programs
        .iter()
        .any(|program| program.label == ACCEPTED.folder && was_stopped(program))
    {
        return None;
    }
    let time = |program: &SolutionResult| program.slowest_ms / program.time_factor / time_factor;
    let limit = report.time_limit_ms / time_factor;
    let right = report.programs.iter().filter(is_right).map(time).max_by(f64::total_cmp)?;
    let is_slow = |program: &&SolutionResult| {
        program.label == TIME_LIMIT_EXCEEDED.folder
            && matches!(program.verdict, Verdict::TimeLimit | Verdict::Accepted)
    };
    // One that was stopped would have taken longer, but nobody knows how much.
    let slow_time = |program| if was_stopped(program) { f64::INFINITY } else { time(program) };
    let slow = report.programs.iter().filter(is_slow).map(slow_time).min_by(f64::total_cmp);
    let safe = right / MARGIN..=slow.unwrap_or(f64::INFINITY) / CLEARANCE;
    let round = [1.0, 10.0, 100.0].into_iter().flat_map(|scale| ROUND.map(|time| time * scale));
    let mut round = round.filter(|time| safe.contains(time));
    let suggested_ms = match safe.contains(&limit) {
        true => Some(limit),
        false if limit < *safe.start() => round.next(),
        false => round.next_back(),
    };
    Some(TimeLimitAdvice {
        suggested_ms,
        is_present: safe.contains(&limit),
        slowest_right_ms: right,
        quickest_slow_ms: slow.map(|slow| slow.min(limit)),
        slow_was_stopped: slow.is_some_and(f64::is_infinite),
    })
}
