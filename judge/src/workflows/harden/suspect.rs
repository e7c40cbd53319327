//! The programs that cases should catch, and how one fares on an input.

use std::path::Path;
use std::time::Duration;

use super::HardenOptions;
use super::probe::Probe;
use super::solvers::Solvers;
use crate::build::Program;
use crate::evaluate::Options;
use crate::model::{ACCEPTED, Edit, KIB, Label, Limits, Result, Verdict};
use crate::mutate::{Mutant, mutants};
use crate::submissions::{Candidate, Role};
use crate::text::{decode, lossy, read_all};

/// The most mutants of the reference, and of all the other right solutions together.
const OF_REFERENCE: usize = 70;
const OF_OTHERS: usize = 24;
/// A mutant is stopped after this long, and so many times what its original takes.
const HEAD_START: Duration = Duration::from_millis(150);
const SLOWDOWN: u32 = 5;
/// Only a program that is this far over the time limit would be over it on every run.
const CLEAR_MISS: f64 = 1.25;

pub(super) struct Suspect {
    pub name: String,
    pub kind: Kind,
    candidate: Candidate,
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

impl Reaction {
    pub fn failure(self) -> Option<Verdict> {
        match self {
            Self::Passes => None,
            Self::Fails(verdict) | Self::Stalls(verdict) => Some(verdict),
        }
    }
}

pub(super) fn gather(solvers: &Solvers, options: &HardenOptions) -> Result<Vec<Suspect>> {
    let (mut suspects, problem) = (Vec::new(), solvers.evaluator.problem);
    for known in solvers.known.iter().filter(|it| it.label != ACCEPTED) {
        let candidate = Candidate::Path(known.solution.path.clone());
        suspects.push(Suspect {
            name: known.name().into(),
            kind: Kind::Wrong(known.label),
            candidate,
        });
    }
    for found in options.against {
        // What cannot be read is no program, and no case changes that.
        let Ok(candidate) = found.candidate(&problem.secrets) else { continue };
        let (name, kind) =
            (found.shown().display().to_string(), Kind::Against(found.author().into()));
        suspects.push(Suspect { name, kind, candidate });
    }
    let others = solvers.right().count().max(2) - 1;
    for original in solvers.right() {
        let most =
            if original == 0 { OF_REFERENCE } else { (OF_OTHERS + others - original) / others };
        let known = &solvers.known[original];
        for (edit, candidate) in mutate(solvers, &known.solution.path, options.seed, most)? {
            suspects.push(Suspect {
                name: known.name().into(),
                kind: Kind::Mutant(original, edit),
                candidate,
            });
        }
    }
    Ok(suspects)
}

/// Changes the main file only. A program without a source gives none.
fn mutate(
    solvers: &Solvers,
    path: &Path,
    seed: u64,
    most: usize,
) -> Result<Vec<(Edit, Candidate)>> {
    let (languages, slug) =
        (&solvers.evaluator.judge.builder.languages, &solvers.evaluator.problem.slug);
    let original = Candidate::Path(path.into());
    let files = original.files(Role::Setter, &[], solvers.evaluator.problem, languages)?;
    let Some((main, source)) = files.main_source(slug) else { return Ok(Vec::new()) };
    let mutants =
        languages.for_file(&main).map(|it| mutants(&lossy(&decode(&source)), it, seed, most));
    let candidate = |it: Mutant| Some((it.edit, files.with_source(&main, it.source.into())?));
    Ok(mutants.into_iter().flatten().filter_map(candidate).collect())
}

impl Suspect {
    /// None if it does not compile, or Ctrl-C ends the build. A program holds files open, so none
    /// is kept between steps: the cache has them.
    pub fn build(&self, solvers: &Solvers, options: &HardenOptions) -> Result<Option<Program>> {
        let options = Options { cancelled: options.cancelled, ..Options::default() };
        match solvers.evaluator.build(&self.candidate, &options) {
            Err(_) if matches!(self.kind, Kind::Against(_)) || (options.cancelled)() => Ok(None),
            build => Ok(build?.ok()),
        }
    }

    /// An input that is no fit case, and a run that Ctrl-C ends, count as passed.
    pub fn react(
        &self,
        program: &Program,
        probe: &Probe,
        solvers: &Solvers,
        options: &HardenOptions,
    ) -> Result<Reaction> {
        let Some(answered) = solvers.answer(probe)? else { return Ok(Reaction::Passes) };
        let (evaluator, mut limits) = (solvers.evaluator, solvers.evaluator.problem.limits);
        if let Kind::Mutant(original, _) = self.kind {
            let Some(time) = solvers.time(original, probe)? else { return Ok(Reaction::Passes) };
            // A checker may take an answer of any length.
            let is_like_expected = evaluator.problem.helpers().next().is_none();
            let output = if is_like_expected {
                4 * read_all(&answered.case.output)?.len() as u64 + 64 * KIB
            } else {
                u64::MAX
            };
            limits = Limits {
                time: limits.time.min(HEAD_START + time * SLOWDOWN),
                output: limits.output.min(output),
                ..limits
            };
        }
        let run =
            Options { limits: Some(limits), cancelled: options.cancelled, ..Options::default() };
        let outcome = evaluator.run_case(program, &answered.case, &run)?;
        let is_clear =
            outcome.wall.max(outcome.cpu) > evaluator.limits(&run).time.mul_f64(CLEAR_MISS);
        Ok(match (outcome.verdict(), &self.kind) {
            (verdict, _) if !verdict.is_failure() => Reaction::Passes,
            (verdict, Kind::Wrong(label)) if !label.required.contains(&verdict) => Reaction::Passes,
            (verdict @ (Verdict::TimeLimit | Verdict::MemoryLimit), Kind::Mutant(..))
            | (verdict @ Verdict::JudgeError, _) => Reaction::Stalls(verdict),
            (verdict @ Verdict::TimeLimit, _) if !is_clear => Reaction::Stalls(verdict),
            (verdict, _) => Reaction::Fails(verdict),
        })
    }
}
