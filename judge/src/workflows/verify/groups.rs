//! Whether each group has the cases that its points need.

use super::subject::Subject;
use crate::evaluate::Cases;
use crate::model::{Case, CaseKind, Check, Error, Finding, Group, Problem, Verification};

/// Gives the cases, each with its groups as far as those are known.
pub(super) fn check(subject: &Subject, report: &mut Verification) -> Cases {
    let problem = subject.problem;
    match Cases::all(subject.evaluator.judge, problem, &[]) {
        Ok(cases) => {
            let faults = problem.groups.iter().filter_map(|group| exposure(problem, group, &cases));
            report.object(problem, faults);
            cases
        }
        Err(error) => {
            let Error { message, help, .. } = error.for_setter();
            report.faults.push(Finding::new(Check::Groups, message, help.unwrap_or_default()));
            Cases::some(problem.cases.clone())
        }
    }
}

/// A problem without hidden cases is meant to be open, and so is left alone.
fn exposure(problem: &Problem, group: &Group, cases: &[Case]) -> Option<Finding> {
    let name = &group.name;
    let guards = |case: &Case| case.kind.is_hidden() && case.groups.contains(name);
    if group.points == 0.0 || problem.count(CaseKind::Hidden) == 0 || cases.iter().any(guards) {
        return None;
    }
    let message =
        format!("the group `{name}` has only tests, so copying their answers earns its points");
    Some(Finding::new(Check::Groups, message, "add a validator to it, or give it `points = 0`"))
}
