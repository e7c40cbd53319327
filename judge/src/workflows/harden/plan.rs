//! Settles on the cases to have.

use std::collections::BTreeSet;

use super::goals::Goals;
use super::probe::Probe;
use super::search::Search;
use super::select::{Choice, select};
use super::suspect::Reaction;
use crate::model::{NEVER, Result};

/// How often the choice is made again, after some of it turned out unfit.
const ROUNDS: usize = 40;

impl Search<'_> {
    pub(super) fn goals(&self) -> Goals<'_> {
        Goals::new(self.solvers.inputs, &self.suspects, self.pool.iter().chain(self.own_cases()))
    }

    fn own_cases(&self) -> impl Iterator<Item = &Probe> {
        self.cases.iter().filter(|case| !case.is_hardened())
    }

    /// The probes that do the most beside the problem's own cases. The first `known` solutions have
    /// been seen to keep to their labels on each.
    pub(super) fn plan(&self, known: usize) -> Result<Vec<usize>> {
        // What was only aimed at is quickly made again, so after Ctrl-C it is left for the next run.
        let is_wanted = |place: usize| {
            !(self.cancelled)() || self.suspects.iter().any(|suspect| suspect.fails(place))
        };
        let mut plan = Vec::new();
        for _ in 0..ROUNDS {
            let goals = self.goals();
            let met: BTreeSet<_> = self.own_cases().flat_map(|case| goals.shown_by(case)).collect();
            let mut choices = Vec::new();
            for (place, probe) in self.pool.iter().enumerate() {
                if !probe.is_rejected() && is_wanted(place) {
                    let goals = &goals.met_by(place, probe) - &met;
                    choices.push(Choice { place, bytes: probe.bytes, goals });
                }
            }
            choices.retain(|choice| !choice.goals.is_empty());
            plan = select(&choices, &goals, self.solvers.options.max);
            if self.keep_fit(&mut plan, known)? {
                break;
            }
        }
        Ok(plan)
    }

    /// While there is room, adds a probe for each program that only stalls, and that `plan` misses.
    pub(super) fn add_stalls(&self, plan: &mut Vec<usize>) -> Result<()> {
        for suspect in &self.suspects {
            let stalls = |&place: &usize| {
                matches!(suspect.reaction(place), Some(Reaction::Stalls(_)))
                    && !self.pool[place].is_large
            };
            if plan.len() < self.solvers.options.max && suspect.catcher(plan).is_none() {
                plan.extend((0..self.pool.len()).find(stalls));
                self.keep_fit(plan, self.solvers.known.len())?;
            }
        }
        Ok(())
    }

    /// Whether all were fit to be cases.
    fn keep_fit(&self, plan: &mut Vec<usize>, known: usize) -> Result<bool> {
        let (solvers, probes, count) = (self.solvers, &self.pool, plan.len());
        solvers.evaluator.judge.map(plan, |&place| solvers.answer(&probes[place]).map(drop))?;
        let runs = (0..known).flat_map(|known| plan.iter().map(move |&place| (known, place)));
        let time = |&(known, place): &(usize, usize)| solvers.time(known, &probes[place]);
        solvers.each("checking the new cases", &Vec::from_iter(runs), NEVER, time)?;
        plan.retain(|&place| !probes[place].is_rejected());
        Ok(plan.len() == count)
    }
}
