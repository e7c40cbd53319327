//! Adds a case for each input in a folder: all of them, or none.

use std::path::Path;

use super::check::{answer, pasted};
use super::store::{Taken, check_name, numbered, save};
use crate::evaluate::{Evaluator, Reference};
use crate::formats::{InputFile, inputs_in};
use crate::generate::Inputs;
use crate::model::{AddFolderReport, AddedFile, Case, CaseKind, Data, Error, Result, SkippedFile};
use crate::text::read_all;

/// `read` reads one of the folder's files.
pub fn add_folder(
    evaluator: &Evaluator,
    folder: &Path,
    kind: CaseKind,
    read: impl Fn(&Path) -> Result<Data> + Sync,
) -> Result<AddFolderReport> {
    let Evaluator { judge, problem, .. } = evaluator;
    let (files, others) = inputs_in(folder)?;
    let inputs = Inputs::new(evaluator)?;
    let valid = judge.map(&files, |file| pasted(&inputs, read(&file.input)?, &file.input))?;

    let skip = |file: &Path, reason| SkippedFile { file: file.display().to_string(), reason };
    let (mut taken, mut new, mut skipped) = (Taken::of(problem)?, Vec::new(), Vec::new());
    let mut repeated = Vec::new();
    for (file, input) in files.iter().zip(valid) {
        if let Some(case) = taken.case_with(&input)? {
            skipped.push(skip(&file.input, format!("it is the input of {case}")));
            repeated
                .extend(file.answer.is_some().then(|| (file, Case::new(&file.name, kind, input))));
            continue;
        }
        // Two folders often number their files alike.
        let name = taken.first_free(numbered(&file.name));
        check_name(problem, &name).map_err(|error| about(file, error).help("rename the file"))?;
        let case = Case::new(name, kind, input);
        taken.add(&case)?;
        new.push((file, case));
    }
    skipped.extend(others.iter().map(|path| match path.is_dir() {
        true => skip(path, "it is a folder; add it with a command of its own".into()),
        false => skip(path, "its name is not that of an input, or of an input's answer".into()),
    }));

    let is_idle = new.is_empty() && repeated.is_empty();
    let reference = if is_idle { None } else { Reference::trusted(evaluator, None)? };
    let answered = |(file, case): &(&InputFile, Case)| {
        let given = file.answer.as_deref().map(&read).transpose()?;
        let source =
            file.answer.as_ref().map_or("an answer file".into(), |it| it.to_string_lossy());
        let output = answer(evaluator, reference.as_ref(), case, given, &source);
        Ok(Case { output: output.map_err(|error| about(file, error))?, ..case.clone() })
    };
    // An answer that contradicts a stored case must not pass unseen.
    judge.map(&repeated, answered)?;
    let mut cases = judge.map(&new, answered)?;
    let added = new.iter().map(|(file, case)| {
        Ok(AddedFile {
            name: case.name.clone(),
            file: file.input.display().to_string(),
            answer_file: file.answer.as_ref().map(|it| it.display().to_string()),
            input_bytes: read_all(&case.input)?.len(),
        })
    });
    Ok(AddFolderReport {
        problem: problem.slug.clone(),
        kind,
        input_checked: inputs.has_rules(),
        reference: reference.map(|reference| reference.name.into()),
        added: added.collect::<Result<_>>()?,
        skipped,
        files: if cases.is_empty() { Vec::new() } else { save(problem, &mut cases)? },
    })
}

fn about(file: &InputFile, error: Error) -> Error {
    Error { message: format!("{}: {}", file.input.display(), error.message), ..error }
}
