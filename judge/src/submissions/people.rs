//! Which names may be people's, and so whether a folder holds the work of one author or of several.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::cargo::MANIFEST;
use super::choice::Choice;
use super::item::{Item, Kind, read_sources};
use super::lms;
use super::programs::{self, Programs, is_unit_test};
use super::reason::Reason;
use super::upload::{Form, Upload};
use crate::language::Languages;
use crate::problem::{Matcher, folder_name, has_main_name};
use crate::text::{
    file_name, file_stem, fold_name, folder_of, is_gap, split_copy_number, word_spans,
};

/// What is known before any file of a class is read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub matcher: Matcher<'a>,
    pub languages: &'a Languages,
    /// Whether a name or an id is on the roster. Without one, none is.
    pub is_student: &'a dyn Fn(&str) -> bool,
}

/// A name such as `s123456_sum`.
pub struct Signed<'a> {
    pub person: String,
    pub slug: &'a str,
}

impl<'a> Context<'a> {
    /// None unless the name has both a problem's and other words than `final` or `v2`.
    pub(super) fn signed(self, item: &Item) -> Option<Signed<'a>> {
        let named = self.matcher.in_name(item.stem()).ok()??;
        let parts = [without_version(&named.before), without_version(&named.after)];
        let person = Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join("_");
        let is_signed = !person.is_empty() && !is_unit_test(item.name.as_ref(), self.matcher);
        is_signed.then_some(Signed { person, slug: named.slug })
    }

    /// Whether its name is a problem's or `main`, and nobody's.
    pub(super) fn is_unsigned(self, item: &Item) -> bool {
        let is_problems =
            matches!(self.matcher.in_name(item.stem()), Ok(Some(_))) && self.signed(item).is_none();
        let is_main =
            item.name == "src" || item.kind != Kind::Folder && has_main_name(item.name.as_ref());
        (is_problems || is_main) && !is_unit_test(item.name.as_ref(), self.matcher)
    }

    pub(super) fn may_be_work(self, item: &Item) -> bool {
        item.is_container() || self.languages.for_file(item.name.as_ref()).is_some()
    }

    /// Whether the roster has the person whom this name stands for.
    pub(super) fn is_students(self, item: &Item) -> bool {
        let is_named = |name: &str| (self.is_student)(name);
        let is_signed = || self.signed(item).is_some_and(|signed| is_named(&signed.person));
        let is_sites =
            || item.site_name().is_some_and(|name| is_named(name.author) || is_named(name.id));
        self.may_be_work(item) && (is_named(item.stem()) || is_signed() || is_sites())
    }

    /// A folder is one author's if it has a program that is named for nobody, and at most one other
    /// name that may be a person's.
    pub(super) fn is_class(self, folder: &Item, items: &[Item], has_problem: bool) -> bool {
        if items.iter().any(|item| item.name == MANIFEST) || (self.is_student)(&folder.name) {
            return false;
        }
        let is_unsigned = |item: &Item| self.may_be_work(item) && self.is_unsigned(item);
        if !items.iter().any(is_unsigned)
            || items.iter().any(|item| self.is_students(item) || item.site_name().is_some())
        {
            return true;
        }
        let files = read_sources(folder.files_below().iter(), self.languages);
        let programs = Programs::find(&files, self.matcher, self.languages);
        let mut people = BTreeSet::new();
        for program in programs
            .all
            .iter()
            .filter(|program| program.kind == programs::Kind::Whole && program.reads_input)
        {
            let main = program.main.strip_prefix(&folder.path).unwrap_or(program.main);
            let top = Path::new(main.iter().next().unwrap_or_default());
            let is_named = matches!(program.named, Ok(Some(_)));
            if top != main && is_named && self.folder_person(top).is_some() {
                return true;
            }
            people.extend(match self.matcher.in_name(&file_stem(top)) {
                _ if top != main => self.folder_person(top).filter(|_| has_problem),
                Ok(None) if has_problem && !has_main_name(top) => Some(file_stem(top)),
                _ => self.file_person(top),
            });
        }
        people.extend(
            items
                .iter()
                .filter(|item| item.is_zip())
                .filter_map(|zip| self.folder_person(zip.name.as_ref())),
        );
        people.len() > 1
    }

    /// The doubt about an upload that has programs for one problem under two names that may be people's.
    pub(super) fn several_people(self, upload: &Upload, choice: &Choice) -> Option<Reason> {
        let top = self.doubtful_folder(upload)?;
        let mut rivals: BTreeMap<(&Path, &str), BTreeSet<String>> = BTreeMap::new();
        let sites =
            upload.files.iter().chain(&upload.folders).filter(|(_, item)| self.may_be_work(item));
        for (path, name) in sites.filter_map(|(path, item)| Some((path, item.site_name()?))) {
            rivals.entry((folder_of(path), "")).or_default().insert(name.author.into());
        }
        let entries = || choice.chosen.iter().map(|chosen| &chosen.entry).chain(&choice.runners_up);
        // In a class, one file that is named for nobody shows that the folder is one person's.
        let are_all_signed = entries().all(|entry| self.file_person(entry.program.main).is_some());
        for entry in entries() {
            let main = entry.program.main;
            let folders = main
                .ancestors()
                .skip(1)
                .filter_map(|folder| Some((folder, self.folder_person(folder)?)));
            let own = match upload.form {
                Form::Given(_) => self.signed(&upload.files[main]).map(|signed| signed.person),
                _ => self.file_person(main).filter(|_| are_all_signed),
            };
            for (path, person) in folders.chain(own.map(|person| (main, person))) {
                rivals.entry((folder_of(path), entry.slug)).or_default().insert(person);
            }
        }
        let ((folder, _), names) = rivals.into_iter().find(|(_, names)| names.len() > 1)?;
        let place = upload.folders.get(folder).map_or(top, |folder| &folder.shown).into();
        Some(Reason::SeveralPeople { names: Vec::from_iter(names), place })
    }

    /// Where sections are the rule, a folder whose programs all have such a name is a small section.
    pub(super) fn small_section(self, upload: &Upload, choice: &Choice) -> Option<Reason> {
        let place: PathBuf = self.doubtful_folder(upload)?.into();
        let person = |main: &Path| {
            main.ancestors()
                .skip(1)
                .find_map(|folder| self.folder_person(folder))
                .or_else(|| self.file_person(main))
        };
        let names: Option<BTreeSet<_>> =
            choice.chosen.iter().map(|chosen| person(chosen.entry.program.main)).collect();
        names
            .filter(|names| !names.is_empty())
            .map(|names| Reason::SeveralPeople { names: Vec::from_iter(names), place })
    }

    /// The upload's folder, if nothing but its name says that it is one person's.
    fn doubtful_folder(self, upload: &Upload) -> Option<&Path> {
        match &upload.form {
            Form::InClass(folder) | Form::Given(folder)
                if !(self.is_student)(&upload.owner.name) =>
            {
                Some(folder)
            }
            _ => None,
        }
    }

    /// The last name in a path that is not the problem's, `main` or `src`.
    pub(super) fn last_person(
        self,
        names: impl Iterator<Item = String>,
        problem: Option<&str>,
    ) -> String {
        let is_problems = |name: &str| {
            let named = self.matcher.in_name(name).ok().flatten();
            named.is_some_and(|named| {
                Some(named.slug) == problem
                    && named.before.is_empty()
                    && without_version(&named.after).is_empty()
            })
        };
        let mut names = names.filter(|name| !["", "main", "src"].contains(&&*name.to_lowercase()));
        let name = names.find(|name| !is_problems(name)).unwrap_or("unknown".into());
        lms::site_name(&name, true).map_or(name.clone(), |site| site.author.into())
    }

    /// The words before the problem's name, as in `ana_sum.py`. Those after it may be a version's.
    fn file_person(self, file: &Path) -> Option<String> {
        let before = self.matcher.in_name(&file_stem(file)).ok()??.before;
        Some(before).filter(|person| !person.is_empty())
    }

    /// Its name, unless that is a problem's, a language's or a version's.
    fn folder_person(self, folder: &Path) -> Option<String> {
        let name = folder_name(folder);
        let name = if name.ends_with(')') { split_copy_number(&name).0 } else { &name };
        if matches!(self.matcher.in_name(name), Ok(Some(_))) {
            return self.file_person(&PathBuf::from(format!("{name}.")));
        }
        let folded = fold_name(name);
        let is_version = ["", "src", "old", "attempt"]
            .contains(&folded.trim_end_matches(char::is_numeric))
            && !folded.starts_with(char::is_numeric)
            || without_version(name).is_empty();
        (!is_version && self.languages.named(name).is_err()).then(|| file_name(name.as_ref()))
    }
}

/// Without a last word such as `final` or `v2`.
fn without_version(words: &str) -> &str {
    let Some(last) = word_spans(words).pop() else { return words };
    let word = words[last.clone()].to_lowercase();
    let is_numbered = word
        .strip_prefix('v')
        .is_some_and(|number| number.len() < 3 && number.parse::<u8>().is_ok());
    if word == "final" || is_numbered {
        words[..last.start].trim_end_matches(is_gap)
    } else {
        words
    }
}
