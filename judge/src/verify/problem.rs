//! All the checks on one problem, in order.

use super::{cases, margin, programs, update};
use crate::input_spec::Size;
use crate::inputs::Inputs;
use crate::model::{Case, Check, Data, Finding, Problem, Result, Verification, in_milliseconds};
use crate::problem::load;
use crate::run::{Judge, Referee};

pub struct Options<'a> {
    /// First rewrite the expected outputs that the reference disagrees with.
    pub update: bool,
    pub reveal: bool,
    /// Told what is being checked.
    pub on_step: &'a (dyn Fn(&str) + Sync),
}

impl Options<'_> {
    pub(super) fn hides(&self, case: &Case) -> bool {
        case.kind.is_hidden() && !self.reveal
    }
}

/// Fills in `report`, which holds what was found so far even if this fails.
pub fn verify(
    judge: &Judge,
    problem: &Problem,
    options: &Options,
    report: &mut Verification,
) -> Result<()> {
    report.cases = problem.cases.len();
    report.time_limit_ms = in_milliseconds(judge.limits(problem).time);
    (options.on_step)("inputs");
    let inputs = Inputs::new(judge, problem)?;
    report.inputs_checked = inputs.has_rules();
    let invalid = cases::check_inputs(judge, problem, &inputs, options, report)?;

    if options.update {
        (options.on_step)("updating");
        report.updated = update::update(&Referee::new(judge, problem)?, &invalid, options)?;
    }
    let updated =
        problem.file.as_deref().filter(|_| !report.updated.is_empty()).map(load).transpose()?;
    let referee = Referee::new(judge, updated.as_ref().unwrap_or(problem))?;

    cases::check_repeats(referee.problem, report)?;
    cases::check_files(referee.problem, report)?;
    cases::check_checker(&referee, options, report)?;
    programs::check(&referee, options, report)?;
    margin::check(referee.problem, report);
    if report.is_clean() && inputs.can_make().is_ok() {
        (options.on_step)("generated inputs");
        if let Some(why) =
            try_generated(&referee, &inputs).unwrap_or_else(|error| Some(error.to_string()))
        {
            report.warnings.push(Finding::new(
                Check::Generation,
                why,
                "`judge stress` and `judge grade --fresh` depend on generated inputs",
            ));
        }
    }
    Ok(())
}

/// What goes wrong with the smallest or the largest input that can be made.
fn try_generated(referee: &Referee, inputs: &Inputs) -> Result<Option<String>> {
    // The trials have already reported a reference that cannot be built here.
    let Ok(Some(reference)) = referee.unchecked_reference(None) else { return Ok(None) };
    for (size, which) in [(Size::Within(0), "smallest"), (Size::Largest, "largest")] {
        if let Err(why) =
            referee.expected_output(&reference, &Data::bytes(inputs.make(1, 0, size)?))?
        {
            return Ok(Some(why.replace("this input", &format!("the {which} generated input"))));
        }
    }
    Ok(None)
}
