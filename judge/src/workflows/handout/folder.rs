//! Writes a handout in place of an earlier one, and over nothing else.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::contents::Contents;
use crate::disk::{Lock, entries, hash_file};
use crate::evaluate::{Evaluator, Judge};
use crate::model::{AtPath, Error, Problem, Result};
use crate::problem::{HANDOUT_RECORD, PROBLEM_FILE, load};
use crate::text::file_name;

/// Gives what the teacher should know.
pub fn export_handout(judge: &Judge, problems: &[Problem], folder: &Path) -> Result<Vec<String>> {
    check_place(problems, folder)?;
    let all = problems.iter().map(|problem| Contents::of(problem, &judge.builder.languages));
    let all = all.collect::<Result<Vec<_>>>()?;

    fs::create_dir_all(folder).at_path("create", folder)?;
    let lock = Lock::take(folder)?;
    let draft = tempfile::TempDir::with_prefix_in(".draft-", folder).at_path("write in", folder)?;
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
    notes.extend(replace(&lock, folder, draft.path())?);
    Ok(notes)
}

fn check_place(problems: &[Problem], folder: &Path) -> Result<()> {
    let shown = folder.display();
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

/// Moves the files of `draft` into `folder`. Gives a note for each problem that goes.
fn replace(lock: &Lock, folder: &Path, draft: &Path) -> Result<Vec<String>> {
    let record = folder.join(HANDOUT_RECORD);
    let written = fs::read_to_string(&record).unwrap_or_default();
    let new = files_in(draft)?.into_iter().map(|name| Ok((line(draft, &name)?, name)));
    let new = new.collect::<Result<BTreeMap<_, _>>>()?;
    let mut old = Vec::new();
    for name in files_in(folder)? {
        let path = folder.join(&name);
        let is_listed = written.contains(&format!("  {}\n", name.display()));
        if is_listed && !path.is_symlink() && written.contains(&line(folder, &name)?) {
            old.push(name);
        } else if is_listed || new.values().any(|it| it.starts_with(&name) || name.starts_with(it))
        {
            let what = if is_listed { "was changed after the export" } else { "is in the way" };
            return Err(Error::new(format!("{} {what}, and is left as it is", path.display()))
                .help("move or remove it, and export again"));
        }
    }

    // Whenever this is interrupted, the record has every file that is there.
    let lines: String = new.keys().map(String::as_str).collect();
    lock.write(&record, (written + &lines).as_bytes())?;
    for name in &old {
        fs::remove_file(folder.join(name)).at_path("remove", &folder.join(name))?;
        let above = name.ancestors().skip(1).filter(|it| *it != Path::new(""));
        above.for_each(|it| _ = fs::remove_dir(folder.join(it)));
    }
    for name in new.values() {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder)).at_path("write", &path)?;
        fs::rename(draft.join(name), &path).at_path("write", &path)?;
    }
    lock.write(&record, lines.as_bytes())?;
    let gone = old.iter().filter(|it| it.ends_with(PROBLEM_FILE) && !folder.join(it).exists());
    let note = |slug| format!("{} was not named this time, and is removed", file_name(slug));
    Ok(gone.filter_map(|it| it.parent()).map(note).collect())
}

/// Their paths from `folder`. Hidden entries at the top, such as `.git`, are never the handout's.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let walk = WalkDir::new(folder).min_depth(1).into_iter();
    let mut names = Vec::new();
    for entry in walk.filter_entry(|it| it.depth() > 1 || !file_name(it.path()).starts_with('.')) {
        let entry = entry.at_path("read", folder)?;
        if !entry.file_type().is_dir() {
            names.extend(entry.path().strip_prefix(folder).map(PathBuf::from));
        }
    }
    Ok(names)
}

fn line(folder: &Path, name: &Path) -> Result<String> {
    Ok(format!("{:.16}  {}\n", hash_file(&folder.join(name))?.to_hex(), name.display()))
}
