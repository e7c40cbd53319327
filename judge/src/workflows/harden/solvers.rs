//! The problem's known solutions, and whether an input is one that they all bear out.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use parking_lot::Mutex;

use super::probe::{Answered, Origin, Probe, Recipe};
use crate::build::Program;
use crate::cache::Key;
use crate::evaluate::{Evaluator, Judge, Options, Reference};
use crate::generate::{Draw, IfHard, Inputs};
use crate::input_spec::Description;
use crate::language::Language;
use crate::model::{
    ACCEPTED, Cancelled, Case, CaseKind, Cause, Data, Disagreement, Event, Events, Label, Limits,
    Result, Solution, Verdict,
};
use crate::report::words;
use crate::source::{Candidate, Role};
use crate::submissions::{FoundSubmission, read_program};
use crate::text::{decode, list_names, lossy};

/// A solution that may be too slow is only watched for this long, to see that it does not crash.
const GLANCE: Duration = Duration::from_millis(300);

pub struct HardenOptions<'a> {
    pub seed: u64,
    /// The most cases to add.
    pub max: usize,
    pub against: &'a [FoundSubmission],
    pub dry_run: bool,
    pub events: Events<'a>,
}

pub(super) struct Solvers<'a> {
    pub options: &'a HardenOptions<'a>,
    pub evaluator: &'a Evaluator<'a>,
    pub inputs: &'a Inputs<'a>,
    reference: &'a Reference<'a>,
    /// The reference first, then the other right ones, then the wrong ones.
    pub known: Vec<Known<'a>>,
    /// By the program's place in `known`.
    disagreements: Mutex<BTreeMap<usize, Disagreement>>,
}

pub(super) struct Known<'a> {
    pub solution: &'a Solution,
    pub label: Label,
    pub program: Program,
}

/// The main file of a known solution, from which changed copies are made.
pub(super) struct MainSource<'a> {
    program: Candidate,
    file: PathBuf,
    pub text: String,
    pub language: &'a Language,
}

impl MainSource<'_> {
    pub fn with_text(&self, text: String) -> Candidate {
        self.program.clone().with_source(&self.file, text.into())
    }
}

impl Known<'_> {
    pub fn name(&self) -> &str {
        self.solution.submission_name().unwrap_or(&self.solution.name)
    }
}

impl<'a> Solvers<'a> {
    pub fn new(
        inputs: &'a Inputs,
        reference: &'a Reference,
        options: &'a HardenOptions,
    ) -> Result<Self> {
        let (evaluator, problem) = (inputs.evaluator, inputs.problem);
        let must_fail = |known: &&Solution| known.label.as_ref().is_ok_and(Label::must_fail);
        let wrong = problem.solutions.iter().filter(must_fail).filter(|it| !it.links_out);
        let mut solutions: Vec<_> = problem.references.iter().chain(wrong).collect();
        solutions.sort_by_key(|it| it.name != reference.name);
        solutions.dedup_by_key(|it| &it.path);
        let built = evaluator.judge.map(&solutions, |&solution| {
            let build =
                evaluator.build(&Candidate::Path(solution.path.clone()), &Options::default());
            Ok(match (build, &solution.label) {
                (Ok(Ok(program)), &Ok(label)) => Ok(Known { solution, label, program }),
                _ => Err(solution.name.as_str()),
            })
        })?;
        let unbuilt = list_names(built.iter().filter_map(|build| build.as_ref().err()));
        if !unbuilt.is_empty() {
            let warning = format!("left out, as they do not build here: {unbuilt}");
            (options.events)(Event::Warning(&warning));
        }
        let known = built.into_iter().flatten().collect();
        Ok(Self { options, evaluator, inputs, reference, known, disagreements: Mutex::default() })
    }

    /// Does `work` on each item, with a progress bar that says `part`. Once `cancelled`, the rest give none.
    pub fn each<I: Sync, T: Send>(
        &self,
        part: &str,
        items: &[I],
        cancelled: Cancelled,
        work: impl Fn(&I) -> Result<Option<T>> + Sync,
    ) -> Result<Vec<Option<T>>> {
        let events = self.options.events;
        self.announce(part, items.len());
        self.evaluator.judge.map(items, |item| {
            let result = if cancelled() { Ok(None) } else { work(item) };
            events(Event::Step);
            result
        })
    }

    pub fn announce(&self, part: &str, steps: usize) {
        (self.options.events)(Event::Started { steps });
        (self.options.events)(Event::Checking { problem: &self.evaluator.problem.slug, part });
    }

    /// A time of the reference's that decides how much is tried. It is kept in the cache, so that a
    /// later run tries as much.
    pub fn first_measured(
        &self,
        what: &str,
        measure: impl FnOnce() -> Result<Option<Duration>>,
    ) -> Result<Duration> {
        let Judge { builder, settings, .. } = self.evaluator.judge;
        let key = Key::new("pace").with(what).with(self.known[0].program.digest()?);
        let key = key.with([u8::from(settings.confine)]);
        if let Some(&time) = builder.cache.notes(&key).first() {
            return Ok(time);
        }
        Ok(measure()?.inspect(|time| builder.cache.add_note(&key, time)).unwrap_or_default())
    }

