//! What a solver may see of a problem's tests.

use crate::evaluate::{Evaluator, Judge, Options, Reference, Until};
use crate::model::{
    Case, CaseKind, Detail, Error, Preview, Problem, Result, Sample, Samples, Verdict,
};
use crate::text::preview;

const SHOWN_BYTES: usize = 1 << 20;

pub fn samples(judge: &Judge, problem: &Problem) -> Result<Samples> {
    let tests = &problem.cases[..problem.count(CaseKind::Test)];
    let sample = |case: &Case| {
        let start = |data| match problem.is_interactive() {
            // The data is the interactor's secret.
            true => Ok(Preview::default()),
            false => preview(data, SHOWN_BYTES),
        };
        let (input, output) = (start(&case.input)?, start(&case.output)?);
        Ok(Sample {
            name: case.name.clone(),
            input,
            output,
            transcript: Vec::new(),
            is_transcript_cut: false,
        })
    };
    let mut tests_shown = tests.iter().map(sample).collect::<Result<Vec<_>>>()?;
    let mut no_dialogue = None;
    if problem.is_interactive() {
        // The statement is worth showing whatever goes wrong here.
        match dialogues(judge, problem, tests) {
            Ok(all) => {
                for (test, said) in tests_shown.iter_mut().zip(all) {
                    (test.transcript, test.is_transcript_cut) =
                        (said.transcript, said.is_transcript_cut);
                }
            }
            Err(error) => no_dialogue = Some(error.message),
        }
    }
    Ok(Samples { tests: tests_shown, no_dialogue })
}

/// The reference's dialogue on each test. No error quotes the interactor, which may tell its secret.
fn dialogues(judge: &Judge, problem: &Problem, tests: &[Case]) -> Result<Vec<Detail>> {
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
    let own = Vec::from_iter(tests.iter().map(|it| Case { kind: CaseKind::Input, ..it.clone() }));
    let outcomes =
        evaluator.run(&program, &own, &Options { until: Until::Failure, ..Options::default() })?;
    let dialogues = tests.iter().zip(outcomes).map(|(case, outcome)| match outcome.verdict() {
        Verdict::Accepted => Ok(*outcome.detail.unwrap_or_default()),
        verdict => {
            Err(Error::new(format!("the reference {name} gets {verdict} on `{}`", case.name)))
        }
    });
    dialogues.collect()
}
