//! Turns a `problem.toml` into a `Problem`.

use std::collections::HashSet;
use std::path::Path;

use strum::VariantArray;

use super::fields::{Field, Source, Table};
use super::syntax::{self, MAX_CASES};
use super::{complete, function, groups, rules};
use crate::language::Languages;
use crate::model::{
    AtPath, Case, CaseKind, Comparison, Data, Difficulty, Error, GeneratedBy, MIB, Problem,
    Protocol, Result, show_bytes,
};
use crate::text::{read_text, tidy};

pub const PROBLEM_FILE: &str = "problem.toml";
pub const MAX_DATA_BYTES: u64 = 1024 * MIB;
pub(super) const MAX_FILE_BYTES: u64 = 32 * MIB;

const FORMAT: u64 = 1;

pub const PROBLEM_KEYS: &[&str] = &[
    "format",
    "title",
    "aliases",
    "difficulty",
    "tags",
    "source",
    "reference",
    "languages",
    "raw",
    "own_files",
    "function",
    "limits",
    "compare",
    "interactive",
    "files",
    "input",
    "group",
    "test",
    "validator",
];
pub const CASE_KEYS: &[&str] = &[
    "name",
    "input",
    "input_file",
    "output",
    "output_file",
    "shown_output",
    "shown_output_file",
    "compare",
    "input_validator",
    "generated_by",
    "groups",
];

/// Loads the problem in a folder, or in a TOML file of any name.
pub fn load(path: &Path) -> Result<Problem> {
    read(path).map_err(syntax::conceal)
}

fn read(path: &Path) -> Result<Problem> {
    let file = if path.is_dir() { path.join(PROBLEM_FILE) } else { path.into() };
    let text = read_text(&file, MAX_FILE_BYTES)?.into();
    let absolute = std::path::absolute(&file).at_path("find", &file)?;
    let parent = absolute.parent().unwrap_or(&absolute);
    let folder = parent.canonicalize().at_path("find", parent)?;
    let source =
        Source { file: &file, text: &text, folder: &folder, last_folder: Default::default() };

    let document = syntax::parse(&file, &text)?;
    let table = Table::new(&source, document.get_ref(), 0..0);
    // A newer format may have keys that are unknown here, so it is looked at first.
    table.read("format", check_format)?;
    let table = table.allow(PROBLEM_KEYS)?;

    let name = absolute.file_name().unwrap_or_default();
    let slug = match name.eq_ignore_ascii_case(PROBLEM_FILE) {
        true => parent.file_name().or(folder.file_name()),
        false => absolute.file_stem(),
    };
    let untitled = || table.error("the problem has no title", "add `title = \"…\"` at the top");
    let title = table.read("title", Field::string)?.filter(|title| !title.trim().is_empty());
    let interactor = table.read("interactive", rules::interactor)?;
    if let Some(files) = table.get("files").filter(|_| interactor.is_some()) {
        return Err(files.error("an interactive problem has no named files", "remove [files]"));
    }
    let (limits, validation_limits) = table.read("limits", rules::limits)?.unwrap_or_default();
    let function = table.read("function", function::function)?.unwrap_or_default();
    let usual = function.usual_comparison();
    let mut problem = Problem {
        slug: slug.unwrap_or_default().to_string_lossy().into_owned(),
        aliases: table.read("aliases", Field::strings)?.unwrap_or_default(),
        title: title.ok_or_else(untitled)?,
        difficulty: table.read("difficulty", |field| field.choice(Difficulty::VARIANTS))?,
        tags: table.read("tags", Field::strings)?.unwrap_or_default(),
        source: table.read("source", Field::string)?,
        file: Some(folder.join(name)),
        folder: folder.clone(),
        languages: table.read("languages", languages)?.unwrap_or_default(),
        limits,
        time_factors: table.read("limits", rules::time_factors)?.unwrap_or_default(),
        validation_limits,
        comparison: table
            .read("compare", |field| rules::comparison(field, &usual))?
            .unwrap_or(usual),
        function,
        lacks_interactor: interactor == Some(None),
        interactor: interactor.flatten(),
        files: table.read("files", rules::files)?.unwrap_or_default(),
        input: table.read("input", rules::input)?.unwrap_or_default(),
        own_files: table.read("own_files", Field::flag)?.unwrap_or(false),
        raw: table.read("raw", Field::flag)?.unwrap_or(false),
        ..Problem::default()
    };
    refuse_idle_comparison(&table, &problem)?;
    function::check_settings(&table, &problem)?;
    problem.groups = groups::groups(&table, problem.input.description.is_some())?;
    problem.cases = cases(&table, &problem)?;
    complete(&mut problem, table.read("reference", Field::path)?);
    Ok(problem)
}

/// In a dialogue, only a checker after a testlib interactor has a say.
fn refuse_idle_comparison(table: &Table, problem: &Problem) -> Result<()> {
    let (Some(interactor), Some(field)) = (&problem.interactor, table.get("compare")) else {
        return Ok(());
    };
    match (interactor.protocol, rules::comparison(field, &Comparison::Lines)?) {
        (Protocol::Testlib, Comparison::Checker(_)) => Ok(()),
        _ => Err(field.error(
            "`compare` has no effect, as the interactor gives the verdict",
            "remove it; only a testlib interactor can be followed by a checker",
        )),
    }
}

