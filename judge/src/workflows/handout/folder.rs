//! Writes a handout in place of an earlier one, and over nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::contents::Contents;
use crate::archive::without_ending;
use crate::disk::{OwnedFolder, entries};
use crate::evaluate::{Evaluator, Judge};
use crate::model::{AtPath, Error, Problem, Result};
use crate::problem::{HANDOUT_RECORD, PROBLEM_FILE, load};
use crate::text::file_name;

/// Gives what the teacher should know.
pub fn export_handout(judge: &Judge, problems: &[Problem], folder: &Path) -> Result<Vec<String>> {
    check_place(problems, folder)?;
    let all = problems.iter().map(|problem| Contents::of(problem, &judge.builder.languages));
    let all = all.collect::<Result<Vec<_>>>()?;

    // Not in the handout, where a draft that is left behind would be handed out too.
    let draft = judge.builder.sandbox.temporary_folder()?;
    for contents in &all {
        let place = draft.path().join(&contents.problem.slug);
        contents.write(&place)?;
        // Solvers will have nothing but these files to build a checker from.
        Evaluator::new(judge, &load(&place)?).map_err(|error| {
            let slug = &contents.problem.slug;
            Error::new(format!("{slug} cannot be handed out: {}", error.message))
                .help("keep all that a checker or an interactor needs in a folder of its own")
        })?;
    }
    let mut notes: Vec<_> = all.into_iter().flat_map(|contents| contents.notes).collect();
    notes.extend(replace(folder, draft.path())?);
    Ok(notes)
}

fn check_place(problems: &[Problem], folder: &Path) -> Result<()> {
    let shown = folder.display();
    if without_ending(&file_name(folder)).is_some() && !folder.is_dir() {
        return Err(Error::new(format!("a handout is a folder, and {shown} is an archive's name"))
            .help("export to a folder, and pack that yourself"));
    }
    let absolute = std::path::absolute(folder).at_path("find", folder)?;
    let existing = absolute.ancestors().find_map(|it| it.canonicalize().ok()).unwrap_or_default();
    let mut slugs = BTreeSet::new();
    for Problem { slug, folder: own, origin, file, .. } in problems {
        if !slugs.insert(slug) {
            return Err(Error::new(format!("two of the problems are called {slug}"))
                .help("name each problem once, or rename one of the folders"));
        }
        // A lone file of another name shares its folder with anything.
        let is_lone = file.as_ref().is_some_and(|it| !it.ends_with(PROBLEM_FILE));
        let own = origin.as_ref().unwrap_or(own);
        if !is_lone && existing.starts_with(own) || folder.exists() && own.starts_with(&existing) {
            return Err(Error::new(format!("{shown} overlaps the files of {slug}"))
                .help("name a folder apart from the problems, which becomes the handout"));
        }
    }
    // Other problems in it would be handed out whole.
    let is_empty = entries(folder).is_ok_and(|it| it.is_empty());
    if folder.symlink_metadata().is_ok() && !is_empty && !folder.join(HANDOUT_RECORD).is_file() {
        return Err(Error::new(format!("{shown} is not a handout, and is left as it is"))
            .help("name a new or empty folder, which becomes the handout"));
    }
    Ok(())
}

/// Copies the files of `draft` into `folder`. Gives a note for each problem that goes.
fn replace(folder: &Path, draft: &Path) -> Result<Vec<String>> {
    let mut handout = OwnedFolder::open(folder, HANDOUT_RECORD)?;
    let (old, new) = (handout.names_in(Path::new("")), files_in(draft)?);
    let read = |file: &Path| fs::read(file).at_path("read", file);
    // Nothing changes unless all can.
    for (name, file) in &new {
        handout.check(name, Some(&read(file)?))?;
    }
    let stale: Vec<_> = old.iter().filter(|name| !new.contains_key(*name)).collect();
    stale.iter().try_for_each(|name| handout.check(name, None))?;

    stale.iter().try_for_each(|name| handout.remove(name))?;
    for (name, file) in &new {
        handout.write(name, &read(file)?)?;
        // This keeps a program executable, on a file system that has permissions.
        let permissions = file.metadata().at_path("read", file)?.permissions();
        let _ = fs::set_permissions(folder.join(name), permissions);
    }
    handout.close()?;
    let gone = stale.iter().filter(|name| name.ends_with(PROBLEM_FILE));
    let note = |slug| format!("{} was not named this time, and is removed", file_name(slug));
    Ok(gone.filter_map(|name| name.parent()).map(note).collect())
}

/// By their paths from `folder`.
fn files_in(folder: &Path) -> Result<BTreeMap<PathBuf, PathBuf>> {
    let mut files = BTreeMap::new();
    for entry in WalkDir::new(folder) {
        let file = entry.at_path("read", folder)?.into_path();
        if file.is_file() {
            files.insert(file.strip_prefix(folder).unwrap_or(&file).into(), file);
        }
    }
    Ok(files)
}
