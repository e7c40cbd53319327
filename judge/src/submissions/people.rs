//! Which words of a name may be a person's.

use std::path::Path;

use super::item::{Item, Kind};
use super::lms;
use super::modules::is_unit_test;
use crate::language::Languages;
use crate::problem::{Matcher, NameMatch, folder_name, has_main_name};
use crate::text::{file_stem, is_gap, split_copy_number, word_spans};

/// What is known before any file of a class is read.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub matcher: Matcher<'a>,
    pub languages: &'a Languages,
    /// Whether a name or an id is on the roster. Without one, none is.
    pub is_student: &'a dyn Fn(&str) -> bool,
}

/// A name with both a person's and a problem's, such as `s123456_sum`.
pub struct Signed<'a> {
    pub person: String,
    pub slug: &'a str,
}

impl<'a> Context<'a> {
    pub(super) fn signed(self, item: &Item) -> Option<Signed<'a>> {
        let is_test = is_unit_test(item.name.as_ref(), self.matcher);
        let named =
            self.named(item.stem()).filter(|_| !is_test && !(self.is_student)(item.stem()))?;
        let person = other_words(&named);
        (!person.is_empty()).then_some(Signed { person, slug: named.slug })
    }

    /// Whether it is work that is called `main` or after a problem, and after nobody.
    pub(super) fn is_unsigned(self, item: &Item) -> bool {
        let is_problems =
            self.named(item.stem()).is_some_and(|named| other_words(&named).is_empty());
        let is_main = if item.kind == Kind::Folder {
            item.name == "src"
        } else {
            has_main_name(item.name.as_ref())
        };
        self.may_be_work(item) && (is_problems || is_main)
    }

    pub(super) fn may_be_work(self, item: &Item) -> bool {
        item.is_container() || self.languages.for_file(item.name.as_ref()).is_some()
    }

    /// Whether it is work with the name of someone on the roster.
    pub(super) fn is_students(self, item: &Item) -> bool {
        let by_site = item.site_name().map(|name| name.author.to_owned());
        let person = by_site.or_else(|| Some(self.signed(item)?.person)).unwrap_or_default();
        self.may_be_work(item) && [item.stem(), &person].into_iter().any(self.is_student)
    }

    /// The first of these names that is not the problem's, `main` or `src`.
    pub(super) fn first_person(
        self,
        mut names: impl Iterator<Item = String>,
        problem: Option<&str>,
    ) -> String {
        let is_problems =
            |named: NameMatch| Some(named.slug) == problem && other_words(&named).is_empty();
        let is_nobody = |name: &str| {
            ["", "main", "src"].contains(&&*name.to_lowercase())
                || self.named(name).is_some_and(is_problems)
        };
        let name = names.find(|name| !is_nobody(name)).unwrap_or("unknown".into());
        lms::site_name(&name, true).map_or(name.clone(), |site| site.author.into())
    }

    /// The words before the problem's name, as in `ana_sum.py`. Those after it may be a version's.
    pub(super) fn file_person(self, file: &Path) -> Option<String> {
        Some(self.named(&file_stem(file))?.before).filter(|person| !person.is_empty())
    }

    /// Its name, unless that is a problem's, a version's, or that of the language of `main`.
    pub(super) fn folder_person(self, folder: &Path, main: &Path) -> Option<String> {
        let name = folder_name(folder);
        let name = if name.ends_with(')') { split_copy_number(&name).0 } else { &name };
        let person = self.named(name).map_or(without_version(name).into(), |named| named.before);
        let lower = person.to_lowercase();
        let is_part = ["", "src", "old"].contains(&&*lower) || lower.starts_with("attempt");
        let is_language = self.languages.named(&person).is_ok_and(|row| row.owns(main));
        (!is_part && !is_language).then_some(person)
    }

    /// A name that fits several problems counts as none here.
    pub(super) fn named(self, name: &str) -> Option<NameMatch<'a>> {
        self.matcher.in_name_or_label(name).unwrap_or_default()
    }
}

/// What a name has beside the problem's and a version's.
fn other_words(named: &NameMatch) -> String {
    let parts = [without_version(&named.before), without_version(&named.after)];
    parts.join("_").trim_matches('_').into()
}

/// Without a last word such as `final` or `v2`.
fn without_version(words: &str) -> &str {
    let Some(last) = word_spans(words).pop() else { return words };
    let word = words[last.clone()].to_lowercase();
    let is_small = |number: &str| number.len() < 3 && number.parse::<u8>().is_ok();
    let is_version =
        ["final", "copy"].contains(&&*word) || word.strip_prefix('v').is_some_and(is_small);
    if is_version { words[..last.start].trim_end_matches(is_gap) } else { words }
}
