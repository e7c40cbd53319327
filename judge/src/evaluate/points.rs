//! From the outcomes of cases to the points of their groups, and to a score.

use super::Cases;
use crate::model::{
    Case, CaseKind, Cause, Evaluation, Group, GroupReport, Hint, Outcome, Points, Problem, Score,
    Scoring, Verdict, round_points,
};
use crate::report::terminal::show_points;

/// A checker's rounding may add so much to a group.
const SLACK: f64 = 1e-4;

/// Completes an evaluation that has its outcomes.
pub(super) fn award(problem: &Problem, cases: &Cases, mut evaluation: Evaluation) -> Evaluation {
    let is_scored = evaluation.outcomes.iter().any(|own| matches!(own.cause, Cause::Scored { .. }));
    for group in problem.groups.iter().filter(|_| is_scored) {
        refuse_wrong_scores(group, cases, &mut evaluation.outcomes);
    }
    let late =
        evaluation.outcomes.iter().filter(|own| matches!(own.cause, Cause::OutOfTime)).count();
    evaluation.hints.extend((late > 0).then_some(Hint::OutOfTime(late)));
    if cases.is_whole && !evaluation.outcomes.iter().any(Outcome::was_left_out) {
        evaluation.points = points(problem, cases, &evaluation);
    }
    evaluation.score = match &evaluation.points {
        Some(earned) => percent(earned.points, earned.max_points),
        None => lowest_pass_rate(cases, &evaluation.outcomes),
    };
    evaluation
}

/// A checker whose scores the group cannot take is broken, and no cap would make that right.
fn refuse_wrong_scores(group: &Group, cases: &[Case], outcomes: &mut [Outcome]) {
    let stored = results(group, cases, outcomes).filter(|(case, _)| case.kind != CaseKind::Fresh);
    let (name, given) = (&group.name, earned(group, stored.collect()));
    let error = if group.scoring == Scoring::PassFail {
        format!("the checker gave a score in the group `{name}`, which can only pass or fail")
    } else if group.points > 0.0 && given > group.points + SLACK {
        let (given, most) = (show_points(given), show_points(group.points));
        format!("the checker gave {given} points in the group `{name}`, which is worth {most}")
    } else {
        return;
    };
    for (case, outcome) in cases.iter().zip(outcomes) {
        if case.groups.contains(name) && matches!(outcome.cause, Cause::Scored { .. }) {
            outcome.cause = Cause::ProblemError(error.clone());
        }
    }
}

/// None if the problem gives none.
fn points(problem: &Problem, cases: &[Case], evaluation: &Evaluation) -> Option<Points> {
    let (max_points, outcomes) = (problem.max_points()?, &evaluation.outcomes);
    let verdict_of = |group: &Group| match evaluation.build_failure {
        Some(_) => Verdict::CompileError,
        None if outcomes.is_empty() => Verdict::Skipped,
        None => Verdict::overall(results(group, cases, outcomes).map(|(_, own)| own.verdict())),
    };
    let verdicts: Vec<_> = problem.groups.iter().map(|group| (group, verdict_of(group))).collect();
    let mut groups = Vec::new();
    for &(group, own) in &verdicts {
        let needs = group.all_needs(&problem.groups);
        let needed = verdicts.iter().filter(|(other, _)| needs.contains(&other.name.as_str()));
        let unmet = needed.map(|&(_, theirs)| theirs).find(|&theirs| theirs != Verdict::Accepted);
        // A fresh case may be worth more to a checker than the stored ones are.
        let earned = earned(group, results(group, cases, outcomes).collect());
        groups.push(GroupReport {
            name: group.name.clone(),
            points: if unmet.is_some() { 0.0 } else { round_points(earned).min(group.points) },
            max_points: group.points,
            verdict: Verdict::overall([own].into_iter().chain(unmet)),
        });
    }
    let points = round_points(groups.iter().map(|group| group.points).sum());
    Some(Points { points, max_points, groups })
}

fn results<'a>(
    group: &'a Group,
    cases: &'a [Case],
    outcomes: &'a [Outcome],
) -> impl Iterator<Item = (&'a Case, &'a Outcome)> + Clone {
    cases.iter().zip(outcomes).filter(|(case, _)| case.groups.contains(&group.name))
}

/// What these cases of the group earn, whatever it needs.
fn earned(group: &Group, results: Vec<(&Case, &Outcome)>) -> f64 {
    let is_fresh = |(case, _): &&(&Case, &Outcome)| case.kind == CaseKind::Fresh;
    let stored = results.len() - results.iter().filter(is_fresh).count();
    let parts = if group.scoring == Scoring::Each { stored.max(1) } else { 1 };
    // What the group would give if all its cases went as this one.
    let at_its_rate = |(_, outcome): &(&Case, &Outcome)| match outcome.cause {
        Cause::Scored { score: Score::Points(points), .. } => points * parts as f64,
        Cause::Scored { score: Score::Share(share), .. } => share * group.points,
        Cause::Passed(_) => group.points,
        _ => 0.0,
    };
    let mut rates: Vec<_> = results.iter().map(at_its_rate).collect();
    if group.scoring == Scoring::Each {
        // Memorised cases must not make up for the fresh ones.
        let fresh = results.iter().filter(is_fresh).map(at_its_rate).collect();
        rates = [rates, fresh].into_iter().filter_map(mean).collect();
    }
    rates.into_iter().reduce(f64::min).unwrap_or(0.0)
}

fn mean(rates: Vec<f64>) -> Option<f64> {
    (!rates.is_empty()).then(|| rates.iter().sum::<f64>() / rates.len() as f64)
}

/// Of three: on the hidden cases, on the fresh ones, and on all.
fn lowest_pass_rate(cases: &[Case], outcomes: &[Outcome]) -> f64 {
    let rate = |kind: Option<CaseKind>| {
        let own = cases
            .iter()
            .zip(outcomes)
            .filter(|(case, _)| kind.is_none_or(|kind| case.kind == kind));
        let passed = own.clone().filter(|(_, outcome)| outcome.verdict() == Verdict::Accepted);
        let total = own.count();
        (total > 0).then(|| percent(passed.count() as f64, total as f64))
    };
    let rates = [Some(CaseKind::Hidden), Some(CaseKind::Fresh), None].into_iter().filter_map(rate);
    rates.reduce(f64::min).unwrap_or(0.0)
}

/// To two decimals. Rounding never makes it 100.
fn percent(part: f64, whole: f64) -> f64 {
    if part == whole { 100.0 } else { ((1e4 * part / whole).round() / 100.0).min(99.99) }
}
