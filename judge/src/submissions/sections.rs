//! Whether a folder holds the work of one author, or of several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::choice::Choice;
use super::download::is_download;
use super::item::{Item, read_sources};
use super::people::Context;
use super::programs::Programs;
use super::upload::{Form, Upload};
use crate::model::Reason;
use crate::problem::has_main_name;
use crate::source::cargo::MANIFEST;
use crate::text::{file_stem, folder_of};

/// A folder that the user gave is one author's if it has work that is named after nobody, and at
/// most one name that may be a person's.
pub fn is_class(folder: &Item, items: &[Item], has_problem: bool, context: Context) -> bool {
    if items.iter().any(|item| item.name == MANIFEST) || (context.is_student)(&folder.name) {
        return false;
    }
    let is_known = |item: &Item| context.is_students(item) || item.site_name().is_some();
    if items.iter().any(is_known) || !items.iter().any(|item| context.is_unsigned(item)) {
        return true;
    }
    let archives = items.iter().filter(|item| item.is_archive());
    let mut people: BTreeSet<_> =
        archives.filter_map(|item| context.folder_person(&item.path, &item.path)).collect();
    let files = read_sources(folder.files_below().iter(), context.languages);
    for program in Programs::find(&files, context.matcher, context.languages).all {
        let main = program.main.strip_prefix(&folder.path).unwrap_or(program.main);
        let top = Path::new(main.iter().next().unwrap_or_default());
        let person = match top == main {
            _ if !program.is_complete() => None,
            true if context.named(&file_stem(main)).is_some() => context.file_person(main),
            true => Some(file_stem(main)).filter(|_| has_problem && !has_main_name(main)),
            // A folder with an answer in it is a person's for sure.
            false if program.slug().is_some() && context.folder_person(top, main).is_some() => {
                return true;
            }
            false => context.folder_person(top, main).filter(|_| has_problem),
        };
        people.extend(person);
    }
    people.len() > 1
}

/// The name of the only work in a folder, if that might as well be a part of the folder's own.
pub fn only_member(folder: &Item, items: &[Item], context: Context) -> Option<String> {
    let work: Vec<_> = items.iter().filter(|item| context.may_be_work(item)).collect();
    let [only] = work[..] else { return None };
    let is_person = is_download(items) || only.site_name().is_some() || context.is_students(only);
    let is_class = is_person || context.named(&folder.name).is_some();
    (!is_class).then(|| context.signed(only).map_or(only.stem().into(), |signed| signed.person))
}

/// The doubt about an upload that has programs for one problem under two names that may be people's.
pub fn several_people(upload: &Upload, choice: &Choice, context: Context) -> Option<Reason> {
    // By the folder that has the names, and the problem. A course site's names need no problem.
    let mut rivals: BTreeMap<(&Path, &str), BTreeSet<String>> = BTreeMap::new();
    for (path, item) in upload.files.iter().chain(&upload.folders) {
        if let Some(name) = item.site_name().filter(|_| context.may_be_work(item)) {
            rivals.entry((folder_of(path), "")).or_default().insert(name.author.into());
        }
    }
    let entries = || choice.chosen.iter().map(|chosen| &chosen.entry).chain(&choice.runners_up);
    // In a class, one file that is named after nobody shows that the others are not people's.
    let are_all_signed = entries().all(|entry| context.file_person(entry.main()).is_some());
    for entry in entries() {
        for path in entry.main().ancestors() {
            let (person, slug) = match upload.files.get(path) {
                None => (context.folder_person(path, entry.main()), entry.slug),
                // A flat class may have each name with another problem.
                Some(file) if upload.form == Form::Given => {
                    (context.signed(file).map(|signed| signed.person), "")
                }
                Some(_) => (context.file_person(path).filter(|_| are_all_signed), entry.slug),
            };
            rivals.entry((folder_of(path), slug)).or_default().extend(person);
        }
    }
    let ((folder, _), names) = rivals.into_iter().find(|(_, names)| names.len() > 1)?;
    doubt(upload, folder, names, context)
}

/// Where sections are the rule, a folder whose programs all lie under such a name is a small section.
pub fn small_section(upload: &Upload, choice: &Choice, context: Context) -> Option<Reason> {
    let person = |main: &Path| {
        let mut folders = main.ancestors().skip(1);
        folders
            .find_map(|folder| context.folder_person(folder, main))
            .or_else(|| context.file_person(main))
    };
    let names: Option<BTreeSet<_>> =
        choice.chosen.iter().map(|chosen| person(chosen.entry.main())).collect();
    doubt(upload, &upload.top()?.path, names.filter(|names| !names.is_empty())?, context)
}

/// There is none about a folder that a course site or the roster gives to one person.
fn doubt(
    upload: &Upload,
    folder: &Path,
    names: BTreeSet<String>,
    context: Context,
) -> Option<Reason> {
    let is_unproven = matches!(upload.form, Form::InClass | Form::Given)
        && !(context.is_student)(&upload.owner.name);
    let place = upload.folders.get(folder).filter(|_| is_unproven)?.shown.clone();
    Some(Reason::SeveralPeople { names: Vec::from_iter(names), is_zipped: !place.exists(), place })
}
