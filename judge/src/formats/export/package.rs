//! The package's metadata and statement, and what it lacks.

use std::path::Path;

use serde_json::{Value, json};

use super::programs::{self, write_yaml};
use super::{data, latex, validator};
use crate::disk::{create_folder, write_new};
use crate::model::{Case, CaseKind, Error, ExportReport, MIB, Problem, Result};
use crate::problem::statement;
use crate::text;

/// `folder` becomes the package. It must be new or empty. `cases` have all their groups.
pub fn export_kattis(problem: &Problem, cases: &[Case], folder: &Path) -> Result<ExportReport> {
    problem.require_cases().and(problem.require_interactor())?;
    if problem.files.output.is_some() || problem.files.input.is_some() {
        return Err(Error::new(format!(
            "{} has [files], which a Kattis package cannot have",
            problem.slug
        ))
        .help("remove [files], and have its programs use the standard streams"));
    }
    let is_empty = folder.read_dir().is_ok_and(|mut entries| entries.next().is_none());
    if folder.symlink_metadata().is_ok() && !is_empty {
        return Err(Error::new(format!("{} exists, and is left as it is", folder.display()))
            .help("name a new folder, which becomes the package"));
    }
    let mut notes = create_folder(folder, |package| {
        let arguments = validator::write(problem, &package.join("output_validator"))?;
        data::write(problem, cases, &arguments, &package.join("data"))?;
        write_yaml(&package.join("problem.yaml"), &metadata(problem))?;
        let text = latex::from_markdown(&statement(problem)?.unwrap_or_default());
        write_new(&package.join("statement/problem.en.tex"), text.as_bytes())?;
        programs::write_submissions(problem, package)
    })?;

    let name = folder.file_name().unwrap_or_default().as_encoded_bytes();
    let is_plain = name.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit());
    let input = &problem.input;
    let has_input_rules =
        input.description.is_some() || !input.validators.is_empty() || input.generator.is_some();
    let is_portable = |program: &Path| {
        program.is_dir() || ["py", "c", "cc", "cpp", "cxx"].contains(&&*text::extension(program))
    };
    let remarks = [
        (
            !problem.helpers().all(|helper| is_portable(&helper.program)),
            "the format promises only Python, C and C++ for a checker or an interactor",
        ),
        (
            problem.helpers().next().is_some()
                && problem.groups.iter().any(|it| !it.needs.is_empty()),
            "a group that another needs can only pass or fail at Kattis, so a checker must give no score in it",
        ),
        (has_input_rules, "[input] is left out; Kattis wants a program in input_validators/"),
        (problem.count(CaseKind::Hidden) == 0, "there is no validator; Kattis wants a secret case"),
        (!is_plain, "Kattis wants only a-z and 0-9 in the name of the package's folder"),
    ];
    notes.extend(remarks.iter().filter(|it| it.0).map(|it| it.1.to_owned()));
    Ok(ExportReport { problem: problem.slug.clone(), folder: folder.display().to_string(), notes })
}

fn metadata(problem: &Problem) -> Value {
    let seconds = problem.limits.time.as_secs_f64();
    let hash = blake3::hash(format!("{}\n{}", problem.slug, problem.title).as_bytes()).to_hex();
    let [time_low, time_mid, time_high, clock, node] =
        [0..8, 8..12, 12..15, 15..18, 18..30].map(|digits| &hash[digits]);
    json!({
        "problem_format_version": "2025-09",
        "type": match (problem.max_points().is_none(), problem.interactor.is_some()) {
            (true, false) => json!("pass-fail"),
            (true, true) => json!("interactive"),
            (false, false) => json!("scoring"),
            (false, true) => json!(["scoring", "interactive"]),
        },
        "name": problem.title,
        "uuid": format!("{time_low}-{time_mid}-4{time_high}-8{clock}-{node}"),
        "source": problem.source,
        "keywords": problem.tags,
        "allow_file_writing": true,
        "limits": {
            "time_limit": seconds,
            "time_resolution": if seconds.fract() == 0.0 { 1.0 } else { seconds },
            "memory": problem.limits.memory.div_ceil(MIB),
            "output": problem.limits.output.div_ceil(MIB),
        },
    })
}
