//! Checks on the cases and their files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use walkdir::WalkDir;

use super::VerifyOptions;
use crate::disk::is_litter;
use crate::evaluate::{Evaluator, Judge};
use crate::generate::Inputs;
use crate::model::{
    AtPath, Case, Check, Comparison, Finding, Problem, Result, Verdict, Verification,
};
use crate::problem::PROBLEM_FILE;
use crate::report::words;
use crate::text::read_all;

/// Gives the names of the cases whose input is not valid.
pub(super) fn check_inputs(
    judge: &Judge,
    problem: &Problem,
    inputs: &Inputs,
    options: &VerifyOptions,
    report: &mut Verification,
) -> Result<Vec<String>> {
    let mut invalid = Vec::new();
    for (case, why) in
        problem.cases.iter().zip(judge.map(&problem.cases, |case| inputs.check(&case.input))?)
    {
        let Some(why) = why else { continue };
        let (why, help) = match options.hides(case) {
            true => (why.concealed(), "--reveal says more about a validator"),
            false => (why.to_string(), "correct the input, or the rules under [input]"),
        };
        report.faults.push(Finding::new(
            Check::Input,
            format!("the input of `{}` is not valid: {why}", case.name),
            help,
        ));
        invalid.push(case.name.clone());
    }
    Ok(invalid)
}

pub(super) fn check_repeats(problem: &Problem, report: &mut Verification) -> Result<()> {
    let mut seen: HashMap<_, Vec<&Case>> = HashMap::new();
    for case in &problem.cases {
        let same_input = seen.entry(blake3::hash(&read_all(&case.input)?)).or_default();
        match same_input
            .iter()
            .find(|first| problem.comparison_for(first) == problem.comparison_for(case))
        {
            None => same_input.push(case),
            Some(first) => {
                // Other tools' packages repeat cases on purpose, to have them in several groups.
                let findings =
                    if problem.file.is_some() { &mut report.faults } else { &mut report.warnings };
                findings.push(Finding::new(
                    Check::RepeatedCase,
                    format!("`{}` has the same input as `{}`", case.name, first.name),
                    "remove one of them",
                ));
            }
        }
    }
    Ok(())
}

/// Only for a problem that has its folder to itself.
pub(super) fn check_files(problem: &Problem, report: &mut Verification) -> Result<()> {
    let folder = problem.folder.join("data");
    if !problem.file.as_ref().is_some_and(|file| file.ends_with(PROBLEM_FILE)) || !folder.is_dir() {
        return Ok(());
    }
    let used: HashSet<&PathBuf> = problem.data_files().chain(problem.programs()).collect();
    let mut unused = Vec::new();
    for entry in WalkDir::new(&folder)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !is_litter(entry.path()))
    {
        let path = entry.at_path("read", &folder)?.path().to_path_buf();
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if !real.is_dir() && !real.ancestors().any(|place| used.contains(&place.to_path_buf())) {
            unused.push(path.strip_prefix(&problem.folder).unwrap_or(&path).display().to_string());
        }
    }
    unused.sort();
    let fault = |file| {
        Finding::new(
            Check::UnusedFile,
            format!("no case uses {file}"),
            "remove it, or add a case that names it",
        )
    };
    report.faults.extend(unused.into_iter().map(fault));
    Ok(())
}

pub(super) fn check_checker(
    evaluator: &Evaluator,
    options: &VerifyOptions,
    report: &mut Verification,
) -> Result<()> {
    let problem = evaluator.problem;
    let check = |case: &Case| {
        if problem.interactor.is_some()
            || !matches!(problem.comparison_for(case), Comparison::Checker(_))
        {
            return Ok(None);
        }
        let cause = evaluator.judge_output(case, &case.output)?;
        let (verdict, message) = (cause.verdict(), words::cause(&cause));
        let what = if verdict == Verdict::JudgeError { "fails on" } else { "rejects" };
        let (said, help) = match options.hides(case) {
            true => (String::new(), "--reveal shows what it said about a validator"),
            false => (format!(": {message}"), "correct the checker, or the output"),
        };
        let message = format!("the checker {what} the expected output of `{}`{said}", case.name);
        Ok((verdict != Verdict::Accepted).then(|| Finding::new(Check::Checker, message, help)))
    };
    let faults: Vec<_> =
        evaluator.judge.map(&problem.cases, check)?.into_iter().flatten().collect();
    // In other tools' packages an answer file may hold only what the checker needs to know.
    if problem.file.is_some() { &mut report.faults } else { &mut report.warnings }.extend(faults);
    Ok(())
}
