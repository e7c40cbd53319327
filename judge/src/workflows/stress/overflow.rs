//! Where no answer can be compared, a checked build still shows an overflow.

use super::duel::{Bout, Duel};
use crate::evaluate::Options;
use crate::generate::{Draw, IfHard};
use crate::input_spec::{Shape, Size};
use crate::model::{Cancelled, Event, Outcome, Result, Verdict};
use crate::source::Candidate;

/// What the checked builds of C, C++ and Rust say of an integer or an array that overflows.
const SIGNS: [&str; 5] = [
    "signed integer overflow",
    "-buffer-overflow",
    "out of bounds for type",
    "__n < this->size()",
    " with overflow",
];
/// A hash wraps around on an input of this size, however small its values. A sum or a product of them does not.
const SMALL: Size = Size::Within(40);
const SMALL_INPUTS: usize = 6;

#[derive(PartialEq)]
pub(super) enum Overflow {
    /// The language has no checked build, or that does not build here.
    Unchecked,
    Checked,
    /// Small inputs have it too. With what the checked build said.
    Meant(String),
}

/// Hands the first of `inputs` that overflows to `blame`, with the duel in which it does.
pub(super) fn find_overflow(
    duel: &Duel,
    candidate: &Candidate,
    inputs: &[&str],
    blame: impl FnOnce(&Duel, Bout) -> Result<()>,
) -> Result<Overflow> {
    let Duel { evaluator, options, interrupted, .. } = *duel;
    if !duel.candidate.has_checked_build() {
        return Ok(Overflow::Unchecked);
    }
    (options.events)(Event::Started { steps: inputs.len() });
    (options.events)(Event::AtFullSize("looking for overflows"));
    let (language, limit) = (options.language, evaluator.problem.limits.time);
    let build = Options { debug: true, language, cancelled: interrupted, ..Options::default() };
    let checked = match evaluator.build(candidate, &build) {
        Ok(Ok(program)) => program,
        Err(error) if !interrupted() => return Err(error),
        _ => return Ok(Overflow::Unchecked),
    };
    let duel =
        &Duel { candidate: &checked, is_failure: |outcome| said(outcome).is_some(), ..*duel };
    let overflows = |input: &str, cancelled: Cancelled| {
        let run = |cancelled: Cancelled| duel.try_input(input, limit, cancelled);
        Ok(duel.unless_interrupted(cancelled, run)?.flatten())
    };
    let large = evaluator.judge.find_first(inputs.len(), |place, cancelled| {
        (options.events)(Event::Step);
        overflows(inputs[place], cancelled)
    })?;
    let Some((_, large)) = large else { return Ok(Overflow::Checked) };

    let shape = Some(&Shape::small_values());
    let small = evaluator.judge.find_first(SMALL_INPUTS, |index, cancelled| {
        let draw = Draw { shape, ..Draw::new(options.seed, index as u32, SMALL, IfHard::GiveUp) };
        duel.inputs.draw(draw)?.input().map_or(Ok(None), |input| overflows(&input, cancelled))
    })?;
    match small.as_ref().and_then(|(_, small)| said(&small.outcome)) {
        Some(said) => Ok(Overflow::Meant(said.into())),
        None if interrupted() => Ok(Overflow::Unchecked),
        None => blame(duel, large).map(|()| Overflow::Checked),
    }
}

/// The line of standard error that tells of an overflow.
fn said(outcome: &Outcome) -> Option<&str> {
    let detail = outcome.detail.as_ref().filter(|_| outcome.verdict() == Verdict::RuntimeError)?;
    detail.stderr.lines().find(|line| SIGNS.iter().any(|sign| line.contains(sign)))
}
