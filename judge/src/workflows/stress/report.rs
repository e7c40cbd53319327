//! Builds the programs, has them searched, and reports.

use std::path::Path;

use super::duel::{Duel, StressOptions};
use super::full_size::try_full_size;
use super::search::{Found, search};
use crate::evaluate::{Evaluator, Options, Reference};
use crate::generate::Inputs;
use crate::model::{Outcome, Result, StressReport, Verdict};
use crate::report::words;
use crate::source::Candidate;

pub fn stress(
    evaluator: &Evaluator,
    candidate: &Candidate,
    options: &StressOptions,
) -> Result<StressReport> {
    let (problem, inputs) = (evaluator.problem, &Inputs::new(evaluator)?);
    inputs.can_make()?;
    let StressOptions { debug, language, .. } = *options;
    let build = evaluator.build(candidate, &Options { debug, language, ..Options::default() })?;
    let name = options.reference.map(Path::to_string_lossy).unwrap_or_default();
    let reference = match options.reference {
        Some(path) => Some(Reference::given(evaluator, path, &name)?),
        None => Reference::trusted(evaluator, Some(candidate))?,
    };
    let reference = reference.as_ref();
    let interrupted = (options.catch_interrupt)()?;
    let mut full_size = None;
    let (language, compiler_output, found) = match &build {
        Err(failure) => (
            &failure.language,
            Some(words::build_log(failure)),
            Found { hints: failure.hints.clone(), ..Found::default() },
        ),
        Ok(program) => {
            let is_failure = |outcome: &Outcome| outcome.verdict().is_failure();
            let duel = &Duel {
                evaluator,
                reference,
                candidate: program,
                is_failure,
                inputs,
                options,
                interrupted,
            };
            let mut found = search(duel)?;
            full_size = try_full_size(duel, candidate, &mut found)?;
            (&program.language, None, found)
        }
    };
    let interrupted = interrupted();
    let verdict = match &found.counterexample {
        Some(counterexample) => counterexample.verdict,
        None if compiler_output.is_some() => Verdict::CompileError,
        None if interrupted => Verdict::Skipped,
        None => Verdict::Accepted,
    };
    Ok(StressReport {
        problem: problem.slug.clone(),
        set: problem.set.clone(),
        candidate: candidate.to_string(),
        language: language.clone(),
        reference: reference.map(|it| it.name.into()),
        seed: options.seed,
        runs: found.runs as u32,
        verdict,
        sandbox: evaluator.judge.enforcement()?,
        compiler_output,
        hints: found.hints.iter().map(words::hint).collect(),
        largest_bytes: found.largest_bytes,
        compared_bytes: found.compared_bytes,
        full_size,
        stopped_growing: found.stopped_growing.is_some(),
        stopped_because: found.stopped_growing,
        interrupted,
        counterexample: found.counterexample,
        unread: match (&problem.input.description, &problem.input.generator) {
            (Some(description), None) => description.unread(),
            _ => Vec::new(),
        },
    })
}
