//! Names the cases that are still lacking, and tells what they change.

use std::collections::{BTreeMap, BTreeSet};

use super::goals::Goal;
use super::probe::Probe;
use super::search::Search;
use super::suspect::{Dossier, Kind, Reaction};
use crate::model::{
    Case, ChangedVerdict, GeneratedBy, HardenReport, HardenedCase, Survivor, Verdict,
};

const NAME_CHARACTERS: usize = 80;

impl Search<'_> {
    pub(super) fn summary(&self, plan: &[usize]) -> (HardenReport, Vec<Case>) {
        let probes = &self.pool.probes;
        let (problem, description) =
            (self.solvers.evaluator.problem, self.solvers.inputs.description.as_ref());
        let named = self.lacking(plan);
        let places = Vec::from_iter(plan.iter().copied().filter(|it| named.contains_key(it)));
        let mut report = HardenReport {
            problem: problem.slug.clone(),
            set: problem.set.clone(),
            seed: self.options.seed,
            dry_run: self.options.dry_run,
            interrupted: (self.options.cancelled)(),
            cases: problem.cases.len(),
            disagreements: self.solvers.take_disagreements(),
            ..HardenReport::default()
        };
        report.added.extend(places.iter().map(|place| HardenedCase {
            name: named[place].clone(),
            input_bytes: probes[*place].bytes,
            counts: description.map(|it| it.counts(&probes[*place].profile)).unwrap_or_default(),
            mutants: 0,
            programs: Vec::new(),
        }));
        self.dossiers.iter().for_each(|dossier| tell(&mut report, dossier, &places));
        report.mutated.dedup();
        report.limited &= plan.len() == self.options.max;

        for feature in description.map(|it| it.stated_features()).unwrap_or_default() {
            let has = |probe: &Probe| probe.profile.features.contains_key(&feature);
            let before = self.cases().any(has);
            if before || probes.iter().any(has) {
                report.bounds.count(before, places.iter().any(|&place| has(&probes[place])));
            }
        }
        let case = |place: &usize| {
            let case = probes[*place].answer()?.case.clone();
            Some(Case {
                name: named[place].clone(),
                generated_by: Some(GeneratedBy::Harden),
                ..case
            })
        };
        (report, places.iter().filter_map(case).collect())
    }

    fn cases(&self) -> impl Iterator<Item = &Probe> {
        self.present.own.iter().chain(&self.present.earlier)
    }

    /// The probes of `plan` that do something which the problem's cases do not, each with a free name.
    fn lacking(&self, plan: &[usize]) -> BTreeMap<usize, String> {
        let (goals, probes) = (self.goals(), &self.pool.probes);
        let met: BTreeSet<Goal> = self.cases().flat_map(|case| goals.shown_by(case)).collect();
        let mut open = Vec::new();
        let is_new = |&&place: &&usize| self.cases().all(|case| case.hash != probes[place].hash);
        for &place in plan.iter().filter(is_new) {
            let mut own = &goals.shown_by(&probes[place]) - &met;
            for (suspect, dossier) in self.dossiers.iter().enumerate() {
                if !dossier.was_caught && dossier.catcher(&[place]).is_some() {
                    own.insert(Goal::Catch(suspect));
                }
            }
            open.push((place, own));
        }

        let mut taken: BTreeSet<_> =
            self.solvers.evaluator.problem.cases.iter().map(|it| it.name.clone()).collect();
        let mut named = BTreeMap::new();
        for (place, own) in open.iter().filter(|(_, own)| !own.is_empty()) {
            let is_sole = |goal: &&Goal| {
                open.iter().all(|(other, goals)| other == place || !goals.contains(goal))
            };
            let has_sole = own.iter().any(|goal| is_sole(&goal));
            let telling = own.iter().filter(|goal| !has_sole || is_sole(goal));
            let name = goals.name(&probes[*place], telling);
            let name: String = name.chars().take(NAME_CHARACTERS).collect();
            let numbered = (2..).map(|number| format!("{name} ({number})"));
            let mut names = [name.trim().to_owned()].into_iter().chain(numbered);
            named.extend(names.find(|name| taken.insert(name.clone())).map(|name| (*place, name)));
        }
        named
    }
}

/// `added` holds the places in the pool of `report.added`.
fn tell(report: &mut HardenReport, dossier: &Dossier, added: &[usize]) {
    let (name, before) = (dossier.suspect.name.clone(), dossier.was_caught);
    let catcher = dossier.catcher(added).filter(|_| !before);
    let (survives, case) =
        (!before && catcher.is_none(), added.iter().position(|&it| Some(it) == catcher));
    report.limited |= survives && dossier.fails_any();
    match (case.map(|it| &mut report.added[it]), &dossier.suspect.kind) {
        (Some(case), Kind::Mutant(..)) => case.mutants += 1,
        (Some(case), _) => case.programs.push(name.clone()),
        (None, _) => {}
    }
    match &dossier.suspect.kind {
        Kind::Mutant(_, edit) => {
            report.mutants.count(before, !survives);
            report.mutated.push(name.clone());
            // After Ctrl-C, most have not been searched for.
            let is_told = survives && !report.interrupted;
            report
                .survivors
                .extend(is_told.then(|| Survivor { program: name, edit: edit.clone() }));
        }
        Kind::Wrong(_) => {
            report.wrong_submissions.count(before, !survives);
            report.uncaught.extend(survives.then_some(name));
        }
        Kind::Against(author) => {
            report.against.count(before, !survives);
            let reaction = catcher.and_then(|place| dossier.reaction(place));
            if let Some(Reaction::Fails(after) | Reaction::Stalls(after)) = reaction
                && let Some(case) = case
            {
                report.changed.push(ChangedVerdict {
                    author: author.clone(),
                    candidate: name,
                    before: Verdict::Accepted,
                    after,
                    case: report.added[case].name.clone(),
                });
            }
        }
    }
}
