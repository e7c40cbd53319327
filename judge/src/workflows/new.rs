//! Starts a problem. It adds two numbers, so that every command works on it from the first minute.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{ArrayOfTables, DocumentMut, Item, Table};

use super::stub::{dialect, no_function_starter};
use crate::disk::{Lock, write_new};
use crate::input_spec::{Answers, Description};
use crate::language::{Language, Languages};
use crate::model::{AtPath, Error, MIB, NewReport, Result};
use crate::problem::{PROBLEM_FILE, ProblemSet, STATEMENT_FILE, function_starter, starter};
use crate::text::{fold_name, hyphenate, read_text, saved_like};

const SLUG_BYTES: usize = 64;
/// Cargo keeps these for itself, or the workspace already builds them.
const RESERVED_BINARIES: [&str; 6] =
    ["build", "deps", "examples", "incremental", "judge", "solutions"];
const DESCRIPTION: &str = "a, b: int -1000..=1000\n";
const STATEMENT: &str = include_str!("statement.md");
const FUNCTION_STATEMENT: &str =
    "# {title}\n\nWrite `add(a, b)`, which gives the sum of two integers from -1000 to 1000.\n";

/// The solver joins the `solutions` crate beside `set`, if there is one and `language` allows.
/// With `is_function`, it asks for a function in place of a program.
pub fn new_problem(
    set: &Path,
    slug: &str,
    language: Option<&str>,
    is_function: bool,
) -> Result<NewReport> {
    check_slug(slug)?;
    let solutions =
        set.file_name().map_or(set.join("../solutions"), |_| set.with_file_name("solutions"));
    let manifest = Some(solutions.join("Cargo.toml")).filter(|file| file.is_file() && !is_function);
    let usual = if manifest.is_some() { "rust" } else { "python" };
    let languages = Languages::load()?;
    let language = languages.named(language.unwrap_or(usual))?;
    let manifest = manifest.filter(|_| language.id == "rust");
    let description =
        Description::parse(DESCRIPTION).map_err(|mistake| Error::new(mistake.to_string()))?;
    let solver = match is_function {
        true => function_solver(language)?,
        false => description.stub(dialect(language)?, Answers::Sum, None),
    };

    fs::create_dir_all(set).at_path("create", set)?;
    let _lock = Lock::take(set)?;
    let folder = set.join(slug);
    let twin =
        ProblemSet::open(set)?.slugs.into_iter().find(|other| fold_name(other) == fold_name(slug));
    let solver_folder = manifest.as_ref().map(|_| solutions.join(slug));
    let places = [twin.map(|twin| set.join(twin)), Some(folder.clone()), solver_folder.clone()];
    if let Some(taken) = places.iter().flatten().find(|place| place.symlink_metadata().is_ok()) {
        let message = format!("{} already exists", taken.display());
        return Err(Error::new(message).help("choose another name"));
    }

    let stem = if language.has_classes() { "Main" } else { "solution" };
    let own_name = format!("{stem}.{}", language.extensions.first().map_or("", String::as_str));
    let solver_name = if manifest.is_some() { "main.rs" } else { &own_name };
    let title = slug[..1].to_uppercase() + &slug[1..].replace('-', " ");
    let reference = manifest.is_none().then_some(solver_name);
    let solver_path = solver_folder.as_ref().unwrap_or(&folder).join(solver_name);
    let report = NewReport {
        problem: slug.into(),
        file: folder.join(PROBLEM_FILE).display().to_string(),
        statement: folder.join(STATEMENT_FILE).display().to_string(),
        solver: solver_path.display().to_string(),
        manifest: manifest.as_ref().map(|file| file.display().to_string()),
    };

    let (statement, settings) = match is_function {
        true => (FUNCTION_STATEMENT, function_starter(&title, solver_name)),
        false => (STATEMENT, starter(&title, reference, DESCRIPTION)),
    };
    let mut made = Unfinished(Vec::new());
    for new in [&folder].into_iter().chain(&solver_folder) {
        fs::create_dir(new).at_path("create", new)?;
        made.0.push(new.clone());
    }
    for (file, text) in [
        (solver_path, solver),
        (folder.join(STATEMENT_FILE), statement.replace("{title}", &title)),
        (folder.join(PROBLEM_FILE), settings),
    ] {
        write_new(&file, text.as_bytes())?;
    }
    if let Some(manifest) = &manifest {
        add_binary(manifest, slug)?;
    }
    made.0.clear();
    Ok(report)
}

fn function_solver(language: &Language) -> Result<String> {
    let solvers = include_str!("function_solvers.toml").parse::<toml::Table>().unwrap_or_default();
    let source = language.extensions.first().and_then(|ending| solvers.get(ending)?.as_str());
    source.map(String::from).ok_or_else(|| no_function_starter(language))
}

/// Folders that are removed again unless everything works.
struct Unfinished(Vec<PathBuf>);

impl Drop for Unfinished {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| _ = fs::remove_dir_all(folder));
    }
}

fn check_slug(slug: &str) -> Result<()> {
    let proper = hyphenate(slug, char::is_ascii_alphanumeric, SLUG_BYTES);
    if !slug.is_empty() && slug == proper {
        return Ok(());
    }
    let example = if proper.is_empty() { "two-sum" } else { &proper };
    Err(Error::new(format!("`{slug}` cannot be a problem's slug")).help(format!(
        "use up to {SLUG_BYTES} lower-case letters, digits and hyphens, as in `{example}`"
    )))
}

fn add_binary(manifest: &Path, slug: &str) -> Result<()> {
    let lock = Lock::take(&manifest.with_file_name("."))?;
    let mut document: DocumentMut = read_text(manifest, MIB)?.parse().at_path("read", manifest)?;
    let binaries = document.entry("bin").or_insert(ArrayOfTables::new().into());
    let binaries = binaries.as_array_of_tables_mut().ok_or_else(|| {
        Error::new(format!("cannot add a solver to {}", manifest.display()))
            .help("list its binaries as [[bin]] tables")
    })?;
    if RESERVED_BINARIES.contains(&slug)
        || binaries.iter().any(|binary| binary.get("name").and_then(Item::as_str) == Some(slug))
    {
        let message = format!("{} cannot have another binary named `{slug}`", manifest.display());
        return Err(Error::new(message).help("choose another name"));
    }
    binaries
        .push(Table::from_iter([("name", slug.to_owned()), ("path", format!("{slug}/main.rs"))]));
    let old = fs::read(manifest).at_path("read", manifest)?;
    lock.write(manifest, &saved_like(&old, &document.to_string()))
}
