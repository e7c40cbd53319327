//! All the checks on one problem, in order.

use super::subject::{Subject, VerifyOptions};
use super::{bounds, cases, commands, groups, junk, margin, programs, tolerance, update};
use crate::evaluate::{Evaluator, Judge, Reference};
use crate::generate::{Draw, IfHard, Inputs};
use crate::input_spec::Size;
use crate::model::{Check, Data, Finding, Problem, Result, Verification, in_milliseconds};
use crate::problem::load;
use crate::report::words;

/// Fills in `report`, which holds what was found so far even if this fails.
pub fn verify(
    judge: &Judge,
    problem: &Problem,
    options: &VerifyOptions,
    report: &mut Verification,
) -> Result<()> {
    (report.problem, report.set) = (problem.slug.clone(), problem.set.clone());
    problem.require_cases()?;
    report.cases = problem.cases.len();
    report.time_limit_ms = in_milliseconds(judge.scaled(problem.limits).time);
    options.announce(problem, "inputs");
    let original = Evaluator::new(judge, problem)?;
    let inputs = &Inputs::new(&original)?;
    report.inputs_checked = inputs.has_rules();

    if options.update {
        options.announce(problem, "updating");
        report.updated =
            update::update(&Subject { problem, evaluator: &original, inputs, options })?;
    }
    let updated =
        problem.file.as_deref().filter(|_| !report.updated.is_empty()).map(load).transpose()?;
    let updated = updated.as_ref().map(|it| Evaluator::new(judge, it)).transpose()?;
    let evaluator = updated.as_ref().unwrap_or(&original);
    let subject = &Subject { problem: evaluator.problem, evaluator, inputs, options };

    cases::check_inputs(subject, report)?;
    commands::check(subject, report)?;
    cases::check_repeats(subject.problem, report)?;
    cases::check_files(subject.problem, report)?;
    cases::check_checker(subject, report)?;
    junk::check(subject, report)?;
    report.warnings.extend(tolerance::check(subject.problem, options)?);
    report.warnings.extend(bounds::check(subject)?);
    let grouped = groups::check(subject, report);
    programs::check(subject, &grouped, report)?;
    margin::check(subject.problem, report);
    report.time_limit_advice = margin::advise(report, judge.settings.time_factor);
    if report.is_clean() && inputs.can_make().is_ok() {
        options.announce(problem, "generated inputs");
        let why = try_generated(evaluator, inputs).unwrap_or_else(|error| Some(error.to_string()));
        let help = "`judge stress` and `judge grade --fresh` depend on generated inputs";
        report.warnings.extend(why.map(|why| Finding::new(Check::Generation, why, help)));
    }
    Ok(())
}

/// What goes wrong with the smallest or the largest input that can be made.
fn try_generated(evaluator: &Evaluator, inputs: &Inputs) -> Result<Option<String>> {
    // The trials have already reported a reference that cannot be built here.
    let Ok(Some(reference)) = Reference::untried(evaluator, None) else { return Ok(None) };
    let smallest = inputs.draw(Draw::new(1, 0, Size::Within(0), IfHard::Insist))?.input()?;
    let largest = inputs.draw(Draw::new(1, 0, Size::Largest, IfHard::Resize))?;
    let shortfall = largest.shortfall();
    for (input, which) in [(smallest, "smallest"), (largest.input()?, "largest")] {
        if let Err(why) = reference.answer(&Data::bytes(input))? {
            let why = words::cause(&why);
            return Ok(Some(format!("the {which} generated input has no answer: {why}")));
        }
    }
    Ok(shortfall.map(|why| format!("only inputs below the largest size can be generated: {why}")))
}
