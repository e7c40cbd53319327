//! Checks on the cases and their files.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use walkdir::WalkDir;

use super::subject::Subject;
use crate::disk::is_litter;
use crate::model::{AtPath, Case, Check, Finding, Problem, Result, Verdict, Verification};
use crate::problem::PROBLEM_FILE;
use crate::report::words;
use crate::text::read_all;

pub(super) fn check_inputs(subject: &Subject, report: &mut Verification) -> Result<()> {
    let Subject { problem, evaluator, inputs, options } = subject;
    let checked =
        evaluator.judge.map(&problem.cases, |case| inputs.check_for(case, &case.input))?;
    for (case, why) in problem.cases.iter().zip(checked) {
        let Some(why) = why else { continue };
        let (why, help) = match options.hides(case) {
            true => (why.concealed(), "--reveal says more about a validator"),
            false => (why.to_string(), "correct the input, or the rules under [input]"),
        };
        let message = format!("the input of `{}` is not valid: {why}", case.name);
        report.faults.push(Finding::new(Check::Input, message, help));
    }
    Ok(())
}

pub(super) fn check_repeats(problem: &Problem, report: &mut Verification) -> Result<()> {
    let mut seen: HashMap<_, Vec<&Case>> = HashMap::new();
    for case in &problem.cases {
        let same_input = seen.entry(blake3::hash(&read_all(&case.input)?)).or_default();
        let is_alike = |first: &&&Case| {
            problem.comparison_for(first) == problem.comparison_for(case)
                && first.groups == case.groups
        };
        let Some(first) = same_input.iter().find(is_alike) else {
            same_input.push(case);
            continue;
        };
        // Other tools' packages repeat cases on purpose, to have them in several groups.
        let message = format!("`{}` has the same input as `{}`", case.name, first.name);
        report.object(problem, [Finding::new(Check::RepeatedCase, message, "remove one of them")]);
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
    let entries = WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_litter(entry.path())) {
        let path = entry.at_path("read", &folder)?.into_path();
        let real = path.canonicalize().unwrap_or_else(|_| path.clone());
        if !real.is_dir() && !real.ancestors().any(|place| used.contains(&place.to_path_buf())) {
            let file = path.strip_prefix(&problem.folder).unwrap_or(&path).display();
            let help = "remove it, or add a case that names it";
            let message = format!("no case uses {file}");
            report.faults.push(Finding::new(Check::UnusedFile, message, help));
        }
    }
    Ok(())
}

pub(super) fn check_checker(subject: &Subject, report: &mut Verification) -> Result<()> {
    let Subject { problem, evaluator, options, .. } = subject;
    let check = |case: &Case| {
        let has_checker = problem.comparison_for(case).checker().is_some();
        // An output that solvers do not see may hold only what the checker needs to know.
        if !has_checker || problem.interactor.is_some() || case.shown_output.is_some() {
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

    // In other tools' packages an answer file may hold only what the checker needs to know.
    report.object(problem, evaluator.judge.map(&problem.cases, check)?.into_iter().flatten());
    Ok(())
}
