//! Finds out what a Kattis package needs of a problem, and writes it.

use std::path::Path;

use super::show::samples;
use crate::evaluate::{Cases, Judge, description};
use crate::formats::public::Secrets;
use crate::formats::{KattisExport, Version};
use crate::model::{ExportReport, Problem, Result};

pub fn export_kattis(
    judge: &Judge,
    problem: &Problem,
    version: Version,
    folder: &Path,
) -> Result<ExportReport> {
    let export = KattisExport {
        problem,
        version,
        cases: &Cases::all(judge, problem, &[])?,
        dialogues: problem.is_interactive().then(|| samples(judge, problem)).transpose()?,
        description: description(problem)?,
        secrets: Secrets::of(problem, &judge.builder.languages),
    };
    export.write(folder)
}
