//! Finds the programs that the cases miss, and the inputs that catch them.

use std::collections::{BTreeMap, HashMap};

use super::HardenOptions;
use super::pool::Pool;
use super::probe::Probe;
use super::solvers::Solvers;
use super::suspect::{Kind, Reaction, Suspect};
use crate::build::Program;
use crate::input_spec::Shrinker;
use crate::model::{Result, Verdict};
use crate::text::{lossy, read_all};

/// Right solutions other than the reference are often slow to start, so their mutants get fewer inputs.
const FOR_OTHERS: usize = 50;
/// Where every run is over at once, a program gets so many more.
const FOR_NATIVE: usize = 500;
/// The smaller inputs to try for one program.
const SHRINK_TRIES: usize = 40;

pub(super) struct Search<'a> {
    pub solvers: &'a Solvers<'a>,
    pub options: &'a HardenOptions<'a>,
}

/// The problem's cases.
pub(super) struct Present {
    /// Those that `harden` did not make.
    pub own: Vec<Probe>,
    pub earlier: Vec<Probe>,
}

/// A suspect that builds, and what is known of it.
#[derive(Clone)]
pub(super) struct Trial<'a> {
    pub suspect: &'a Suspect,
    /// Whether it passes the cases that `harden` did not make.
    pub is_missed: bool,
    /// Whether any of the problem's cases catches it.
    pub was_caught: bool,
    /// By the probe's place in the pool.
    pub reactions: BTreeMap<usize, Reaction>,
}

impl Trial<'_> {
    pub fn fails(&self, probe: usize) -> bool {
        matches!(self.reactions.get(&probe), Some(Reaction::Fails(_)))
    }

    /// The first of `probes` that is known to catch it.
    pub fn catcher(&self, probes: &[usize]) -> Option<usize> {
        probes
            .iter()
            .copied()
            .find(|probe| self.reactions.get(probe).is_some_and(|it| *it != Reaction::Passes))
    }
}

