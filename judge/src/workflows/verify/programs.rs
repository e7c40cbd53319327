//! Runs the reference and every known submission, and holds each to its label.

use super::subject::Subject;
use crate::build::Program;
use crate::disk::from_here;
use crate::evaluate::{Cases, Options};
use crate::model::{
    ACCEPTED, CaseKind, Check, Finding, LABELS, Label, PARTIALLY_ACCEPTED, Points, Problem, Result,
    RunReport, Solution, SolutionResult, Verdict, Verification,
};
use crate::problem::PROBLEM_FILE;
use crate::report::terminal::out_of;
use crate::report::words;
use crate::source::Candidate;
use crate::text::{list_names, plural, shell_quote};

pub(super) fn check(subject: &Subject, cases: &Cases, report: &mut Verification) -> Result<()> {
    let (judge, problem) = (subject.evaluator.judge, subject.problem);
    let apart = problem.references.iter().filter(|known| known.submission_name().is_none());
    let known: Vec<_> = apart.chain(&problem.solutions).collect();
    for (trial, finding) in judge.map(&known, |known| try_one(subject, known, cases))? {
        let is_fault = trial.as_labelled == Some(false);
        if is_fault { &mut report.faults } else { &mut report.warnings }.extend(finding);
        report.programs.push(trial);
    }
    if !report.programs.iter().any(|it| it.label == ACCEPTED.folder && it.skipped.is_none()) {
        let message = "no solver has confirmed the expected outputs";
        let help = "name a `reference` in problem.toml, or put a solver in submissions/accepted/";
        report.warnings.push(Finding::new(Check::Reference, message, help));
    }
    Ok(())
}

fn try_one(
    subject: &Subject,
    known: &Solution,
    cases: &Cases,
) -> Result<(SolutionResult, Option<Finding>)> {
    let Subject { problem, evaluator, options, .. } = subject;
    let builder = &evaluator.judge.builder;
    let name = known.submission_name().unwrap_or(&known.name);
    options.announce(problem, name);
    let trial = SolutionResult {
        name: name.into(),
        label: known.label.clone().map_or_else(|folder| folder, |label| label.folder.into()),
        verdict: Verdict::Skipped,
        as_labelled: None,
        slowest_ms: 0.0,
        time_factor: 1.0,
        caught_by: Vec::new(),
        points: None,
        skipped: None,
    };
    let skip = |trial, why: String| Ok((SolutionResult { skipped: Some(why), ..trial }, None));
    let Ok(label) = known.label else {
        let labels = list_names(LABELS.map(|label| label.folder));
        return skip(trial, format!("its folder is none of {labels}"));
    };
    if label == PARTIALLY_ACCEPTED && problem.max_points().is_none() {
        return skip(trial, "the problem has no groups, and so no points".into());
    }
    if known.links_out {
        return skip(trial, "it links out of the problem's folder".into());
    }
    let has_tools =
        || builder.languages.for_file(&known.path).is_some_and(|it| builder.tools(it).is_ok());
    let build = match evaluator.build(&Candidate::Path(known.path.clone()), &Options::default()) {
        Err(error) if known.submission_name().is_some() && !has_tools() => {
            return skip(trial, error.message.replace(&known.path.display().to_string(), "it"));
        }
        build => build?,
    };
    let evaluation = evaluator.evaluate_build(&build, cases, &Options::default())?;
    let mut run = RunReport::new(problem, name.into(), cases, evaluation);
    if !options.reveal {
        run.conceal_data();
    }
    let newline_fault = match &build {
        Ok(program) if label == ACCEPTED => added_newline(subject, known, program, &run)?,
        _ => None,
    };
    let held = newline_fault.map_or_else(|| hold_to_label(problem, known, label, &run), Err);
    let as_labelled = held.is_ok();
    let is_promised = |verdict: &Verdict| as_labelled && label.required.contains(verdict);
    let promised = run.failures().map(|case| case.verdict).find(is_promised);
    let trial = SolutionResult {
        verdict: promised.unwrap_or(run.verdict),
        as_labelled: Some(as_labelled),
        slowest_ms: run.slowest_ms(),
        time_factor: run.language_time_factor.unwrap_or(1.0),
        caught_by: run.failures().map(|case| case.name.clone()).collect(),
        points: run.points,
        ..trial
    };
    Ok((trial, held.unwrap_or_else(Some)))
}