    /// What the reference took on it, when it was first asked.
    pub fn pace(&self, probe: &Probe) -> Result<Duration> {
        let time = || Ok(self.answer(probe)?.map(|answered| answered.time));
        self.first_measured(&probe.hash.to_hex(), time)
    }

    /// The places in `known` of the right ones.
    pub fn right(&self) -> impl Iterator<Item = usize> {
        (0..self.known.len()).filter(|&it| self.known[it].label == ACCEPTED)
    }

    /// The description, if any input that it gives can be put to the reference alone.
    pub fn changeable(&self) -> Option<&'a Description> {
        self.inputs.maker().filter(|_| self.inputs.problem.interactor.is_none())
    }

    /// None for a program that has no source.
    pub fn source(&self, known: usize) -> Result<Option<MainSource<'a>>> {
        let (problem, languages) =
            (self.evaluator.problem, &self.evaluator.judge.builder.languages);
        let path = &self.known[known].solution.path;
        let program = read_program(path, Role::Setter, &[], problem, languages)?;
        Ok(program.main_source(&problem.slug).and_then(|(file, bytes)| {
            let (language, text) = (languages.for_file(&file)?, lossy(&decode(&bytes)));
            Some(MainSource { program, file, text, language })
        }))
    }

    /// None if it does not compile, or Ctrl-C ends the build. A changed copy of a known solution
    /// `is_copy`, and may be in a language that the problem denies to solvers.
    pub fn build(
        &self,
        candidate: &Candidate,
        is_copy: bool,
        cancelled: Cancelled,
    ) -> Result<Option<Program>> {
        let options = Options { cancelled, any_language: is_copy, ..Options::default() };
        match self.evaluator.build(candidate, &options) {
            Err(_) if cancelled() => Ok(None),
            build => Ok(build?.ok()),
        }
    }

    /// None if it gives no valid input.
    pub fn draw(&self, recipe: &Recipe) -> Result<Option<String>> {
        let Recipe { index, size, ref shape, rule } = *recipe;
        let (shape, rule) = (Some(shape), rule.map(|rule| &self.inputs.groups[rule]));
        let draw =
            Draw { shape, rule, ..Draw::new(self.options.seed, index, size, IfHard::TryOnce) };
        Ok(self.inputs.draw(draw)?.input().ok())
    }

    /// `input` is valid.
    pub fn probe(&self, input: &str, origin: Origin) -> Result<Probe> {
        let input = Data::bytes(self.inputs.ended_as_stored(input));
        Probe::new(self.inputs, input, origin, self.known.len())
    }

    /// None if the reference fails on it.
    pub fn answer<'p>(&self, probe: &'p Probe) -> Result<Option<&'p Answered>> {
        let answered = probe.answered.get_or_init(|| {
            let cause = match self.reference.timed_answer(&probe.input)? {
                Ok((output, time)) => {
                    let case = Case::new("", CaseKind::Hidden, probe.input.clone());
                    return Answered::new(self.inputs, Case { output, ..case }, time).map(Some);
                }
                Err(Cause::ReferenceFailed(_, failure)) => Cause::Failed(failure),
                Err(cause) => cause,
            };
            self.object(0, probe, &cause).map(|()| None)
        });
        answered.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// How long a known solution takes. None if it gets a verdict that its label does not allow.
    pub fn time(&self, known: usize, probe: &Probe) -> Result<Option<Duration>> {
        let Some(Answered { case, .. }) = self.answer(probe)? else { return Ok(None) };
        let (Known { label, program, .. }, limits) =
            (&self.known[known], self.evaluator.problem.limits);
        let run = || {
            let glance = Limits { time: GLANCE.min(limits.time), ..limits };
            let limits = label.allows(Verdict::TimeLimit).then_some(glance);
            let options = Options { limits, ..Options::default() };
            let outcome = self.evaluator.run_case(program, case, &options)?;
            if outcome.verdict() == Verdict::Accepted || label.allows(outcome.verdict()) {
                return Ok(Some(outcome.cpu));
            }
            self.object(known, probe, &outcome.cause).map(|()| None)
        };
        probe.times[known].get_or_init(run).clone()
    }

    /// Whether all the right solutions pass it.
    pub fn agree(&self, probe: &Probe) -> Result<bool> {
        self.right().try_fold(true, |all, known| Ok(self.time(known, probe)?.is_some() && all))
    }

    fn object(&self, known: usize, probe: &Probe, cause: &Cause) -> Result<()> {
        let input = probe.text()?;
        let mut found = self.disagreements.lock();
        if found.get(&known).is_none_or(|it| (input.len(), &input) < (it.input.len(), &it.input)) {
            let (program, reference) =
                (self.known[known].name().into(), self.known[0].name().into());
            let (label, verdict, message) =
                (self.known[known].label.folder, cause.verdict(), words::cause(cause));
            found
                .insert(known, Disagreement { program, label, reference, verdict, message, input });
        }
        Ok(())
    }

    /// Gives those found since the last call, each with the smallest input seen.
    pub fn take_disagreements(&self) -> Vec<Disagreement> {
        std::mem::take(&mut *self.disagreements.lock()).into_values().collect()
    }
}
