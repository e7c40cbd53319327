//! Rewrites the inputs whose command now prints another, and the expected outputs that a corrected
//! reference disagrees with.

use super::commands::{Rerun, rerun};
use super::subject::Subject;
use crate::compare::compare;
use crate::evaluate::Reference;
use crate::model::{Case, Comparison, Data, Error, Result, Update, Verdict};
use crate::problem::{Editor, Side};
use crate::text::{open, read_all};

/// What a case is to become.
struct Correction {
    input: Option<Data>,
    output: Data,
}

/// Leaves alone the cases whose input is not valid, and those that the reference cannot answer. The
/// checks that follow report them.
pub(super) fn update(subject: &Subject) -> Result<Vec<Update>> {
    let Subject { problem, evaluator, inputs, options } = subject;
    Editor::file_of(problem)?;
    let missing = || Reference::missing(problem);
    let reference = match problem.interactor {
        Some(_) => None,
        None => Some(Reference::untried(evaluator, None)?.ok_or_else(missing)?),
    };
    let correction = |case: &Case| {
        let input = match rerun(subject, case)? {
            Rerun::Changed(input) => Some(input),
            _ if inputs.check_for(case, &case.input)?.is_some() => return Ok(None),
            _ => None,
        };
        match &reference {
            Some(reference) => corrected(reference, case, input),
            // No program gives what an interactor finds in its answer file.
            None => Ok(input.is_some().then(|| Correction { input, output: case.output.clone() })),
        }
    };
    let corrections = evaluator.judge.map(&problem.cases, correction)?;
    if corrections.iter().all(Option::is_none) {
        return Ok(Vec::new());
    }

    let mut editor = Editor::open(problem)?;
    let mut updates = Vec::new();
    for (case, correction) in problem.cases.iter().zip(corrections) {
        let Some(Correction { input, output }) = correction else { continue };
        let old = read_all(&case.input)?;
        let is_same =
            |now: &Case| now.name == case.name && read_all(&now.input).is_ok_and(|now| now == old);
        let index = editor.problem.cases.iter().position(is_same);
        let index = index.ok_or_else(|| {
            Error::new(format!("`{}` changed during the update", case.name)).help("run it again")
        })?;
        if let Some(input) = &input {
            editor.set(index, Side::Input, &read_all(input)?)?;
        }
        let mismatch = compare(&Comparison::Exact, &mut open(&case.output)?, &mut open(&output)?)?;
        if mismatch.is_some() {
            editor.set(index, Side::Output, &read_all(&output)?)?;
        }
        let diff = mismatch.filter(|_| !options.hides(case)).map(|(_, diff)| diff);
        updates.push(Update { case: case.name.clone(), new_input: input.is_some(), diff });
    }
    editor.save()?;
    Ok(updates)
}

/// With the reference's output, if the stored one will not do or there is a new `input`, and this one would.
fn corrected(
    reference: &Reference,
    case: &Case,
    input: Option<Data>,
) -> Result<Option<Correction>> {
    let asked = input.as_ref().unwrap_or(&case.input).clone();
    let Ok(output) = reference.answer(&asked)? else { return Ok(None) };
    let new = Case { input: asked, output, ..case.clone() };
    let accepts = |case: &Case, output: &Data| {
        let cause = reference.evaluator.judge_output(case, output);
        cause.map(|cause| cause.verdict() == Verdict::Accepted)
    };
    let is_failed = input.is_none() && !accepts(case, &new.output)?;
    // The stored output is then right for the input as it is stored.
    if is_failed && reference.evaluator.fails_by_added_newline(&reference.program, case)? {
        return Ok(None);
    }
    let is_outdated = input.is_some() || is_failed || !accepts(case, &case.output)?;
    let is_better = is_outdated && accepts(&new, &new.output)?;
    Ok(is_better.then_some(Correction { input, output: new.output }))
}
