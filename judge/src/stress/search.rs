//! Finds a failing input, then makes it as small as it will go.

use std::time::Duration;

use super::duel::{Duel, Failure};
use super::first::first;
use crate::build::Candidate;
use crate::input_spec::{Shrinker, Size};
use crate::inputs::Inputs;
use crate::model::{Counterexample, Data, Error, Limits, Problem, Result, StressReport, Verdict};
use crate::run::{NEVER, Referee, Reference, RunOptions};

/// On a tiny input, a program that runs for this long is most likely in an endless loop. That is
/// enough to go by while shrinking, and only the last input is given the whole time limit.
const HASTY_LIMIT: Duration = Duration::from_millis(300);
/// A slow program is shrunk against a limit this much higher, so that the result is no near miss.
const CLEAR_MISS: f64 = 1.3;
/// Proposals to try when each may take the whole time limit, and when the input was large. These
/// are counts rather than times so that a seed gives the same result on every machine.
const SLOW_TRIES: usize = 6;
const LARGE_TRIES: usize = 300;

pub struct Options<'a> {
    pub seed: u64,
    pub runs: u32,
    pub debug: bool,
    pub on_stage: &'a (dyn Fn(Stage) + Sync),
}

pub enum Stage {
    Searching,
    /// One more random input is done.
    Tried,
    Shrinking {
        bytes: usize,
    },
}

/// The report's `set` is for the caller to fill in.
pub fn stress(referee: &Referee, candidate: &Candidate, options: &Options) -> Result<StressReport> {
    let (judge, problem) = (referee.judge, referee.problem);
    let inputs = Inputs::new(judge, problem)?;
    inputs.can_make()?;
    let build =
        referee.build(candidate, &RunOptions { debug: options.debug, ..RunOptions::default() })?;
    let reference = referee.reference(Some(candidate))?.ok_or_else(|| no_rival(problem))?;
    let (language, compiler_output, found) = match build {
        Err(rejection) => (rejection.language, Some(rejection.log), None),
        Ok(program) => {
            let duel = Duel {
                referee,
                candidate_referee: referee,
                reference: &reference,
                candidate: &program,
            };
            let found = Search { duel, inputs: &inputs, options }.run()?;
            (program.language, None, found)
        }
    };
    let (runs, verdict) = match &found {
        Some((index, counterexample)) => (*index as u32 + 1, counterexample.verdict),
        None if compiler_output.is_some() => (0, Verdict::CompileError),
        None => (options.runs, Verdict::Accepted),
    };
    Ok(StressReport {
        problem: problem.slug.clone(),
        set: String::new(),
        candidate: candidate.to_string(),
        language,
        reference: reference.name,
        seed: options.seed,
        runs,
        verdict,
        sandbox: judge.enforcement()?,
        compiler_output,
        counterexample: found.map(|(_, counterexample)| counterexample),
    })
}

fn no_rival(problem: &Problem) -> Error {
    if Reference::places(problem).is_empty() {
        return Reference::missing(problem);
    }
    Error::new(format!(
        "this is the only solver of {}, so there is nothing to compare it with",
        problem.slug
    ))
    .help("put a second one, such as a brute force, in submissions/accepted/")
}

struct Search<'a> {
    duel: Duel<'a>,
    inputs: &'a Inputs<'a>,
    options: &'a Options<'a>,
}

impl Search<'_> {
    fn run(&self) -> Result<Option<(usize, Counterexample)>> {
        let Referee { judge, problem, .. } = *self.duel.referee;
        let timed = |time| Problem { limits: Limits { time, ..problem.limits }, ..problem.clone() };
        let (hasty, patient) = (
            timed(problem.limits.time.min(HASTY_LIMIT)),
            timed(problem.limits.time.mul_f64(CLEAR_MISS)),
        );
        let (hasty, patient) = (Referee::new(judge, &hasty)?, Referee::new(judge, &patient)?);
        let [hasty, patient] =
            [&hasty, &patient].map(|candidate_referee| Duel { candidate_referee, ..self.duel });

        let (mut start, mut in_haste) = (0, true);
        loop {
            let duel_at =
                |index| if in_haste && self.size(index).is_tiny() { hasty } else { self.duel };
            (self.options.on_stage)(Stage::Searching);
            let found = first(judge, start..self.options.runs as usize, |index, cancelled| {
                let input = self.inputs.make(self.options.seed, index as u32, self.size(index))?;
                let failure = duel_at(index).on(&input, cancelled);
                (self.options.on_stage)(Stage::Tried);
                failure
            })?;
            let Some((index, failure)) = found else { return Ok(None) };
            let (original, size) = (failure.input.clone(), self.size(index));
            let smallest = match failure.report.verdict {
                Verdict::JudgeError => Some(failure),
                Verdict::TimeLimit if in_haste && size.is_tiny() => {
                    let smallest = self.shrink(hasty, failure, usize::MAX)?;
                    self.duel
                        .on(&smallest.input, NEVER)?
                        .filter(|again| again.report.verdict == Verdict::TimeLimit)
                }
                Verdict::TimeLimit => {
                    let mut smallest = self.shrink(patient, failure, SLOW_TRIES)?;
                    // Its message must name the real limit.
                    if smallest.input != original {
                        smallest = self.duel.on(&smallest.input, NEVER)?.unwrap_or(smallest);
                    }
                    Some(smallest)
                }
                _ if matches!(size, Size::ANY | Size::Largest) => {
                    Some(self.shrink(self.duel, failure, LARGE_TRIES)?)
                }
                _ => Some(self.shrink(self.duel, failure, usize::MAX)?),
            };
            match smallest {
                Some(smallest) => {
                    return Ok(Some((index, self.duel.counterexample(smallest, original.len())?)));
                }
                // It was only slow to start.
                None => (start, in_haste) = (index, false),
            }
        }
    }

    fn size(&self, index: usize) -> Size {
        Size::growing(index as u64, self.options.runs.into())
    }

    fn shrink(&self, duel: Duel, mut smallest: Failure, mut tries: usize) -> Result<Failure> {
        let description = self
            .inputs
            .description
            .as_ref()
            .filter(|description| description.can_generate().is_ok());
        let Some(Ok(mut shrinker)) =
            description.map(|description| Shrinker::new(description, &smallest.input))
        else {
            return Ok(smallest);
        };
        let (judge, was_slow) = (duel.referee.judge, smallest.report.verdict == Verdict::TimeLimit);
        let counts = |failure: &Failure| match failure.report.verdict {
            Verdict::JudgeError => false,
            Verdict::TimeLimit => was_slow,
            _ => true,
        };
        loop {
            (self.options.on_stage)(Stage::Shrinking { bytes: shrinker.smallest().len() });
            let proposals = shrinker.proposals(tries.min(2 * judge.settings.workers));
            if proposals.is_empty() {
                return Ok(smallest);
            }
            // Most proposals pass, so the validator is asked only about those that fail.
            let found = first(judge, 0..proposals.len(), |index, cancelled| {
                let Some(failure) = duel.on(proposals[index], cancelled)?.filter(counts) else {
                    return Ok(None);
                };
                Ok(self
                    .inputs
                    .ask_validator(&Data::bytes(&failure.input))?
                    .is_none()
                    .then_some(failure))
            })?;
            let index = found.as_ref().map(|(index, _)| *index);
            tries -= index.map_or(proposals.len(), |index| index + 1);
            shrinker.report(index);
            smallest = found.map_or(smallest, |(_, failure)| failure);
        }
    }
}
