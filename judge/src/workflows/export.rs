//! Finds out what a Kattis package needs of a problem, and writes it.

use std::path::Path;

use super::show::samples;
use crate::evaluate::Judge;
use crate::formats::public::Secrets;
use crate::formats::{KattisExport, Version};
use crate::generate::grouped;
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
        cases: &grouped(judge, problem, &problem.cases)?,
        dialogues: problem.is_interactive().then(|| samples(judge, problem)).transpose()?,
        secrets: Secrets::of(problem, &judge.builder.languages),
    };
    export.write(folder)
}
