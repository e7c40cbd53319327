//! Rewrites the expected outputs that a corrected reference disagrees with.

use super::VerifyOptions;
use crate::compare::{Mode, compare};
use crate::evaluate::{Evaluator, Reference};
use crate::model::{Case, Data, Error, Result, Update, Verdict};
use crate::problem::Editor;
use crate::text::{open, read_all};

/// Leaves alone the cases named `invalid`, and those that the reference cannot answer. The checks
/// that follow report them.
pub(super) fn update(
    evaluator: &Evaluator,
    invalid: &[String],
    options: &VerifyOptions,
) -> Result<Vec<Update>> {
    let problem = evaluator.problem;
    Editor::file_of(problem)?;
    if problem.interactor.is_some() {
        return Ok(Vec::new());
    }
    let reference =
        Reference::untried(evaluator, None)?.ok_or_else(|| Reference::missing(problem))?;
    let correction = |case: &Case| {
        if invalid.contains(&case.name) { Ok(None) } else { corrected(evaluator, &reference, case) }
    };
    let outputs = evaluator.judge.map(&problem.cases, correction)?;
    if outputs.iter().all(Option::is_none) {
        return Ok(Vec::new());
    }

    let mut editor = Editor::open(problem)?;
    let mut updates = Vec::new();
    for (case, output) in problem.cases.iter().zip(outputs) {
        let Some(output) = output else { continue };
        let input = read_all(&case.input)?;
        let is_same = |now: &Case| {
            now.name == case.name && read_all(&now.input).is_ok_and(|now| now == input)
        };
        let index = editor.problem.cases.iter().position(is_same);
        let index = index.ok_or_else(|| {
            Error::new(format!("`{}` changed during the update", case.name)).help("run it again")
        })?;
        let mismatch = compare(Mode::Exact, &mut open(&case.output)?, &mut output.as_slice())?;
        let diff = mismatch.filter(|_| !options.hides(case)).map(|(_, diff)| diff);
        editor.set_output(index, &output)?;
        updates.push(Update { case: case.name.clone(), diff });
    }
    editor.save()?;
    Ok(updates)
}

/// The reference's output, if the stored one will not do and this one would.
fn corrected(evaluator: &Evaluator, reference: &Reference, case: &Case) -> Result<Option<Vec<u8>>> {
    let Ok(output) = reference.answer(&case.input)? else { return Ok(None) };
    let new = Case { output, ..case.clone() };
    let accepts = |case: &Case, output: &Data| {
        Ok::<_, Error>(evaluator.judge_output(case, output)?.verdict() == Verdict::Accepted)
    };
    let is_outdated = !accepts(case, &new.output)? || !accepts(case, &case.output)?;
    (is_outdated && accepts(&new, &new.output)?).then(|| read_all(&new.output)).transpose()
}
