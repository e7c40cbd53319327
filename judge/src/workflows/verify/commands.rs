//! Whether each recorded command still prints its case's input.

use super::subject::Subject;
use crate::model::{Case, Check, Data, Finding, GeneratedBy, Result, Verification};
use crate::problem::InputCommand;
use crate::text::read_all;

/// What running a case's command again gave.
pub(super) enum Rerun {
    /// The stored input; or the case records no command.
    Same,
    /// Another input, which is valid.
    Changed(Data),
    /// No valid input, and why.
    Failed(String),
}

pub(super) fn check(subject: &Subject, report: &mut Verification) -> Result<()> {
    let Subject { problem, evaluator, options, .. } = subject;
    let on_change = match options.update {
        true => "it must print the same each time, and the reference must answer that",
        false => "if the program is right, `judge verify --update` rewrites the case",
    };
    let check = |case: &Case| {
        let (what, help) = match rerun(subject, case)? {
            Rerun::Same => return Ok(None),
            Rerun::Changed(_) => ("prints another input than the stored one".into(), on_change),
            Rerun::Failed(why) => (why, "correct the program, or remove the case's `generated_by`"),
        };
        let message = format!("the command of `{}` {what}", case.name);
        Ok(Some(Finding::new(Check::GeneratedBy, message, help)))
    };
    report.faults.extend(evaluator.judge.map(&problem.cases, check)?.into_iter().flatten());
    Ok(())
}

pub(super) fn rerun(subject: &Subject, case: &Case) -> Result<Rerun> {
    let Subject { problem, inputs, options, .. } = subject;
    let Some(GeneratedBy::Command(text)) = &case.generated_by else { return Ok(Rerun::Same) };
    let input = match InputCommand::recorded(&problem.folder, text).and_then(|it| inputs.run(&it)) {
        Ok(Ok(printed)) => {
            let (stored, input) = (read_all(&case.input)?, inputs.ended_as_stored(&printed));
            if stored == input.as_bytes() || stored == printed.as_bytes() {
                return Ok(Rerun::Same);
            }
            Data::bytes(input)
        }
        Ok(Err(why)) if options.hides(case) => return Ok(Rerun::Failed(why.concealed())),
        Ok(Err(why)) => return Ok(Rerun::Failed(why.to_string())),
        Err(error) => return Ok(Rerun::Failed(format!("cannot be run: {}", error.message))),
    };
    let Some(why) = inputs.check_for(case, &input)? else { return Ok(Rerun::Changed(input)) };
    let why = if options.hides(case) { why.concealed() } else { why.to_string() };
    Ok(Rerun::Failed(format!("prints an input that is not valid: {why}")))
}
