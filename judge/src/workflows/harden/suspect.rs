//! The programs that cases should catch, and what is known of each.

use std::collections::BTreeMap;

use parking_lot::Mutex;

use super::solvers::Solvers;
use crate::model::{ACCEPTED, Edit, Label, Result, Verdict};
use crate::mutate::mutants;
use crate::source::{Candidate, Role};
use crate::submissions::read_program;
use crate::text::{decode, lossy};

/// The most mutants of the reference, and of all the other right solutions together.
const OF_REFERENCE: usize = 70;
const OF_OTHERS: usize = 24;

pub(super) struct Suspect {
    pub name: String,
    pub kind: Kind,
    pub candidate: Candidate,
    /// Whether it passes the cases that `harden` did not make.
    pub is_missed: bool,
    /// Whether any of the problem's cases catches it.
    pub was_caught: bool,
    /// By the probe's place in the pool.
    pub reactions: Mutex<BTreeMap<usize, Reaction>>,
}

pub(super) enum Kind {
    /// Of the known solution at this place.
    Mutant(usize, Edit),
    Wrong(Label),
    /// With its author. It may well be right.
    Against(String),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reaction {
    Passes,
    Fails(Verdict),
    /// It fails, but on another machine it might not. This never decides between two inputs, so
    /// that a seed gives the same cases everywhere.
    Stalls(Verdict),
}

impl Suspect {
    /// None if it has not been run on the probe at this place.
    pub fn reaction(&self, place: usize) -> Option<Reaction> {
        self.reactions.lock().get(&place).copied()
    }

    pub fn fails(&self, place: usize) -> bool {
        matches!(self.reaction(place), Some(Reaction::Fails(_)))
    }

    pub fn fails_any(&self) -> bool {
        self.reactions.lock().values().any(|reaction| matches!(reaction, Reaction::Fails(_)))
    }

    /// The first of `places` that is known to catch it.
    pub fn catcher(&self, places: &[usize]) -> Option<usize> {
        let catches =
            |&place: &usize| !matches!(self.reaction(place), None | Some(Reaction::Passes));
        places.iter().copied().find(catches)
    }
}

pub(super) fn gather(solvers: &Solvers) -> Result<Vec<Suspect>> {
    let Solvers { evaluator, options, .. } = solvers;
    let (problem, languages) = (evaluator.problem, &evaluator.judge.builder.languages);
    let mut suspects = Vec::new();
    let mut add = |name: &str, kind, candidate| {
        let (name, reactions) = (name.into(), Mutex::default());
        suspects.push(Suspect {
            name,
            kind,
            candidate,
            is_missed: true,
            was_caught: false,
            reactions,
        })
    };
    for known in solvers.known.iter().filter(|known| known.label != ACCEPTED) {
        add(known.name(), Kind::Wrong(known.label), Candidate::Path(known.solution.path.clone()));
    }
    for found in options.against {
        // What cannot be read is no program, and no case changes that.
        let Ok(candidate) = found.candidate(&problem.secrets) else { continue };
        add(&found.shown().to_string_lossy(), Kind::Against(found.author().into()), candidate);
    }
    let others = solvers.right().count().max(2) - 1;
    for original in solvers.right() {
        let most =
            if original == 0 { OF_REFERENCE } else { (OF_OTHERS + others - original) / others };
        let known = &solvers.known[original];
        let program = read_program(&known.solution.path, Role::Setter, &[], problem, languages)?;
        // Only the main file is changed, so a program without a source gives no mutant.
        let Some((main, source)) = program.main_source(&problem.slug) else { continue };
        let Some(language) = languages.for_file(&main) else { continue };
        for mutant in mutants(&lossy(&decode(&source)), language, options.seed, most) {
            let candidate = program.clone().with_source(&main, mutant.source.into());
            add(known.name(), Kind::Mutant(original, mutant.edit), candidate);
        }
    }
    Ok(suspects)
}
