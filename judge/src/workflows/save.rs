//! Writes the comparison that the flags of `run` ask for into the problem.

use std::path::{Path, PathBuf};

use crate::disk::lies_in;
use crate::evaluate::{Evaluator, Judge};
use crate::formats::public::files_of;
use crate::language::Languages;
use crate::model::{Comparison, Error, Problem, Result, SavedComparison, ValueRules};
use crate::problem::Editor;
use crate::source::{Files, Role, Sources};
use crate::text::plural;

/// `wanted` is the problem with its new comparison.
pub fn save_comparison(judge: &Judge, wanted: &Problem) -> Result<SavedComparison> {
    Editor::file_of(wanted)?;
    // A checker that does not build would leave the problem broken.
    Evaluator::new(judge, wanted)?;
    let mut editor = Editor::open(wanted)?;
    refuse_cases_with_own_comparison(&editor.problem)?;
    refuse_lost_rules(&editor.problem, &wanted.comparison)?;
    let (mut comparison, mut copy) = (wanted.comparison.clone(), None);
    if let Comparison::Checker(checker) = &mut comparison
        && !lies_in(&checker.program, &wanted.folder)
    {
        checker.program = copy_checker(&mut editor, &checker.program, &judge.builder.languages)?;
        let here = std::env::current_dir()?;
        let short = checker.program.strip_prefix(here).unwrap_or(&checker.program);
        copy = Some(short.display().to_string());
    }
    editor.set_comparison(&comparison);
    editor.save()?;
    Ok(SavedComparison { problem: wanted.slug.clone(), copy })
}

/// The flags hold for those cases too, so saving them would erase what the setter wrote there.
fn refuse_cases_with_own_comparison(problem: &Problem) -> Result<()> {
    let count = problem.cases.iter().filter(|case| case.comparison.is_some()).count();
    if count == 0 {
        return Ok(());
    }
    let (slug, cases) = (&problem.slug, plural(count, "case"));
    Err(Error::new(format!("{slug} has {cases} with a `compare` that --save would erase"))
        .help("remove those keys from its problem.toml, or leave out --save"))
}

/// A comparison of words would fail right answers that a checker, or a function's rules, accept.
fn refuse_lost_rules(problem: &Problem, wanted: &Comparison) -> Result<()> {
    let has_rules = match &problem.comparison {
        Comparison::Checker(_) => true,
        Comparison::Values(rules) => *rules != ValueRules::default(),
        _ => false,
    };
    if !has_rules || !matches!(wanted, Comparison::Tokens(_)) {
        return Ok(());
    }
    let (slug, mode) = (&problem.slug, problem.comparison.mode());
    Err(Error::new(format!("{slug} has the mode `{mode}`, which --save would erase"))
        .help("change [compare] in its problem.toml, or leave out --save"))
}

/// Gives the copy's path. It goes into the problem's folder; if another file has one of its names
/// there, into `checker-2/`, `checker-3/` or the like.
fn copy_checker(editor: &mut Editor, checker: &Path, languages: &Languages) -> Result<PathBuf> {
    let files = needed_files(checker, languages)?;
    let name = checker.file_name().unwrap_or_default();
    let folder = editor.problem.folder.clone();
    let others = (2..).map(|number| folder.join(format!("checker-{number}")));
    let homes = [folder.clone()].into_iter().chain(others.filter(|home| !home.is_file()));
    let mut copies = homes.filter(|home| !home.is_symlink()).map(|home| home.join(name));
    let copy = copies.find(|copy| can_hold(copy, checker, &files)).unwrap_or_default();
    for (file, content) in &files {
        let [from, to] = match checker.is_dir() {
            true => [checker.join(file), copy.join(file)],
            false => [checker.with_file_name(file), copy.with_file_name(file)],
        };
        if !to.exists() {
            editor.add_file(&to, content, &from)?;
        }
    }
    Ok(copy)
}

/// All that is in a folder; or a file, with those headers beside it that it names.
fn needed_files(checker: &Path, languages: &Languages) -> Result<Files> {
    let mut files = Sources::read(checker, Role::Setter, &[])?.files;
    if !checker.is_dir() {
        let named = files_of(checker, languages)?;
        files.retain(|name, _| named.contains(&checker.with_file_name(name)));
    }
    Ok(files)
}

/// Whether `checker` can be copied to `copy` without changing a file, or gaining one.
fn can_hold(copy: &Path, checker: &Path, files: &Files) -> bool {
    let is_free = |path: &Path| path.symlink_metadata().is_err();
    if checker.is_dir() {
        return is_free(copy)
            || Sources::read(copy, Role::Setter, &[]).is_ok_and(|there| there.files == *files);
    }
    files.iter().all(|(file, content)| {
        let path = copy.with_file_name(file);
        is_free(&path)
            || !path.is_symlink() && std::fs::read(&path).is_ok_and(|old| old == *content)
    })
}
