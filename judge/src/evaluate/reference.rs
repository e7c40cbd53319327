//! The program that answers new inputs.

use std::path::Path;

use super::{Evaluator, Options, Reuse, Until};
use crate::build::Program;
use crate::model::{CaseKind, Cause, Data, Error, Outcome, Problem, Result, Verdict};
use crate::submissions::Candidate;
use crate::text::tidy;

pub struct Reference<'a> {
    pub name: &'a str,
    pub program: Program,
    evaluator: &'a Evaluator<'a>,
}

impl<'a> Reference<'a> {
    /// Builds the first of the problem's references that is not `candidate`, without trying it.
    pub fn untried(
        evaluator: &'a Evaluator,
        candidate: Option<&Candidate>,
    ) -> Result<Option<Self>> {
        let (problem, mut first_error) = (evaluator.problem, None);
        for it in
            problem.references.iter().filter(|it| !candidate.is_some_and(|own| own.is(&it.path)))
        {
            match evaluator.build_reference(&it.path) {
                Ok(program) => return Ok(Some(Self { name: &it.name, program, evaluator })),
                // Accepted submissions come in many languages, and one that works here will do.
                Err(error) if it.submission_name().is_some() => {
                    _ = first_error.get_or_insert(error)
                }
                Err(error) => return Err(error),
            }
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
        let options = Options { until: Until::Failure, reuse: Some(reuse), ..Options::default() };
        let outcomes = evaluator.run(&reference.program, cases, &options)?;
        let Some((case, failed)) =
            cases.iter().zip(outcomes).find(|it| it.1.verdict() != Verdict::Accepted)
        else {
            return Ok(Some(reference));
        };
        let (name, verdict) = (reference.name, failed.verdict());
        let message = format!(
            "the reference {name} gets {verdict} on `{}`, so it cannot answer new inputs",
            case.name
        );
        Err(Error::new(message).help(format!("see why with `judge verify {slug}`")))
    }

    /// A solver that the user gave, usually a brute force. It must pass those tests that it has the time for.
    pub fn given(evaluator: &'a Evaluator, path: &Path, name: &'a str) -> Result<Self> {
        let program = evaluator.build_reference(path)?;
        let cases = &evaluator.problem.cases;
        let tests = &cases[..evaluator.problem.count(CaseKind::Test)];
        let outcomes = evaluator.run(
            &program,
            tests,
            &Options { until: Until::Failure, ..Options::default() },
        )?;
        let is_wrong = |it: &Outcome| it.verdict().is_failure() && !it.verdict().is_over_budget();
        let Some((case, failed)) = tests.iter().zip(outcomes).find(|it| is_wrong(&it.1)) else {
            return Ok(Self { name, program, evaluator });
        };
        let (slug, verdict) = (&evaluator.problem.slug, failed.verdict());
        Err(Error::new(format!(
            "the reference {name} gets {verdict} on `{}` of {slug}, so it cannot answer new inputs",
            case.name
        ))
        .help("correct it; `judge run` shows why it fails"))
    }

    pub fn missing(problem: &Problem) -> Error {
        Error::new(format!("{} has no reference solver to answer a new input", problem.slug))
            .help("name one with `reference = \"…\"` in problem.toml, or put one in submissions/accepted/")
    }

    /// Its output, as a stored case would hold it; or how it failed.
    pub fn answer(&self, input: &Data) -> Result<Result<Data, Cause>> {
        let Evaluator { judge, problem, .. } = self.evaluator;
        if problem.interactor.is_some() {
            return Ok(Ok(Data::bytes("")));
        }
        let answer =
            self.evaluator.task(&self.program, &Options::default()).answer(judge, input)?;
        Ok(match (answer.failure, str::from_utf8(&answer.output)) {
            (Some(failure), _) => Err(Cause::ReferenceFailed(self.name.into(), failure)),
            (None, Ok(text)) if !problem.raw => Ok(Data::bytes(tidy(text))),
            (None, _) => Ok(Data::bytes(answer.output)),
        })
    }
}