/// The fault, if a right program's first failure comes from the newline that the judge adds.
fn added_newline(
    subject: &Subject,
    known: &Solution,
    program: &Program,
    run: &RunReport,
) -> Result<Option<Finding>> {
    let mut results = subject.problem.cases.iter().zip(run.cases.iter().map(|case| case.verdict));
    let Some((case, verdict)) = results.find(|(_, verdict)| verdict.is_failure()) else {
        return Ok(None);
    };
    if verdict.is_over_budget() || !subject.evaluator.fails_by_added_newline(program, case)? {
        return Ok(None);
    }
    let (name, case) = (&run.candidate, &case.name);
    let message = format!("{name} gets {verdict} on `{case}`, as {}", words::ADDED_NEWLINE);
    Ok(Some(Finding::new(check_of(known), message, words::USE_RAW)))
}

fn check_of(known: &Solution) -> Check {
    known.submission_name().map_or(Check::Reference, |_| Check::Submission)
}

/// A fault; or, if the program is as labelled, perhaps a warning.
fn hold_to_label(
    problem: &Problem,
    known: &Solution,
    label: Label,
    run: &RunReport,
) -> Result<Option<Finding>, Finding> {
    let (name, check) = (&run.candidate, check_of(known));
    if let Some(log) = &run.compiler_output {
        let message = format!("{name} does not compile: {}", words::first_error(log));
        return Err(Finding::new(check, message, see_with_run(problem, known, "")));
    }
    let forbidden: Vec<_> = run.failures().filter(|case| !label.allows(case.verdict)).collect();
    if let [case, others @ ..] = &forbidden[..] {
        let mut message = format!("{name} gets {} on `{}`", case.verdict, case.name);
        if case.message != case.verdict.meaning() {
            message += &format!(" ({})", case.message);
        }
        if !others.is_empty() {
            message += &format!(" and fails {}", plural(others.len(), "other case"));
        }
        let is_preferred = problem.references.first().is_some_and(|it| it.path == known.path);
        let may_be_outdated = case.verdict == Verdict::WrongAnswer && problem.file.is_some();
        let help = match may_be_outdated && is_preferred {
            true => "if the solver is right, `judge verify --update` rewrites the expected outputs",
            false => &see_with_run(problem, known, &format!(" --case {}", shell_quote(&case.name))),
        };
        return Err(Finding::new(check, message, help));
    }
    if let Some(Points { points, max_points, .. }) = run.points {
        let message = format!("{name} gets {} points", out_of(points, max_points));
        let got = |help| Finding::new(check, message, help);
        if label == ACCEPTED && points < max_points {
            return Ok(Some(got("a right solution should get them all; see the checker's scores")));
        } else if label == PARTIALLY_ACCEPTED && points == max_points {
            return Err(got("add a case that catches it, or move it to accepted/"));
        } else if label == PARTIALLY_ACCEPTED {
            let help =
                "a partial solution should get some; `verify -v` lists the cases that it fails";
            return Ok((points == 0.0).then(|| got(help)));
        }
    }
    let Some(required) = label.required.first() else { return Ok(None) };
    let catching: Vec<_> =
        run.failures().filter(|it| label.required.contains(&it.verdict)).collect();
    if catching.is_empty() {
        let message = format!("{name} should get {required}, but no case gives it that");
        let help = "add a case that catches it; `judge harden` looks for one";
        return Err(Finding::new(check, message, help));
    }
    let is_exposed =
        problem.count(CaseKind::Hidden) > 0 && !catching.iter().any(|it| it.kind.is_hidden());
    let help = "add a validator that does, as a solver can special-case the tests";
    Ok(is_exposed.then(|| Finding::new(check, format!("only tests catch {name}"), help)))
}

fn see_with_run(problem: &Problem, known: &Solution, flags: &str) -> String {
    let own_file = problem.file.as_ref().filter(|file| !file.ends_with(PROBLEM_FILE));
    let place = problem.origin.as_ref().or(own_file).unwrap_or(&problem.folder);
    let [program, place] = [&known.path, place].map(|path| {
        let short = from_here(path).to_string_lossy();
        shell_quote(if short.is_empty() { "." } else { &short })
    });
    format!("see `judge run {program} --problem {place}{flags}`")
}
