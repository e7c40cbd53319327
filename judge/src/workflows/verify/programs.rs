//! Runs the reference and every known submission, and holds each to its label.

use super::VerifyOptions;
use crate::evaluate::{Evaluator, Options};
use crate::model::{
    ACCEPTED, CaseKind, Check, Finding, LABELS, Label, Problem, Result, RunReport, Solution, Trial,
    Verdict, Verification,
};
use crate::problem::PROBLEM_FILE;
use crate::report::words;
use crate::submissions::Candidate;
use crate::text::{list_names, plural, shell_quote};

#[derive(Default)]
struct Findings {
    fault: Option<Finding>,
    warning: Option<Finding>,
}

pub(super) fn check(
    evaluator: &Evaluator,
    options: &VerifyOptions,
    report: &mut Verification,
) -> Result<()> {
    let Problem { references, solutions, .. } = evaluator.problem;
    let apart = references.iter().filter(|it| it.submission_name().is_none());
    let known: Vec<_> = apart.chain(solutions).collect();
    for (trial, findings) in evaluator.judge.map(&known, |it| try_one(evaluator, it, options))? {
        report.programs.push(trial);
        report.faults.extend(findings.fault);
        report.warnings.extend(findings.warning);
    }
    if report.programs.iter().all(|trial| trial.label != ACCEPTED.folder || trial.skipped.is_some())
    {
        let help = "name a `reference` in problem.toml, or put a solver in submissions/accepted/";
        report.warnings.push(Finding::new(
            Check::Reference,
            "no solver has confirmed the expected outputs",
            help,
        ));
    }
    Ok(())
}

fn try_one(
    evaluator: &Evaluator,
    known: &Solution,
    options: &VerifyOptions,
) -> Result<(Trial, Findings)> {
    let (problem, builder) = (evaluator.problem, &evaluator.judge.builder);
    let name = known.submission_name().unwrap_or(&known.name);
    options.announce(problem, name);
    let trial = Trial {
        name: name.into(),
        label: known.label.clone().map_or_else(|folder| folder, |label| label.folder.into()),
        verdict: Verdict::Skipped,
        as_labelled: None,
        slowest_ms: 0.0,
        caught_by: Vec::new(),
        skipped: None,
    };
    let skip =
        |trial, why: String| Ok((Trial { skipped: Some(why), ..trial }, Findings::default()));
    let Ok(label) = known.label else {
        return skip(
            trial,
            format!("its folder is none of {}", list_names(LABELS.map(|label| label.folder))),
        );
    };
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
    let evaluation = evaluator.evaluate_build(&build, &problem.cases, &Options::default())?;
    let mut run = RunReport::new(problem, name.into(), &problem.cases, evaluation);
    if !options.reveal {
        run.conceal();
    }
    let findings = hold_to_label(problem, known, label, &run);
    let as_labelled = findings.fault.is_none();
    let promised = run
        .failures()
        .map(|case| case.verdict)
        .find(|it| as_labelled && label.required.contains(it));
    let trial = Trial {
        verdict: promised.unwrap_or(run.verdict),
        as_labelled: Some(as_labelled),
        slowest_ms: run.slowest_ms(),
        caught_by: run.failures().map(|case| case.name.clone()).collect(),
        ..trial
    };
    Ok((trial, findings))
}

fn hold_to_label(problem: &Problem, known: &Solution, label: Label, run: &RunReport) -> Findings {
    let (name, cases) = (&run.candidate, &run.cases);
    let check =
        if known.submission_name().is_some() { Check::Submission } else { Check::Reference };
    let fault = |message: String, help: String| Findings {
        fault: Some(Finding::new(check, message, help)),
        warning: None,
    };
    if let Some(log) = &run.compiler_output {
        return fault(
            format!("{name} does not compile: {}", words::first_error(log)),
            see_with_run(problem, known, ""),
        );
    }
    let forbidden: Vec<_> = cases.iter().filter(|case| !label.allows(case.verdict)).collect();
    if let Some(case) = forbidden.first() {
        let others = if forbidden.len() > 1 {
            format!(" and fails {}", plural(forbidden.len() - 1, "other case"))
        } else {
            String::new()
        };
        let said = if case.message == case.verdict.meaning() {
            String::new()
        } else {
            format!(" ({})", case.message)
        };
        let help = match case.verdict {
            Verdict::WrongAnswer
                if problem.file.is_some()
                    && problem.references.first().is_some_and(|it| it.path == known.path) =>
            {
                "if the solver is right, `judge verify --update` rewrites the expected outputs"
                    .into()
            }
            _ => see_with_run(problem, known, &format!(" --case {}", shell_quote(&case.name))),
        };
        return fault(
            format!("{name} gets {} on `{}`{said}{others}", case.verdict, case.name),
            help,
        );
    }
    let mut catching =
        cases.iter().filter(|case| label.required.contains(&case.verdict)).peekable();
    if label.must_pass() {
        return Findings::default();
    }
    if catching.peek().is_none() {
        let help = "add a case that catches it; `judge stress` looks for one".into();
        return fault(
            format!("{name} should get {}, but no case gives it that", label.required[0]),
            help,
        );
    }
    let is_exposed =
        problem.count(CaseKind::Hidden) > 0 && catching.all(|case| case.kind != CaseKind::Hidden);
    let warning = Finding::new(
        check,
        format!("only tests catch {name}"),
        "add a validator that does, as a solver can special-case the tests",
    );
    Findings { fault: None, warning: is_exposed.then_some(warning) }
}

fn see_with_run(problem: &Problem, known: &Solution, flags: &str) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let own_file = problem.file.as_ref().filter(|file| !file.ends_with(PROBLEM_FILE));
    let place = problem.origin.as_ref().or(own_file).unwrap_or(&problem.folder);
    let [program, place] = [&known.path, place].map(|path| {
        let short = path.strip_prefix(&here).unwrap_or(path);
        shell_quote(&if short.as_os_str().is_empty() {
            ".".into()
        } else {
            short.to_string_lossy()
        })
    });
    format!("see `judge run {program} --problem {place}{flags}`")
}
