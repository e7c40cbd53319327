//! Names the cases that are still lacking, and tells what they change.

use std::collections::BTreeSet;

use super::goals::Goal;
use super::probe::Probe;
use super::search::Search;
use super::suspect::{Kind, Reaction, Suspect};
use crate::input_spec::Description;
use crate::model::{
    Case, ChangedVerdict, GeneratedBy, HardenReport, HardenedCase, Survivor, Verdict,
};
use crate::workflows::add::numbered;

const NAME_CHARACTERS: usize = 80;

impl Search<'_> {
    pub(super) fn summary(&self, plan: &[usize]) -> (HardenReport, Vec<Case>) {
        let problem = self.solvers.evaluator.problem;
        let description = self.solvers.inputs.description.as_ref();
        let mut report = HardenReport {
            problem: problem.slug.clone(),
            set: problem.set.clone(),
            seed: self.solvers.options.seed,
            dry_run: self.solvers.options.dry_run,
            interrupted: (self.cancelled)(),
            cases: problem.cases.len(),
            disagreements: self.solvers.take_disagreements(),
            ..HardenReport::default()
        };
        let (mut places, mut cases) = (Vec::new(), Vec::new());
        for (place, name) in self.lacking(plan) {
            let probe = &self.pool[place];
            let Some(answer) = probe.answer() else { continue };
            let generated_by = Some(GeneratedBy::Harden);
            cases.push(Case { name: name.clone(), generated_by, ..answer.case.clone() });
            let counts = description.map(|description| description.counts(&probe.profile));
            report.added.push(HardenedCase {
                name,
                input_bytes: probe.bytes,
                counts: counts.unwrap_or_default(),
                ..HardenedCase::default()
            });
            places.push(place);
        }
        self.suspects.iter().for_each(|suspect| tell(&mut report, suspect, &places));
        report.mutated.dedup();
        report.limited &= plan.len() == self.solvers.options.max;

        for feature in description.map(Description::stated_features).unwrap_or_default() {
            let has = |probe: &Probe| probe.profile.features.contains_key(&feature);
            let before = self.cases.iter().any(has);
            if before || self.pool.iter().any(has) {
                report.bounds.count(before, places.iter().any(|&place| has(&self.pool[place])));
            }
        }
        (report, cases)
    }

    /// The probes of `plan` that do something which the problem's cases do not, each with a free name.
    fn lacking(&self, plan: &[usize]) -> Vec<(usize, String)> {
        let (goals, probes) = (self.goals(), &self.pool);
        let met: BTreeSet<Goal> = self.cases.iter().flat_map(|case| goals.shown_by(case)).collect();
        let mut open = Vec::new();
        let is_new =
            |&&place: &&usize| self.cases.iter().all(|case| case.hash != probes[place].hash);
        for &place in plan.iter().filter(is_new) {
            let mut own = &goals.shown_by(&probes[place]) - &met;
            for (index, suspect) in self.suspects.iter().enumerate() {
                if !suspect.was_caught && suspect.catcher(&[place]).is_some() {
                    own.insert(Goal::Catch(index));
                }
            }
            open.push((place, own));
        }

        let stored = &self.solvers.evaluator.problem.cases;
        let mut taken: BTreeSet<_> = stored.iter().map(|case| case.name.clone()).collect();
        let mut named = Vec::new();
        for (place, own) in open.iter().filter(|(_, own)| !own.is_empty()) {
            let is_sole = |goal: &&Goal| {
                open.iter().all(|(other, goals)| other == place || !goals.contains(goal))
            };
            let has_sole = own.iter().any(|goal| is_sole(&goal));
            let telling = own.iter().filter(|goal| !has_sole || is_sole(goal));
            let name = goals.name(&probes[*place], telling);
            let name: String = name.chars().take(NAME_CHARACTERS).collect();
            let free = numbered(&name).find(|name| taken.insert(name.clone()));
            named.extend(free.map(|name| (*place, name)));
        }
        named
    }
}

/// `added` holds the places in the pool of `report.added`.
fn tell(report: &mut HardenReport, suspect: &Suspect, added: &[usize]) {
    let (name, before) = (suspect.name.clone(), suspect.was_caught);
    let catcher = added.iter().position(|&place| !before && suspect.catcher(&[place]).is_some());
    let survives = !before && catcher.is_none();
    report.limited |= survives && suspect.fails_any();
    let case = catcher.map(|index| &mut report.added[index]);
    match &suspect.kind {
        Kind::Mutant(_, edit) => {
            report.mutants.count(before, !survives);
            report.mutated.push(name.clone());
            match case {
                Some(case) => case.mutants += 1,
                // After Ctrl-C, most have not been searched for.
                None if before || report.interrupted => {}
                None => report.survivors.push(Survivor { program: name, edit: edit.clone() }),
            }
        }
        Kind::Wrong(_) => {
            report.wrong_submissions.count(before, !survives);
            match case {
                Some(case) => case.programs.push(name),
                None => report.uncaught.extend(survives.then_some(name)),
            }
        }
        Kind::Against(author) => {
            report.against.count(before, !survives);
            let reaction = catcher.and_then(|index| suspect.reaction(added[index]));
            if let Some((case, Reaction::Fails(after) | Reaction::Stalls(after))) =
                case.zip(reaction)
            {
                case.programs.push(name.clone());
                report.changed.push(ChangedVerdict {
                    author: author.clone(),
                    candidate: name,
                    before: Verdict::Accepted,
                    after,
                    case: case.name.clone(),
                });
            }
        }
    }
}
