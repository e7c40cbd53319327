//! Runs one suspect on inputs.

use std::time::Duration;

use super::probe::Probe;
use super::solvers::Solvers;
use super::suspect::{Kind, Reaction, Suspect};
use crate::build::Program;
use crate::evaluate::Options;
use crate::generate::{Patience, Retried, Shrinking};
use crate::model::{Cancelled, KIB, Result, SILENT, Verdict};
use crate::text::{lossy, read_all};

/// A mutant is stopped after this long, and so many times what its original takes.
const HEAD_START: Duration = Duration::from_millis(150);
const SLOWDOWN: u32 = 5;
/// Only a program that is this far over the time limit would be over it on every run.
const CLEAR_MISS: f64 = 1.25;

/// A program holds files open, so none is kept between steps: the cache has them.
pub(super) struct Chase<'a> {
    pub suspect: &'a Suspect,
    pub program: Program,
    solvers: &'a Solvers<'a>,
    cancelled: Cancelled<'a>,
}

impl<'a> Chase<'a> {
    /// None if the suspect does not compile, or Ctrl-C ends the build.
    pub fn start(
        suspect: &'a Suspect,
        solvers: &'a Solvers,
        cancelled: Cancelled<'a>,
    ) -> Result<Option<Self>> {
        let any_language = matches!(suspect.kind, Kind::Mutant(..));
        let options = Options { cancelled, any_language, ..Options::default() };
        match solvers.evaluator.build(&suspect.candidate, &options) {
            Err(_) if matches!(suspect.kind, Kind::Against(_)) || cancelled() => Ok(None),
            build => Ok(build?.ok().map(|program| Self { suspect, program, solvers, cancelled })),
        }
    }

    /// Starts with the cases that are quickest to run.
    pub fn passes_all(&self, mut cases: Vec<&Probe>) -> Result<bool> {
        let original = if let Kind::Mutant(place, _) = self.suspect.kind { place } else { 0 };
        cases.sort_by_cached_key(|case| {
            let time = self.solvers.time(original, case).ok().flatten();
            (time.map(|time| time.as_millis() / 20), case.bytes)
        });
        for case in cases {
            if self.run(case)? != Reaction::Passes {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn first_catcher(&self, pool: &[Probe], places: &[usize]) -> Result<Option<usize>> {
        for &place in places.iter().take_while(|_| !(self.cancelled)()) {
            if self.react(pool, place)? != Reaction::Passes {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// Runs it, unless that has been done. A failure counts only where the right solutions agree.
    pub fn react(&self, pool: &[Probe], place: usize) -> Result<Reaction> {
        if let Some(known) = self.suspect.reaction(place) {
            return Ok(known);
        }
        let mut reaction = self.run(&pool[place])?;
        if reaction != Reaction::Passes && !self.solvers.agree(&pool[place])? {
            reaction = Reaction::Passes;
        }
        self.suspect.reactions.lock().insert(place, reaction);
        Ok(reaction)
    }

    pub fn shrink(&self, failing: &Probe) -> Result<String> {
        let retry = |input: &str, _: Cancelled| {
            let probe = Probe { is_valid: true, ..self.solvers.probe(input)? };
            Ok(match self.run(&probe)? {
                Reaction::Passes => Retried::Passes,
                Reaction::Fails(Verdict::TimeLimit) | Reaction::Stalls(_) => Retried::Stops,
                Reaction::Fails(_) => Retried::Fails(input.to_owned()),
            })
        };
        let mut shrinking = Shrinking {
            inputs: self.solvers.inputs,
            smallest: lossy(&read_all(&failing.input)?),
            retry: &retry,
            checks_first: true,
            patience: Patience::Brief,
            events: SILENT,
            interrupted: self.cancelled,
        };
        // Only an input validator can vouch for a change to what a generator made.
        let rules = &self.solvers.evaluator.problem.input;
        if rules.generator.is_none() || !rules.validators.is_empty() {
            shrinking.by_steps()?;
        }
        Ok(shrinking.smallest)
    }

    /// An input that is no fit case, and a run that Ctrl-C ends, count as passed.
    fn run(&self, probe: &Probe) -> Result<Reaction> {
        let (solvers, kind) = (self.solvers, &self.suspect.kind);
        let Some(answered) = solvers.answer(probe)? else { return Ok(Reaction::Passes) };
        let (evaluator, mut limits) = (solvers.evaluator, solvers.evaluator.problem.limits);
        if let Kind::Mutant(original, _) = *kind {
            let Some(time) = solvers.time(original, probe)? else { return Ok(Reaction::Passes) };
            limits.time = limits.time.min(HEAD_START + time * SLOWDOWN);
            // A checker may take an answer of any length.
            if evaluator.problem.helpers().next().is_none() {
                let expected = read_all(&answered.case.output)?.len() as u64;
                limits.output = limits.output.min(4 * expected + 64 * KIB);
            }
        }
        let run = Options { limits: Some(limits), cancelled: self.cancelled, ..Options::default() };
        let outcome = evaluator.run_case(&self.program, &answered.case, &run)?;
        let is_clear =
            outcome.wall.max(outcome.cpu) > evaluator.limits(&run).time.mul_f64(CLEAR_MISS);
        Ok(match (outcome.verdict(), kind) {
            (verdict, _) if !verdict.is_failure() => Reaction::Passes,
            (verdict, Kind::Wrong(label)) if !label.required.contains(&verdict) => Reaction::Passes,
            (verdict @ (Verdict::TimeLimit | Verdict::MemoryLimit), Kind::Mutant(..))
            | (verdict @ Verdict::JudgeError, _) => Reaction::Stalls(verdict),
            (verdict @ Verdict::TimeLimit, _) if !is_clear => Reaction::Stalls(verdict),
            (verdict, _) => Reaction::Fails(verdict),
        })
    }
}