fn check_format(field: Field) -> Result<()> {
    match field.text()?.parse::<u64>() {
        Ok(FORMAT) => Ok(()),
        Ok(newer) if newer > FORMAT => Err(field.error(
            format!("this problem has format {newer}, and this judge reads format {FORMAT}"),
            "upgrade judge",
        )),
        _ => Err(field.error("this is not a format number", format!("write `format = {FORMAT}`"))),
    }
}

fn languages(field: Field) -> Result<Vec<String>> {
    let (known, mut ids) = (Languages::load()?, Vec::new());
    for item in field.items() {
        let misspelt = |error: Error| item.error(error.message, error.help.unwrap_or_default());
        let id = &known.named(item.text()?).map_err(misspelt)?.id;
        if !ids.contains(id) {
            ids.push(id.clone());
        }
    }
    if ids.is_empty() {
        return Err(field.error("`languages` is empty", "name one, or remove the key to allow all"));
    }
    Ok(ids)
}

fn cases(table: &Table, problem: &Problem) -> Result<Vec<Case>> {
    let (mut cases, mut names) = (Vec::new(), HashSet::new());
    for kind in [CaseKind::Test, CaseKind::Hidden] {
        for (index, field) in table.items(kind.name()).into_iter().enumerate() {
            if cases.len() == MAX_CASES {
                let message = format!("a problem holds at most {MAX_CASES} cases");
                return Err(field.error(message, "put several instances in one case"));
            }
            let case = case(&field.table(CASE_KEYS)?, kind, index + 1, problem)?;
            function::check_case(&field.table(CASE_KEYS)?, &case, problem)?;
            if !names.insert(case.name.clone()) {
                let place = field.table(CASE_KEYS)?.get("name").unwrap_or(field);
                let message = format!("two cases are named `{}`", case.name);
                let help = "give each case a name of its own";
                let error = place.error(message, help);
                return Err(match kind.is_hidden() {
                    true => error.concealed_as("two cases are named alike").help(help),
                    false => error,
                });
            }
            cases.push(case);
        }
    }
    // `test = []` says that there are none yet.
    if cases.is_empty() && table.get("test").is_none() {
        let help = "add a `[[test]]` with a `name`, an `input` and an `output`";
        return Err(table.error("the problem has no cases", help));
    }
    Ok(cases)
}

fn case(table: &Table, kind: CaseKind, number: usize, problem: &Problem) -> Result<Case> {
    refuse_idle_comparison(table, problem)?;
    let name = table.read("name", |field| match field.text()?.trim() {
        "" => Err(field.error("this name is empty", "say what the case is for")),
        name => Ok(name.to_owned()),
    })?;
    let conceal = |error: Error| match kind.is_hidden() {
        true => error
            .concealed_as(format!("cannot use a file of `{}`", kind.default_name(number)))
            .help("`judge verify` names the file, and says why"),
        false => error,
    };
    let side = |key, file_key| match (table.get(key), table.get(file_key)) {
        (Some(_), Some(file)) => {
            let message = format!("this case has both `{key}` and `{file_key}`");
            Err(file.error(message, "keep one of them"))
        }
        (Some(inline), None) => Ok(Some(Data::bytes(tidy(inline.text()?)))),
        (None, file) => file.map(|file| data_file(file, problem.raw).map_err(conceal)).transpose(),
    };
    let missing = |key| {
        let help = format!("add `{key} = \"…\"` or `{key}_file = \"data/…\"`");
        table.error(format!("this case has no {key}"), help)
    };
    let unneeded = problem.is_interactive().then(|| Data::bytes(""));
    Ok(Case {
        name: name.unwrap_or_else(|| kind.default_name(number)),
        kind,
        input: side("input", "input_file")?.ok_or_else(|| missing("input"))?,
        output: side("output", "output_file")?.or(unneeded).ok_or_else(|| missing("output"))?,
        shown_output: side("shown_output", "shown_output_file")?,
        comparison: table.read("compare", |field| {
            rules::comparison(field, &problem.function.usual_comparison())
        })?,
        input_validators: table.read("input_validator", rules::input_validators)?,
        generated_by: table.read("generated_by", |it| it.text().map(GeneratedBy::new))?,
        groups: groups::listed(table, &problem.groups)?,
    })
}

fn data_file(field: Field, raw: bool) -> Result<Data> {
    let (path, metadata) = field.entry()?;
    if !metadata.is_file() {
        return Err(field.error(format!("`{}` is not a file", field.text()?), "name a plain file"));
    }
    if metadata.len() > MAX_DATA_BYTES {
        let message = format!("a data file holds at most {}", show_bytes(MAX_DATA_BYTES));
        return Err(field.error(message, "split the case"));
    }
    Ok(if raw { Data::RawFile(path) } else { Data::TextFile(path) })
}
