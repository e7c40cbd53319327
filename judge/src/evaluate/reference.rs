//! The program that answers new inputs.

use std::path::Path;
use std::time::Duration;

use super::{Evaluator, Options, Reuse, Until};
use crate::build::Program;
use crate::model::{Case, CaseKind, Cause, Data, Error, Outcome, Problem, Result, Verdict};
use crate::report::words;
use crate::source::Candidate;
use crate::text::tidy;

pub struct Reference<'a> {
    pub name: &'a str,
    pub program: Program,
    pub evaluator: &'a Evaluator<'a>,
}

impl<'a> Reference<'a> {
    /// Builds the first of the problem's references that is not `candidate`, without trying it.
    pub fn untried(
        evaluator: &'a Evaluator,
        candidate: Option<&Candidate>,
    ) -> Result<Option<Self>> {
        let mut first_error = None;
        for known in &evaluator.problem.references {
            if candidate.is_some_and(|own| own.is(&known.path)) {
                continue;
            }
            match Self::build(evaluator, &known.path, &known.name) {
                // Accepted submissions come in many languages, and one that works here will do.
                Err(error) if known.submission_name().is_some() => first_error.get_or_insert(error),
                result => return result.map(Some),
            };
        }
        first_error.map_or(Ok(None), Err)
    }

    /// As `untried`, once it has passed the stored cases. It is run only on those that are new to it.
    pub fn trusted(
        evaluator: &'a Evaluator,
        candidate: Option<&Candidate>,
    ) -> Result<Option<Self>> {
        let Some(reference) = Self::untried(evaluator, candidate)? else { return Ok(None) };
        let Problem { cases, slug, .. } = evaluator.problem;
        let reuse = Reuse { digests: &evaluator.digests(cases)?, author: None, afresh: false };
        let Some((case, verdict)) = reference.first_miss(cases, Some(reuse))? else {
            return Ok(Some(reference));
        };
        Err(evaluator.problem.error_about(case, |name| {
            let message = format!(
                "the reference {} gets {verdict} on `{name}`, so it cannot answer new inputs",
                reference.name
            );
            Error::new(message).help(format!("see why with `judge verify {slug}`"))
        }))
    }

    /// A solver that the user gave, usually a brute force. It must pass those tests that it has the time for.
    pub fn given(evaluator: &'a Evaluator, path: &Path, name: &'a str) -> Result<Self> {
        let reference = Self::build(evaluator, path, name)?;
        let problem = evaluator.problem;
        match reference.first_miss(&problem.cases[..problem.count(CaseKind::Test)], None)? {
            Some((case, verdict)) if verdict.is_failure() && !verdict.is_over_budget() => {
                let message = format!(
                    "the reference {name} gets {verdict} on `{}` of {}, so it cannot answer new inputs",
                    case.name, problem.slug
                );
                Err(Error::new(message).help("correct it; `judge run` shows why it fails"))
            }
            _ => Ok(reference),
        }
    }

    fn build(evaluator: &'a Evaluator, path: &Path, name: &'a str) -> Result<Self> {
        let options = Options { any_language: true, ..Options::default() };
        match evaluator.build(&Candidate::Path(path.into()), &options)? {
            Ok(program) => Ok(Self { name, program, evaluator }),
            Err(failure) => Err(Error::new(words::uncompiled("reference", path, &failure))),
        }
    }

    /// The first of `cases` that it does not pass.
    fn first_miss(
        &self,
        cases: &'a [Case],
        reuse: Option<Reuse>,
    ) -> Result<Option<(&'a Case, Verdict)>> {
        let options = Options { until: Until::Failure, reuse, ..Options::default() };
        let outcomes = self.evaluator.run(&self.program, cases, &options)?;
        let mut verdicts = cases.iter().zip(outcomes.iter().map(Outcome::verdict));
        Ok(verdicts.find(|(_, verdict)| *verdict != Verdict::Accepted))
    }

    /// Whether one of its wrong answers on the stored cases comes from the newline that the judge adds.
    pub fn needs_raw(&self, outcomes: &[Outcome]) -> bool {
        self.evaluator.problem.cases.iter().zip(outcomes).any(|(case, outcome)| {
            outcome.verdict() == Verdict::WrongAnswer
                && self.evaluator.fails_by_added_newline(&self.program, case).unwrap_or(false)
        })
    }

    pub fn missing(problem: &Problem) -> Error {
        Error::new(format!("{} has no reference solver to answer a new input", problem.slug))
            .help("name one with `reference = \"…\"` in problem.toml, or put one in submissions/accepted/")
    }

    /// Its output, as a stored case would hold it; or how it failed.
    pub fn answer(&self, input: &Data) -> Result<Result<Data, Cause>> {
        Ok(self.timed_answer(input)?.map(|(output, _)| output))
    }

    /// With the time that it took, which is 0 if an interactor needs no answer.
    pub fn timed_answer(&self, input: &Data) -> Result<Result<(Data, Duration), Cause>> {
        let problem = self.evaluator.problem;
        if problem.interactor.is_some() {
            return Ok(Ok((Data::bytes(""), Duration::ZERO)));
        }
        let answer = self.evaluator.task(&self.program, &Options::default()).answer(input)?;
        Ok(match (answer.failure, str::from_utf8(&answer.output)) {
            (Some(failure), _) => Err(Cause::ReferenceFailed(self.name.into(), failure)),
            (None, Ok(text)) if !problem.raw => Ok((Data::bytes(tidy(text)), answer.cpu)),
            (None, _) => Ok((Data::bytes(answer.output), answer.cpu)),
        })
    }
}
