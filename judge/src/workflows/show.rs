//! What a solver may see of a problem's tests.

use crate::evaluate::{Evaluator, Judge, Options, Reference, Until};
use crate::model::{Case, CaseKind, Error, Problem, Result, Sample, Samples, Verdict};
use crate::text::preview;

const SHOWN_BYTES: usize = 1 << 20;

pub fn samples(judge: &Judge, problem: &Problem) -> Result<Samples> {
    let cases = &problem.cases[..problem.count(CaseKind::Test)];
    let named = |case: &Case| Sample { name: case.name.clone(), ..Sample::default() };
    let mut tests: Vec<_> = cases.iter().map(named).collect();
    if problem.is_interactive() && !cases.is_empty() {
        // The data is the interactor's secret. The statement is worth showing even if this fails.
        let failure = add_dialogues(judge, problem, cases, &mut tests).err();
        return Ok(Samples { tests, no_dialogue: failure.map(|error| error.message) });
    }
    for (test, case) in tests.iter_mut().zip(cases) {
        test.input = preview(&case.input, SHOWN_BYTES)?;
        test.output = preview(case.output_to_show(), SHOWN_BYTES)?;
    }
    Ok(Samples { tests, no_dialogue: None })
}

/// The reference's, on all tests or on none. No error quotes the interactor, which may tell its secret.
fn add_dialogues(
    judge: &Judge,
    problem: &Problem,
    cases: &[Case],
    tests: &mut [Sample],
) -> Result<()> {
    if problem.lacks_interactor {
        return Err(Error::new("the problem has no interactor"));
    }
    if problem.references.is_empty() {
        return Err(Error::new("the problem has no reference solver"));
    }
    let evaluator = &Evaluator::new(judge, problem)?;
    let reference = Reference::untried(evaluator, None)?;
    let Reference { name, program, .. } = reference.ok_or_else(|| Reference::missing(problem))?;
    // Only a solver's own input keeps its dialogue when it passes.
    let as_own = |case: &Case| Case { kind: CaseKind::Input, ..case.clone() };
    let options = Options { until: Until::Failure, ..Options::default() };
    let outcomes = evaluator.run(&program, &Vec::from_iter(cases.iter().map(as_own)), &options)?;
    let mut verdicts = cases.iter().zip(outcomes.iter().map(|outcome| outcome.verdict()));
    if let Some((case, verdict)) = verdicts.find(|(_, verdict)| *verdict != Verdict::Accepted) {
        return Err(Error::new(format!("the reference {name} gets {verdict} on `{}`", case.name)));
    }
    for (test, outcome) in tests.iter_mut().zip(outcomes) {
        let said = outcome.detail.unwrap_or_default();
        (test.transcript, test.is_transcript_cut) = (said.transcript, said.is_transcript_cut);
    }
    Ok(())
}
