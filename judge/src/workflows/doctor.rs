//! Finds out what works here, by building and running a tiny program in each language.

use std::path::Path;
use std::time::Duration;

use crate::evaluate::{Evaluator, Judge, Options};
use crate::language::{Language, Languages};
use crate::model::{
    Case, CaseKind, Cause, Data, Error, Health, Hint, LanguageHealth, Limits, Mechanism, Problem,
    Result,
};
use crate::report::words;
use crate::sandbox::Features;
use crate::submissions::{Candidate, Sources};
use crate::text::first_line;

const NO_LINUX: &str =
    "programs are unconfined on this system; judge other people's in a Linux virtual machine";
const NO_LANDLOCK: &str = "programs can read and write your files; use Linux 5.13 or later, with \
    `landlock` in the kernel's `lsm=` list";
const NO_SECCOMP: &str =
    "programs can use the network; use a kernel with seccomp filters, on x86-64 or ARM64";
const NO_BROKER: &str = "chmod and tmpfile fail even in a program's own folder; run outside the \
    container that holds the listener";
const NO_NAMESPACES: &str = "optional: without them setsid and Python's multiprocessing locks fail, \
    and disk use is checked at intervals; on Ubuntu, \
    `sysctl kernel.apparmor_restrict_unprivileged_userns=0` allows them";

pub fn health(judge: &Judge) -> Result<Health> {
    let (features, problem) = (judge.builder.sandbox.features()?, Problem::default());
    let evaluator = Evaluator::new(judge, &problem)?;
    // A build gets more time than most cases do.
    judge.host_limits_below(Limits { time: Duration::from_secs(30), ..problem.limits });
    Ok(Health {
        languages: judge
            .map(judge.builder.languages.all(), |it| Ok(language_health(&evaluator, it)))?,
        languages_file: Languages::user_file().display().to_string(),
        sandbox: features.enforcement(),
        mechanisms: if judge.settings.confine { mechanisms(features) } else { Vec::new() },
        limits: judge.host_limits_met().into_iter().map(words::host_limit).collect(),
        cache: judge.builder.cache.root().display().to_string(),
    })
}

fn language_health(evaluator: &Evaluator, language: &Language) -> LanguageHealth {
    let tools = evaluator.judge.builder.tools(language);
    let trouble = tools.clone().and_then(|_| try_language(evaluator, language)).err();
    LanguageHealth {
        id: language.id.clone(),
        name: language.name.clone(),
        extensions: language.extensions.clone(),
        available: trouble.is_none(),
        programs: tools.iter().flatten().map(|tool| tool.display().to_string()).collect(),
        trouble: trouble.map(|error| error.to_string()),
    }
}

fn try_language(evaluator: &Evaluator, language: &Language) -> Result<()> {
    let (Some(source), Some(extension)) = (&language.trial, language.extensions.first()) else {
        return Ok(());
    };
    let sources =
        Sources::single(Path::new("main").with_extension(extension), source.clone().into());
    let case = Case::new("trial", CaseKind::Test, Data::bytes(""));
    let mut trial =
        evaluator.evaluate(&Candidate::Sources(sources), &[case], &Options::default())?;
    let outcome = trial.outcomes.pop().unwrap_or_default();
    let (what, said) = match (trial.build_failure, outcome.cause) {
        (Some(failure), _) => ("does not compile".into(), words::build_log(&failure)),
        (_, Cause::Failed(it) | Cause::FailedAtEnd(it)) => {
            (words::failure(it), outcome.detail.unwrap_or_default().stderr)
        }
        _ => return Ok(()),
    };
    let said = first_line(&said).unwrap_or_default();
    let id = &language.id;
    let help =
        format!("if --no-sandbox helps, list what the toolchain reads in `read`, under [{id}]");
    let help =
        trial.hints.iter().find(|it| matches!(it, Hint::HostLimit(_))).map_or(help, words::hint);
    Err(Error::new(format!("a trial program {what}: {said}")).help(help))
}

fn mechanisms(features: Features) -> Vec<Mechanism> {
    let mechanism = |name: &str, available: bool, trouble: &str| {
        let trouble = (!available).then(|| trouble.into());
        Mechanism { name: name.into(), available, trouble }
    };
    if !cfg!(target_os = "linux") {
        return vec![mechanism("Linux", false, NO_LINUX)];
    }
    let landlock = match features.landlock {
        0 => "Landlock".into(),
        abi => format!("Landlock (ABI {abi})"),
    };
    vec![
        mechanism(&landlock, features.landlock > 0, NO_LANDLOCK),
        mechanism("seccomp", features.seccomp, NO_SECCOMP),
        mechanism("seccomp notification", features.broker, NO_BROKER),
        mechanism("namespaces", features.namespaces, NO_NAMESPACES),
    ]
}