impl Search<'_> {
    pub fn try_present<'s>(
        &self,
        suspects: &'s [Suspect],
        present: &Present,
    ) -> Result<Vec<Trial<'s>>> {
        let (solvers, options) = (self.solvers, self.options);
        solvers.evaluator.judge.builder.demand.expect(suspects.len());
        let places = Vec::from_iter(0..suspects.len());
        options.each(
            solvers.evaluator,
            "building wrong programs, and trying the cases",
            &places,
            |&place| {
                let suspect = &suspects[place];
                let Some(program) = suspect.build(solvers, options)? else { return Ok(None) };
                let original =
                    if let Kind::Mutant(original, _) = suspect.kind { original } else { 0 };
                let passes = |probes: &[Probe]| {
                    let mut probes: Vec<_> = probes.iter().collect();
                    probes.sort_by_cached_key(|probe| {
                        solvers
                            .time(original, probe)
                            .ok()
                            .map(|it| (it.map(|it| it.as_millis() / 20), probe.bytes))
                    });
                    for probe in probes {
                        if suspect.react(&program, probe, solvers, options)? != Reaction::Passes {
                            return Ok(false);
                        }
                    }
                    Result::<bool>::Ok(true)
                };
                let is_missed = passes(&present.own)?;
                let was_caught = !is_missed || !passes(&present.earlier)?;
                let trial = Trial { suspect, is_missed, was_caught, reactions: BTreeMap::new() };
                Ok(Some(trial).filter(|_| !(options.cancelled)()))
            },
        )
    }

    /// Tries each missed program on the `likely` probes. If none catches it, it looks for one that
    /// does, and adds smaller forms of that to the pool.
    pub fn hunt(&self, trials: &mut [Trial], pool: &mut Pool, likely: &[usize]) -> Result<()> {
        let probes = &pool.probes;
        let (large, small): (Vec<usize>, Vec<usize>) =
            likely.iter().partition(|&&it| probes[it].is_large);
        let witnesses = self.with_missed(trials, "searching", |trial, program| {
            for &probe in &small {
                if let Reaction::Stalls(_) = self.react(trial, program, probes, probe)? {
                    return Ok(None);
                }
            }
            if trial.catcher(&small).is_some() {
                return Ok(None);
            }
            let is_other = matches!(trial.suspect.kind, Kind::Mutant(1.., _));
            let (searched_large, searched): (Vec<_>, Vec<_>) =
                (0..pool.searched).partition(|&it| probes[it].is_large);
            let problem = self.solvers.evaluator.problem;
            let is_cheap = program.is_native()
                && self.solvers.known[0].program.is_native()
                && problem.helpers().next().is_none()
                && problem.input.validators.is_empty();
            let more = (pool.searched..probes.len())
                .filter(|&it| is_cheap && !probes[it].is_large)
                .take(FOR_NATIVE);
            let order = match is_other {
                true => &searched[..searched.len().min(FOR_OTHERS)],
                false => &[searched, more.collect(), large.clone(), searched_large].concat(),
            };
            let Some(found) = self.first_catcher(trial, program, probes, order)? else {
                return Ok(None);
            };
            let is_shrinkable = trial.fails(found) && !probes[found].is_large;
            Ok(if is_shrinkable {
                Some((found, self.shrink(trial.suspect, program, &probes[found])?))
            } else {
                None
            })
        })?;

        let (mut tried, shrunk): (Vec<usize>, Vec<String>) = witnesses.into_iter().unzip();
        let mut places: HashMap<_, _> = pool.probes.iter().map(|it| it.hash).zip(0..).collect();
        for input in self.joined(shrunk) {
            let probe = self.solvers.probe(&input, false)?;
            let place = *places.entry(probe.hash).or_insert(pool.probes.len());
            pool.probes.extend((place == pool.probes.len()).then_some(probe));
            tried.push(place);
        }
        self.with_missed(trials, "comparing the inputs found", |trial, program| {
            let is_catchable = trial.reactions.keys().any(|&probe| trial.fails(probe));
            for &probe in tried.iter().filter(|_| is_catchable) {
                self.react(trial, program, &pool.probes, probe)?;
            }
            Ok(None::<()>)
        })?;
        Ok(())
    }

    /// Finds out whether `plan` catches each missed program.
    pub fn try_plan(&self, trials: &mut [Trial], probes: &[Probe], plan: &[usize]) -> Result<()> {
        let check = |trial: &mut Trial, program: &Program| match trial.catcher(plan) {
            None => self.first_catcher(trial, program, probes, plan),
            known => Ok(known),
        };
        self.with_missed(trials, "trying the new cases", check).map(drop)
    }

    fn with_missed<T: Send>(
        &self,
        trials: &mut [Trial],
        part: &str,
        work: impl Fn(&mut Trial, &Program) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<T>> {
        let missed = Vec::from_iter((0..trials.len()).filter(|&it| trials[it].is_missed));
        let done = self.options.each(self.solvers.evaluator, part, &missed, |&place| {
            let mut trial = trials[place].clone();
            let Some(program) = trial.suspect.build(self.solvers, self.options)? else {
                return Ok(None);
            };
            work(&mut trial, &program).map(|found| Some((place, trial.reactions, found)))
        })?;
        let keep = |(place, reactions, found): (usize, _, _)| {
            trials[place].reactions = reactions;
            found
        };
        Ok(done.into_iter().filter_map(keep).collect())
    }

    fn first_catcher(
        &self,
        trial: &mut Trial,
        program: &Program,
        probes: &[Probe],
        order: &[usize],
    ) -> Result<Option<usize>> {
        for &probe in order.iter().take_while(|_| !(self.options.cancelled)()) {
            if self.react(trial, program, probes, probe)? != Reaction::Passes {
                return Ok(Some(probe));
            }
        }
        Ok(None)
    }

    /// Runs it, unless that has been done.
    fn react(
        &self,
        trial: &mut Trial,
        program: &Program,
        probes: &[Probe],
        probe: usize,
    ) -> Result<Reaction> {
        if let Some(&known) = trial.reactions.get(&probe) {
            return Ok(known);
        }
        let reaction = self.confirmed(trial.suspect, program, &probes[probe])?;
        trial.reactions.insert(probe, reaction);
        Ok(reaction)
    }

    /// A failure counts only where the right solutions agree.
    fn confirmed(&self, suspect: &Suspect, program: &Program, probe: &Probe) -> Result<Reaction> {
        let reaction = suspect.react(program, probe, self.solvers, self.options)?;
        Ok(if reaction == Reaction::Passes || self.solvers.agree(probe)? {
            reaction
        } else {
            Reaction::Passes
        })
    }

    fn shrink(&self, suspect: &Suspect, program: &Program, probe: &Probe) -> Result<String> {
        let (input, Solvers { inputs, evaluator, .. }) =
            (lossy(&read_all(&probe.input)?), self.solvers);
        // Only an input validator can vouch for a change to what a generator made.
        let rules = &evaluator.problem.input;
        let description = inputs.description.as_ref().filter(|it| {
            it.can_generate().is_ok() && (rules.generator.is_none() || !rules.validators.is_empty())
        });
        let Some(Ok(mut shrinker)) = description.map(|it| Shrinker::new(it, &input)) else {
            return Ok(input);
        };
        for _ in (0..SHRINK_TRIES).take_while(|_| !(self.options.cancelled)()) {
            let Some(&smaller) = shrinker.proposals(1).first() else { break };
            let reaction = suspect.react(
                program,
                &self.solvers.probe(smaller, false)?,
                self.solvers,
                self.options,
            )?;
            match reaction {
                Reaction::Passes => shrinker.report(None),
                Reaction::Fails(Verdict::TimeLimit) | Reaction::Stalls(_) => break,
                Reaction::Fails(_) => shrinker.report(Some(0)),
            }
        }
        Ok(shrinker.smallest().into())
    }

    /// As few inputs as can hold all their instances.
    fn joined(&self, mut inputs: Vec<String>) -> Vec<String> {
        inputs.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        inputs.dedup();
        let mut joined: Vec<String> = Vec::new();
        for input in inputs {
            let both = joined
                .last()
                .and_then(|last| self.solvers.inputs.description.as_ref()?.join(last, &input));
            joined.truncate(joined.len() - usize::from(both.is_some()));
            joined.push(both.unwrap_or(input));
        }
        joined
    }
}
