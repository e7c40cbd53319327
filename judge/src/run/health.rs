//! Finds out what works here, by building and running a tiny program in each language.

use rayon::prelude::*;

use super::{Judge, Task};
use crate::build::{BuildOptions, Candidate, Language, Languages};
use crate::model::{AtPath, Data, Error, Health, LanguageHealth, Limits, Mechanism, Result};
use crate::sandbox::Features;

impl Judge {
    pub fn health(&self) -> Result<Health> {
        let features = self.builder.sandbox.features()?;
        let rows = self.builder.languages.all();
        Ok(Health {
            languages: self.workers.install(|| {
                rows.par_iter().map(|language| self.language_health(language)).collect()
            }),
            languages_file: Languages::user_file().unwrap_or_default().display().to_string(),
            sandbox: features.enforcement(),
            mechanisms: if self.settings.confine { mechanisms(features) } else { Vec::new() },
            cache: self.builder.cache.root().display().to_string(),
        })
    }

    fn language_health(&self, language: &Language) -> LanguageHealth {
        let tools = self.builder.tools(language);
        let trouble = tools.clone().and_then(|_| self.try_language(language)).err();
        LanguageHealth {
            id: language.id.clone(),
            name: language.name.clone(),
            extensions: language.extensions.clone(),
            available: trouble.is_none(),
            programs: tools
                .unwrap_or_default()
                .iter()
                .map(|tool| tool.display().to_string())
                .collect(),
            trouble: trouble.map(|error| error.to_string()),
        }
    }

    fn try_language(&self, language: &Language) -> Result<()> {
        let (Some(source), Some(extension)) = (&language.trial, language.extensions.first()) else {
            return Ok(());
        };
        let folder = self.builder.sandbox.temporary_folder()?;
        let file = folder.path().join("main").with_extension(extension);
        std::fs::write(&file, source).at_path("write", &file)?;
        let failed = |what: &str, said: &str| {
            let said = said.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
            Error::new(format!("a trial program {what}: {said}")).help(format!(
                "if --no-sandbox helps, list what the toolchain reads in `read`, under [{}]",
                language.id
            ))
        };
        let build = self.builder.build(&Candidate::Path(file), &BuildOptions::default())?;
        let program = build.map_err(|rejection| failed("does not compile", &rejection.log))?;
        let answer = self.answer(&Task::new(&program, Limits::default()), &Data::bytes(""))?;
        answer.failure.map_or(Ok(()), |failure| {
            Err(failed(&failure.message, &program.localise(&answer.execution.stderr)))
        })
    }
}

fn mechanisms(features: Features) -> Vec<Mechanism> {
    let mechanism = |name: &str, available: bool, trouble: &str| Mechanism {
        name: name.into(),
        available,
        trouble: (!available).then(|| trouble.into()),
    };
    if !cfg!(target_os = "linux") {
        return vec![mechanism(
            "Linux",
            false,
            "programs are unconfined on this system; judge other people's in a Linux virtual machine",
        )];
    }
    let landlock = if features.landlock > 0 {
        format!("Landlock (ABI {})", features.landlock)
    } else {
        "Landlock".into()
    };
    vec![
        mechanism(
            &landlock,
            features.landlock > 0,
            "programs can read and write your files; use Linux 5.13 or later, with `landlock` in the kernel's `lsm=` list",
        ),
        mechanism(
            "seccomp",
            features.seccomp,
            "programs can use the network; use a kernel with seccomp filters, on x86-64 or ARM64",
        ),
        mechanism(
            "seccomp notification",
            features.broker,
            "chmod and tmpfile fail even in a program's own folder; run outside the container that holds the listener",
        ),
        mechanism(
            "namespaces",
            features.namespaces,
            "optional: without them setsid and Python's multiprocessing locks fail, and disk use is checked at intervals; \
             on Ubuntu, `sysctl kernel.apparmor_restrict_unprivileged_userns=0` allows them",
        ),
    ]
}
