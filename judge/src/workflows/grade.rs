//! Grades a class, or one shard of it.

use crate::evaluate::{
    CaseDigests, Cases, Deadline, Evaluator, Judge, Options, Reference, Reuse, Turn, Until,
};
use crate::generate::FreshCases;
use crate::model::{
    Case, CaseKind, Event, Events, GradeReport, GradedProblem, Hint, Problem, REPORT_FORMAT,
    ReferenceCost, Result, RunReport, Shard, Submission, Verdict, in_milliseconds,
};
use crate::source::Candidate;
use crate::submissions::{Class, FoundSubmission};
use crate::text::list_names;

#[derive(Clone, Copy)]
pub struct Fresh {
    pub count: u16,
    pub seed: u64,
}

pub struct GradeOptions<'a> {
    pub fresh: Option<Fresh>,
    pub shard: Option<Shard>,
    /// Whether earlier outcomes are ignored.
    pub afresh: bool,
    pub reveal: bool,
    pub deadline: Option<Deadline>,
    pub events: Events<'a>,
}

/// One problem, made ready once for all its submissions.
struct Assignment<'a> {
    evaluator: Evaluator<'a>,
    options: &'a GradeOptions<'a>,
    submissions: &'a [FoundSubmission],
    /// A submission that is one of the problem's references, and so cannot serve as one.
    contender: Option<Candidate>,
    /// The stored ones, then the fresh ones.
    cases: Cases,
    digests: CaseDigests,
    _fresh: Option<FreshCases>,
}

/// An `Err` is a fault of a problem or of the machine, never of a submission.
pub fn grade(judge: &Judge, class: &Class, options: &GradeOptions) -> Result<GradeReport> {
    let problems = class.slugs().into_iter().map(|slug| class.matcher.load(slug));
    let problems = problems.collect::<Result<Vec<_>>>()?;
    let prepare =
        |problem| Assignment::new(judge, problem, class.submissions_for(problem), options);
    let assignments = problems.iter().map(prepare).collect::<Result<Vec<_>>>()?;

    let Shard { index, count } = options.shard.unwrap_or(Shard::WHOLE);
    let all = assignments.iter().flat_map(|it| it.submissions.iter().map(move |found| (it, found)));
    let share: Vec<_> = all.skip(index - 1).step_by(count).collect();
    (options.events)(Event::Started { steps: share.iter().map(|it| it.0.cases.len()).sum() });
    // The last builds start while a shared part would still be in the making.
    judge.builder.demand.expect(share.len().saturating_sub(2 * judge.settings.workers));
    let describe = || judge.map(&assignments, |it| Ok(it.describe()));
    // Each worker builds a program and then runs its cases, so only a few are ever held open.
    let grade_all = || {
        judge.map_in_turns(options.deadline, &share, |(assignment, found), turn| {
            assignment.grade(found, turn)
        })
    };
    let (submissions, problems) = judge.join(grade_all, describe);
    let mut report = GradeReport {
        set: class
            .matcher
            .chosen
            .first()
            .map_or(&class.matcher.set.name, |problem| &problem.set)
            .clone(),
        sandbox: judge.enforcement()?,
        time_factor: judge.settings.time_factor,
        fresh: options.fresh.map_or(0, |fresh| fresh.count.into()),
        seed: options.fresh.map(|fresh| fresh.seed),
        shard: options.shard,
        roster: class.census(),
        problems: problems?,
        assignment: class.matcher.chosen.iter().map(|problem| problem.slug.clone()).collect(),
        unanswered: class.unanswered(),
        submissions: submissions?,
        unplaced: class.unplaced.clone(),
        ..GradeReport::default()
    };
    report.sort();
    Ok(report)
}

impl<'a> Assignment<'a> {
    fn new(
        judge: &'a Judge,
        problem: &'a Problem,
        submissions: &'a [FoundSubmission],
        options: &'a GradeOptions<'a>,
    ) -> Result<Self> {
        judge.builder.check_includes(&problem.secrets)?;
        let evaluator = Evaluator::new(judge, problem)?;
        let contender = (submissions.iter())
            .filter_map(|found| found.path()?.canonicalize().ok())
            .find(|real| problem.references.iter().any(|it| real.starts_with(&it.path)))
            .map(Candidate::Path);
        let make = |Fresh { count, seed }| {
            (options.events)(Event::Generating(&problem.slug));
            let reference = Reference::trusted(&evaluator, contender.as_ref())?;
            let reference = reference.ok_or_else(|| Reference::missing(problem))?;
            FreshCases::new(&evaluator, &reference, seed, count.into())
        };
        let fresh = options.fresh.map(make).transpose()?;
        if let Some(why) = fresh.as_ref().and_then(|it| it.shortfall.as_ref()) {
            let warning =
                format!("some fresh cases of {} are smaller than planned: {why}", problem.slug);
            (options.events)(Event::Warning(&warning));
        }
        let cases = Cases::all(judge, problem, fresh.as_ref().map_or(&[], |fresh| &fresh.cases))?;
        if fresh.is_some() {
            warn_of_stale_groups(problem, &cases, options.events);
        }
        let digests = evaluator.digests(&cases)?;
        Ok(Self { evaluator, options, submissions, contender, cases, digests, _fresh: fresh })
    }

