//! Judges one candidate: on some of the problem's cases, or on an input of the solver's own.

use std::collections::BTreeSet;

use crate::evaluate::{Cases, Evaluator, Options, Reference};
use crate::generate::Inputs;
use crate::model::{Case, CaseKind, Cause, Comparison, Error, Problem, Result, RunReport, Verdict};
use crate::source::Candidate;
use crate::text::{fold_name, suggest};

/// A case is run if it is of one of the kinds and has one of the names. An empty list allows all.
#[derive(Debug, Default)]
pub struct Selection {
    pub names: Vec<String>,
    pub kinds: Vec<CaseKind>,
    /// Whether hidden cases show their names and their data.
    pub reveal: bool,
}

pub fn run(
    evaluator: &Evaluator,
    candidate: &Candidate,
    selection: &Selection,
    options: &Options,
) -> Result<RunReport> {
    let problem = evaluator.problem;
    problem.require_cases()?;
    let cases = selection.apply(evaluator)?;
    let evaluation = evaluator.evaluate(candidate, &cases, options)?;
    let mut report = RunReport::new(problem, candidate.to_string(), &cases, evaluation);
    if !selection.reveal {
        report.conceal_data();
    }
    Ok(report)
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
        outcome.forget_expected();
        if !matches!((&cause, &outcome.cause), (Cause::NoReference, Cause::Failed(_))) {
            evaluation.hints.clear();
            outcome.cause = cause;
        }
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
    /// Never empty, and in problem order. Events name the cases too, so they are renamed before they run.
    fn apply(&self, evaluator: &Evaluator) -> Result<Cases> {
        let problem = evaluator.problem;
        let shown = problem.case_names(self.reveal);
        if self.names.is_empty() && self.kinds.is_empty() {
            return Ok(Cases::all(evaluator.judge, problem, &[])?.renamed(shown));
        }
        let mut named = BTreeSet::new();
        for name in &self.names {
            named.extend(find(problem, name, &shown)?);
        }
        let has_kind = |case: &Case| self.kinds.is_empty() || self.kinds.contains(&case.kind);
        let mut cases = Vec::new();
        for (index, (case, name)) in problem.cases.iter().zip(shown).enumerate() {
            let is_named = named.contains(&index);
            if is_named && !has_kind(case) {
                let kind = case.kind.name();
                let message = format!("`{name}` is a {kind}, which this selection leaves out");
                return Err(Error::new(message).help("use --case without --tests or --validators"));
            }
            if is_named || named.is_empty() && has_kind(case) {
                cases.push(Case { name, ..case.clone() });
            }
        }
        match self.kinds.first() {
            Some(kind) if cases.is_empty() => {
                let kind = kind.name();
                Err(Error::new(format!("{} has no {kind}s", problem.slug))
                    .help(format!("leave out --{kind}s")))
            }
            _ => Ok(Cases::some(cases)),
        }
    }
}

/// The places of the cases whose stored or public name is `name`; else that of the only one whose
/// name differs just in letter case or separators. Only the `shown` names are suggested.
fn find(problem: &Problem, name: &str, shown: &[String]) -> Result<Vec<usize>> {
    let public = problem.public_names();
    let places = |fits: &dyn Fn(&str) -> bool| -> Vec<usize> {
        let is_meant = |&index: &usize| fits(&problem.cases[index].name) || fits(&public[index]);
        (0..public.len()).filter(is_meant).collect()
    };
    let exact = places(&|known| known == name);
    if !exact.is_empty() {
        return Ok(exact);
    }
    let alike = places(&|known| fold_name(known) == fold_name(name));
    if alike.len() == 1 {
        return Ok(alike);
    }
    let help = suggest(name, shown.iter().map(String::as_str), "the cases are");
    Err(Error::new(format!("{} has no case named `{name}`", problem.slug)).help(help))
}
