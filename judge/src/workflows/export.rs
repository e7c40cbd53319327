//! Finds out what a Kattis package or a page of statements needs of a problem, and writes it.

use std::fs;
use std::path::Path;

use super::show::samples;
use crate::disk::{create_file, identity, replace};
use crate::evaluate::{Cases, Judge, description};
use crate::formats::html::{Sheet, is_page, page};
use crate::formats::public::Secrets;
use crate::formats::{KattisExport, Version};
use crate::model::{AtPath, Error, ExportReport, Problem, Result};
use crate::text::file_stem;

pub fn export_kattis(
    judge: &Judge,
    problem: &Problem,
    version: Version,
    target: &Path,
) -> Result<ExportReport> {
    let export = KattisExport {
        problem,
        version,
        cases: &Cases::all(judge, problem, &[])?,
        dialogues: problem.is_interactive().then(|| samples(judge, problem)).transpose()?,
        description: description(problem)?,
        secrets: Secrets::of(problem, &judge.builder.languages),
    };
    export.write(target)
}

/// Gives what the setter should know.
pub fn export_page(judge: &Judge, problems: &[Problem], file: &Path) -> Result<Vec<String>> {
    let exists = file.symlink_metadata().is_ok();
    if exists {
        check_replaceable(problems, file)?;
    }
    let sheet = |problem: &Problem| {
        let secrets = Secrets::of(problem, &judge.builder.languages);
        Sheet::of(problem, &samples(judge, problem)?, &secrets)
    };
    let sheets = problems.iter().map(sheet).collect::<Result<Vec<_>>>()?;
    let page = page(&file_stem(file), &sheets);
    match exists {
        true => replace(file, page.as_bytes())?,
        false => create_file(file, |draft| fs::write(draft, page).at_path("write", file))?,
    }
    Ok(sheets.into_iter().flat_map(|sheet| sheet.notes).collect())
}

fn check_replaceable(problems: &[Problem], file: &Path) -> Result<()> {
    let cases = problems.iter().flat_map(|problem| &problem.cases);
    let mut data = cases.flat_map(|case| case.data_files());
    let what = if !is_page(file) {
        "is not an earlier page of statements"
    } else if data.any(|it| identity(it) == identity(file)) {
        "holds a case's data"
    } else {
        return Ok(());
    };
    Err(Error::new(format!("{} {what}, and is left as it is", file.display()))
        .help("name a new file last, which becomes the page"))
}
