//! Tries the checkers and the input validator on junk. They should reject it, and not crash.

use std::collections::BTreeMap;

use super::subject::Subject;
use crate::evaluate::Evaluator;
use crate::generate::Inputs;
use crate::model::{Case, Cause, Check, Data, Finding, Problem, Result, Verdict, Verification};
use crate::report::words;
use crate::text::{file_name, preview, read_all};

/// On how many cases a checker is tried for a crash.
const FEW_CASES: usize = 3;
const SAMPLED_BYTES: usize = 1 << 10;

/// What it is called, and what it is.
type Junk<'a> = (&'a str, &'a [u8]);
const EMPTY: Junk = ("an empty output", b"");
const TEXT: Junk = ("random text", b"qz7 ~xk; Wv?\n");
const BINARY: Junk = ("binary bytes", b"\xff\x00\xfe\x01\x80\n");
const HUGE: Junk = ("a huge number", b"9999999999999999999999999999999999999999\n");

pub(super) fn check(subject: &Subject, report: &mut Verification) -> Result<()> {
    let Subject { problem, evaluator, inputs, .. } = subject;
    // A checker that fails on an expected output has been reported already.
    let is_reported =
        report.faults.iter().chain(&report.warnings).any(|it| it.check == Check::Checker);
    let mut cases_by_checker: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for case in problem.cases.iter().filter(|_| problem.interactor.is_none() && !is_reported) {
        let Some(checker) = problem.comparison_for(case).checker() else { continue };
        cases_by_checker.entry(&checker.program).or_default().push(case);
    }
    for (checker, cases) in cases_by_checker {
        let name = file_name(checker);
        report.warnings.extend(crash(subject, &name, &cases)?);
        report.warnings.extend(leniency(evaluator, &name, &cases)?);
    }
    // With a description, the input validator is never given junk.
    if !problem.input.validators.is_empty() && inputs.description.is_none() && !problem.raw {
        let what =
            validator_flaw(problem, inputs).unwrap_or_else(|it| Some(format!("{it} on junk")));
        let help = "have it check the whole input, or add a `description` under [input]";
        report.warnings.extend(what.map(|what| Finding::new(Check::InputValidator, what, help)));
    }
    Ok(())
}

fn crash(subject: &Subject, name: &str, cases: &[&Case]) -> Result<Option<Finding>> {
    let Subject { evaluator, options, .. } = subject;
    let cases = &cases[..cases.len().min(FEW_CASES)];
    let found = evaluator.judge.find_first(cases.len(), |index, cancelled| {
        let (case, answer) = (cases[index], read_all(&cases[index].output)?);
        let half = ("half of the expected output", &answer[..answer.len() / 2]);
        let all = [EMPTY, TEXT, BINARY, HUGE, half];
        for (what, junk) in all.into_iter().take_while(|_| !cancelled()) {
            let cause = evaluator.judge_output(case, &Data::bytes(junk))?;
            let Cause::HelperFailed { failure, said, .. } = cause else { continue };
            let said = said.lines().last().filter(|_| !options.hides(case));
            let said = said.map_or(String::new(), |line| format!(": {line}"));
            let (how, case) = (words::failure(failure), &case.name);
            return Ok(Some(format!(
                "the checker {name} fails on {what} for `{case}` ({how}){said}"
            )));
        }
        Ok(None)
    })?;
    let help = "have it reject what it cannot read; a solver who prints that gets JE instead of WA";
    Ok(found.map(|(_, message)| Finding::new(Check::Checker, message, help)))
}

/// Junk may be a right answer to some case, so it counts only if it passes all of them.
fn leniency(evaluator: &Evaluator, name: &str, cases: &[&Case]) -> Result<Option<Finding>> {
    for (what, junk) in [TEXT, EMPTY] {
        let rejection = evaluator.judge.find_first(cases.len(), |index, _| {
            let verdict = evaluator.judge_output(cases[index], &Data::bytes(junk))?.verdict();
            Ok((verdict != Verdict::Accepted).then_some(()))
        })?;
        let expects_text = |case: &&Case| {
            preview(&case.output, SAMPLED_BYTES).is_ok_and(|it| !it.text.trim().is_empty())
        };
        if rejection.is_none() && (!junk.is_empty() || cases.iter().any(expects_text)) {
            let message = format!("the checker {name} accepts {what} on every case");
            let help = "have it reject wrong outputs, or add a case where that one is wrong";
            return Ok(Some(Finding::new(Check::Checker, message, help)));
        }
    }
    Ok(None)
}

fn validator_flaw(problem: &Problem, inputs: &Inputs) -> Result<Option<String>> {
    let accepts = |junk: &[u8]| inputs.ask_validators(&Data::bytes(junk)).map(|it| it.is_none());
    if accepts(EMPTY.1)? && accepts(TEXT.1)? && accepts(BINARY.1)? {
        return Ok(Some("the input validator accepts anything, even binary bytes".into()));
    }
    // Where inputs hold text, more text may be valid.
    let is_numbers = |case: &Case| {
        preview(&case.input, SAMPLED_BYTES)
            .is_ok_and(|it| it.text.bytes().all(|byte| b"0123456789-. \n".contains(&byte)))
    };
    let Some(case) = problem.cases.first().filter(|_| problem.cases.iter().all(is_numbers)) else {
        return Ok(None);
    };
    let name = &case.name;
    Ok(accepts(&[&read_all(&case.input)?, TEXT.1].concat())?
        .then(|| format!("the input validator accepts random text after the input of `{name}`")))
}