    fn evaluation_options<'b>(&'b self, author: Option<&'b str>) -> Options<'b> {
        let reuse = Reuse { digests: &self.digests, author, afresh: self.options.afresh };
        Options { until: Until::End, reuse: Some(reuse), ..Options::default() }
    }

    /// The problem as a report names it. The reference is only a yardstick here, so one that does
    /// not work on this machine is left out. A wrong answer of its own puts the case in doubt.
    fn describe(&self) -> GradedProblem {
        // The submissions come first when time is short.
        let cancelled = &|| self.options.deadline.is_some_and(Deadline::is_near);
        let run = || {
            if cancelled() {
                return None;
            }
            let reference = Reference::untried(&self.evaluator, self.contender.as_ref()).ok()??;
            let options = Options { cancelled, ..self.evaluation_options(None) };
            let outcomes = self.evaluator.run(&reference.program, &self.cases, &options).ok()?;
            Some((reference.name, reference.needs_raw(&outcomes), outcomes))
        };
        let (name, needs_raw, outcomes) = run().unwrap_or_default();
        let cost = || {
            outcomes.iter().all(|it| it.verdict() == Verdict::Accepted).then_some(ReferenceCost {
                name: name.into(),
                cpu_ms: in_milliseconds(outcomes.iter().map(|it| it.cpu).max()?),
                memory_kib: outcomes.iter().map(|it| it.memory).max()? >> 10,
            })
        };
        let names = self.evaluator.problem.case_names(self.options.reveal);
        let stored = names.into_iter().zip(&outcomes);
        let disputed = stored.filter(|(_, outcome)| outcome.verdict() == Verdict::WrongAnswer);
        let Problem { slug, title, .. } = self.evaluator.problem;
        let digest = self.digests.whole(&self.cases);
        GradedProblem {
            slug: slug.clone(),
            title: title.clone(),
            digest,
            reference: cost(),
            disputed: disputed.map(|(name, _)| name).collect(),
            needs_raw,
            max_points: self.evaluator.problem.max_points(),
        }
    }

    /// Whatever goes wrong is part of the result, and stops nobody else.
    fn grade(&self, found: &FoundSubmission, turn: Option<&Turn>) -> Submission {
        let (evaluator, events) = (&self.evaluator, self.options.events);
        let steps = |event: Event| {
            if matches!(event, Event::Step) {
                events(event)
            }
        };
        let options =
            Options { events: &steps, turn, ..self.evaluation_options(Some(found.author())) };
        let secrets = &evaluator.problem.secrets;
        let candidate = found.candidate(secrets);
        let result = match &candidate {
            Ok(candidate) => evaluator.evaluate(candidate, &self.cases, &options),
            Err(error) => Err(error.clone()),
        };
        let error = result.as_ref().err().map(|error| found.localise(&error.to_string()));
        let mut evaluation = result.unwrap_or_else(|_| evaluator.unjudged(&self.cases, &options));
        (evaluation.outcomes.len()..self.cases.len()).for_each(|_| events(Event::Step));
        for hints in
            evaluation.outcomes.iter_mut().map(|it| &mut it.hints).chain([&mut evaluation.hints])
        {
            // These name the files beside it.
            hints.retain(|it| !found.among_strangers || !matches!(it, Hint::JudgedAlone(_)));
        }
        let (name, score) = (found.shown().display().to_string(), evaluation.score);
        let mut run = RunReport::for_author(evaluator.problem, name, &self.cases, evaluation);
        if error.is_some() {
            run.verdict = Verdict::JudgeError;
        }
        if !self.options.reveal {
            run.conceal();
        }
        events(Event::Graded(run.verdict));
        let sources = candidate.and_then(|own| found.sources(own, secrets)).unwrap_or_default();
        Submission {
            author: found.owner.name.clone(),
            id: found.owner.id.clone(),
            late: found.late(),
            attempt: found.attempt,
            source_digest: sources.text_digest(&evaluator.judge.builder.languages),
            score,
            duplicate: found.duplicate,
            chosen_by: Some(found.chosen_by.to_string()),
            outranked: found.is_outranked,
            error,
            format: REPORT_FORMAT,
            report: "run".into(),
            run,
        }
    }
}

/// A program can memorise such a group, which the teacher meant to rule out.
fn warn_of_stale_groups(problem: &Problem, cases: &[Case], events: Events) {
    let has_fresh = |name: &&String| {
        cases.iter().any(|it| it.kind == CaseKind::Fresh && it.groups.contains(name))
    };
    let names = problem.groups.iter().filter(|it| it.points > 0.0).map(|it| &it.name);
    let stale: Vec<_> = names.filter(|name| !has_fresh(name)).collect();
    if !stale.is_empty() {
        let (slug, names) = (&problem.slug, list_names(stale));
        events(Event::Warning(&format!(
            "these groups of {slug} have no fresh case: {names}; raise --fresh, and give each a rule that random inputs can meet"
        )));
    }
}
