//! Finds out what works here, by building and running a tiny program in each language.

use std::time::Duration;

use crate::evaluate::Judge;
use crate::language::{Language, Languages};
use crate::model::{Health, LanguageHealth, Limits, Mechanism, Result};
use crate::report::words;
use crate::sandbox::Features;

const NO_LINUX: &str =
    "programs are unconfined on this system; judge other people's in a Linux virtual machine";
const NO_LANDLOCK: &str = "programs can read and write your files; use Linux 5.13 or later, with \
    `landlock` in the kernel's `lsm=` list";
const NO_SECCOMP: &str =
    "programs can use the network; use a kernel with seccomp filters, on x86-64 or ARM64";
const NO_NAMESPACES: &str = "optional: without them setsid and Python's multiprocessing locks fail, \
    and disk use is checked at intervals; on Ubuntu, \
    `sysctl kernel.apparmor_restrict_unprivileged_userns=0` allows them";

pub fn health(judge: &Judge) -> Result<Health> {
    let features = judge.builder.sandbox.features()?;
    // A build gets more time than most cases do.
    judge.host_limits_below(Limits { time: Duration::from_secs(30), ..Limits::default() });
    Ok(Health {
        languages: judge.map(judge.builder.languages.all(), |it| Ok(language_health(judge, it)))?,
        languages_file: Languages::user_file().display().to_string(),
        sandbox: features.enforcement(),
        mechanisms: if judge.settings.confine { mechanisms(features) } else { Vec::new() },
        limits: judge.host_limits_met().into_iter().map(words::host_limit).collect(),
        cache: judge.builder.cache.root().display().to_string(),
    })
}

fn language_health(judge: &Judge, language: &Language) -> LanguageHealth {
    let tools = judge.builder.tools(language);
    let trouble = tools.clone().and_then(|_| judge.builder.try_language(language)).err();
    LanguageHealth {
        id: language.id.clone(),
        name: language.name.clone(),
        extensions: language.extensions.clone(),
        available: trouble.is_none(),
        programs: tools.iter().flatten().map(|tool| tool.display().to_string()).collect(),
        trouble: trouble.map(|error| error.to_string()),
    }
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
        mechanism("seccomp notification", features.broker, words::NO_BROKER),
        mechanism("namespaces", features.namespaces, NO_NAMESPACES),
    ]
}
