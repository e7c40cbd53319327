//! Finds the programs that the cases miss, and the inputs that catch them.

use std::collections::HashMap;

use super::chase::Chase;
use super::probe::Probe;
use super::solvers::Solvers;
use super::suspect::{Kind, Reaction, Suspect};
use crate::model::{Cancelled, Result};

/// Right solutions other than the reference are often slow to start, so their mutants get fewer inputs.
const FOR_OTHERS: usize = 50;
/// Where every run is over at once, a program gets so many more.
const FOR_NATIVE: usize = 500;

pub(super) struct Search<'a> {
    pub solvers: &'a Solvers<'a>,
    /// By Ctrl-C.
    pub cancelled: Cancelled<'a>,
    /// The problem's cases.
    pub cases: Vec<Probe>,
    pub pool: Vec<Probe>,
    pub suspects: Vec<Suspect>,
}

/// A probe that catches a program, by its place in the pool, and a smaller input that does too.
struct Witness {
    place: usize,
    shrunk: String,
}

impl Search<'_> {
    /// Tries the problem's cases on each suspect, and keeps those that build.
    pub fn try_present(&mut self, suspects: Vec<Suspect>) -> Result<()> {
        let Self { solvers, cancelled, .. } = *self;
        solvers.evaluator.judge.builder.demand.expect(suspects.len());
        let part = "building wrong programs, and trying the cases";
        let tried = solvers.each(part, &suspects, cancelled, |suspect| {
            let Some(chase) = Chase::start(suspect, solvers, cancelled)? else { return Ok(None) };
            let (hardened, own) = self.cases.iter().partition(|case| case.is_hardened());
            let is_missed = chase.passes_all(own)?;
            let was_caught = !is_missed || !chase.passes_all(hardened)?;
            Ok((!cancelled()).then_some((is_missed, was_caught)))
        })?;
        for (suspect, tried) in suspects.into_iter().zip(tried) {
            if let Some((is_missed, was_caught)) = tried {
                self.suspects.push(Suspect { is_missed, was_caught, ..suspect });
            }
        }
        Ok(())
    }

    /// Adds smaller forms of the witnesses to the pool, and tries each program on all of them.
    pub fn hunt(&mut self, likely: &[usize]) -> Result<()> {
        let witnesses = self.chase_missed("searching", |chase| self.witness(chase, likely))?;
        let mut tried: Vec<usize> = witnesses.iter().map(|witness| witness.place).collect();
        let mut places: HashMap<_, _> = self.pool.iter().map(|probe| probe.hash).zip(0..).collect();
        for input in self.joined(witnesses.into_iter().map(|witness| witness.shrunk).collect()) {
            let probe = self.solvers.probe(&input)?;
            tried.push(*places.entry(probe.hash).or_insert_with(|| {
                self.pool.push(probe);
                self.pool.len() - 1
            }));
        }
        self.chase_missed("comparing the inputs found", |chase| {
            if chase.suspect.fails_any() {
                for &place in &tried {
                    chase.react(&self.pool, place)?;
                }
            }
            Ok(None::<()>)
        })?;
        Ok(())
    }

    /// Tries the program on the small `likely` probes. If none catches it, it looks for one that does.
    fn witness(&self, chase: &Chase, likely: &[usize]) -> Result<Option<Witness>> {
        let probes = &self.pool;
        let is_large = |place: &usize| probes[*place].is_large;
        let (likely_large, likely_small): (Vec<_>, Vec<_>) =
            likely.iter().copied().partition(is_large);
        for &place in &likely_small {
            if let Reaction::Stalls(_) = chase.react(probes, place)? {
                return Ok(None);
            }
        }
        if chase.suspect.catcher(&likely_small).is_some() {
            return Ok(None);
        }
        let searched = probes.partition_point(|probe| probe.is_searched);
        let (large, mut order): (Vec<_>, Vec<_>) = (0..searched).partition(is_large);
        if matches!(chase.suspect.kind, Kind::Mutant(1.., _)) {
            order.truncate(FOR_OTHERS);
        } else {
            let problem = self.solvers.evaluator.problem;
            let is_cheap = chase.program.is_native()
                && self.solvers.known[0].program.is_native()
                && problem.helpers().next().is_none()
                && problem.input.validators.is_empty();
            let more = (searched..probes.len()).filter(|place| is_cheap && !is_large(place));
            order.extend(more.take(FOR_NATIVE).chain(likely_large).chain(large));
        }
        match chase.first_catcher(probes, &order)? {
            Some(place) if chase.suspect.fails(place) && !is_large(&place) => {
                Ok(Some(Witness { place, shrunk: chase.shrink(&probes[place])? }))
            }
            _ => Ok(None),
        }
    }

    /// Finds out whether `plan` catches each missed program.
    pub fn try_plan(&self, plan: &[usize]) -> Result<()> {
        let check = |chase: &Chase| match chase.suspect.catcher(plan) {
            None => chase.first_catcher(&self.pool, plan),
            known => Ok(known),
        };
        self.chase_missed("trying the new cases", check).map(drop)
    }

    fn chase_missed<T: Send>(
        &self,
        part: &str,
        work: impl Fn(&Chase) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<T>> {
        let missed = Vec::from_iter(self.suspects.iter().filter(|suspect| suspect.is_missed));
        let found = self.solvers.each(part, &missed, self.cancelled, |suspect| {
            let chase = Chase::start(suspect, self.solvers, self.cancelled)?;
            chase.as_ref().map_or(Ok(None), &work)
        })?;
        Ok(found.into_iter().flatten().collect())
    }

    /// As few inputs as can hold all their instances.
    fn joined(&self, mut inputs: Vec<String>) -> Vec<String> {
        inputs.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        inputs.dedup();
        let Some(description) = &self.solvers.inputs.description else { return inputs };
        let mut joined: Vec<String> = Vec::new();
        for input in inputs {
            if let Some(last) = joined.last_mut()
                && let Some(both) = description.join(last, &input)
            {
                *last = both;
            } else {
                joined.push(input);
            }
        }
        joined
    }
}
