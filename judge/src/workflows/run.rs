//! Judges one candidate: on some of the problem's cases, or on an input of the solver's own.

use crate::evaluate::{Cases, Evaluator, Options, Reference};
use crate::generate::Inputs;
use crate::model::{
    Case, CaseKind, Cause, Comparison, Error, Hint, Problem, Result, RunReport, Verdict,
};
use crate::source::Candidate;
use crate::text::{fold_name, suggest};

/// A case is run if it is of one of the kinds and has one of the names. An empty list allows all.
#[derive(Debug, Default)]
pub struct Selection {
    pub names: Vec<String>,
    pub kinds: Vec<CaseKind>,
}

/// The report hides nothing.
pub fn run(
    evaluator: &Evaluator,
    candidate: &Candidate,
    selection: &Selection,
    options: &Options,
) -> Result<RunReport> {
    let problem = evaluator.problem;
    problem.require_cases()?;
    let cases = match selection.names.is_empty() && selection.kinds.is_empty() {
        true => Cases::all(evaluator.judge, problem, &[])?,
        false => Cases::some(selection.apply(problem)?),
    };
    let evaluation = evaluator.evaluate(candidate, &cases, options)?;
    Ok(RunReport::new(problem, candidate.to_string(), &cases, evaluation))
}

/// The reference gives `case` its expected output. Without one, the candidate's output is still shown.
pub fn run_own_input(
    evaluator: &Evaluator,
    candidate: &Candidate,
    mut case: Case,
    options: &Options,
) -> Result<RunReport> {
    let build = evaluator.build(candidate, options)?;
    let mut unanswered = None;
    if build.is_ok() && evaluator.problem.interactor.is_none() {
        let answer = match Reference::trusted(evaluator, Some(candidate)) {
            Ok(Some(reference)) => reference.answer(&case.input)?,
            Ok(None) => Err(Cause::NoReference),
            Err(error) => Err(Cause::ProblemError(error.to_string())),
        };
        match answer {
            Ok(output) => case.output = output,
            // No checker is asked about an output that has no answer.
            Err(cause) => (unanswered, case.comparison) = (Some(cause), Some(Comparison::Exact)),
        }
    }
    let cases = Cases::some(vec![case]);
    let mut evaluation = evaluator.evaluate_build(&build, &cases, options)?;
    if let (Some(cause), [outcome]) = (unanswered, &mut evaluation.outcomes[..]) {
        if let Some(detail) = &mut outcome.detail {
            (detail.expected, detail.diff, detail.near_miss) = (None, None, None);
        }
        outcome.hints.retain(|it| !matches!(it, Hint::Prompt | Hint::Tolerance));
        outcome.cause = match (cause, &outcome.cause) {
            (Cause::NoReference, Cause::Failed(it) | Cause::FailedAtEnd(it)) => Cause::Failed(*it),
            (cause, _) => {
                evaluation.hints.clear();
                cause
            }
        };
    }
    let mut report = RunReport::new(evaluator.problem, candidate.to_string(), &cases, evaluation);

    // The solver may try what they like, but even the reference's answer to an invalid input means nothing.
    let doubt = match Inputs::new(evaluator).and_then(|inputs| inputs.check(&cases[0].input)) {
        Ok(None) => return Ok(report),
        Ok(Some(why)) => format!("this input breaks the problem's rules: {why}"),
        Err(error) => format!("this input could not be checked: {error}"),
    };
    match report.verdict {
        // A reference that has failed on an invalid input is not the news.
        Verdict::JudgeError => report.cases[0].message.insert_str(0, &format!("{doubt}\n")),
        _ => report.hints.push(doubt),
    }
    Ok(report)
}

impl Selection {
    /// Never empty, and in problem order.
    fn apply(&self, problem: &Problem) -> Result<Vec<Case>> {
        let named =
            self.names.iter().map(|name| find(problem, name)).collect::<Result<Vec<_>>>()?;
        let has_kind = |case: &Case| self.kinds.is_empty() || self.kinds.contains(&case.kind);
        if let Some(case) = named.iter().find(|case| !has_kind(case)) {
            let (name, kind) = (&case.name, case.kind.name());
            let message = format!("`{name}` is a {kind}, which this selection leaves out");
            return Err(Error::new(message).help("use --case without --tests or --validators"));
        }
        let is_named =
            |case: &Case| named.is_empty() || named.iter().any(|named| named.name == case.name);
        let cases: Vec<_> =
            problem.cases.iter().filter(|case| has_kind(case) && is_named(case)).cloned().collect();
        match self.kinds.first() {
            Some(kind) if cases.is_empty() => {
                let kind = kind.name();
                Err(Error::new(format!("{} has no {kind}s", problem.slug))
                    .help(format!("leave out --{kind}s")))
            }
            _ => Ok(cases),
        }
    }
}

/// By its exact name; else by the only name that differs just in letter case or separators.
fn find<'a>(problem: &'a Problem, name: &str) -> Result<&'a Case> {
    if let Some(case) = problem.cases.iter().find(|case| case.name == name) {
        return Ok(case);
    }
    let alike: Vec<_> =
        problem.cases.iter().filter(|case| fold_name(&case.name) == fold_name(name)).collect();
    if let [only] = alike[..] {
        return Ok(only);
    }
    let help = suggest(name, problem.cases.iter().map(|case| case.name.as_str()), "the cases are");
    Err(Error::new(format!("{} has no case named `{name}`", problem.slug)).help(help))
}
