//! Which problem a name means. Every command asks here.

use std::ops::Range;
use std::path::Path;

use super::load::PROBLEM_FILE;
use super::set::ProblemSet;
use crate::archive;
use crate::model::{Error, Problem, Result};
use crate::text::{
    file_name, file_stem, fold_name, is_gap, list_names, split_copy_number, word_runs, word_spans,
};

/// A longer run of words is no problem's name.
const MOST_WORDS: usize = 8;
const MAIN_NAMES: [&str; 3] = ["main", "index", "solution"];

/// An `Err` from its methods says that a name fits several problems.
#[derive(Clone, Copy)]
pub struct Matcher<'a> {
    pub set: &'a ProblemSet,
    /// The problems that the user named. They need not be in the set, and they win a tie.
    pub chosen: &'a [Problem],
}

/// A problem's name in a longer one, such as `ana_sum_final`.
pub struct NameMatch<'a> {
    pub slug: &'a str,
    /// The other words, with no gap at their ends.
    pub before: String,
    pub after: String,
}

#[derive(Clone, Copy)]
pub struct PathMatch<'a> {
    pub slug: &'a str,
    pub by: NamedBy,
}

#[derive(Clone, Copy, PartialEq)]
pub enum NamedBy {
    /// `sum.py`, `Sum (1).py`, or the label of `a.py`.
    Name,
    /// `sum_final.py`
    Words,
    /// `sum/main.py`
    Folder,
    /// A `main.py` that imports `sum.py`. Only the sources can tell that.
    Module,
}

impl<'a> Matcher<'a> {
    /// The file's own name comes first, then its folder's, then either as a label, and then the folders above.
    /// Those count only if they have no other words.
    ///
    /// A contest's titles are aliases that nobody chose, and a person or a folder of contests may
    /// have such a name by chance. So `game/a.cpp` is for A, even if C is called "Game".
    pub fn of_file(self, file: &Path) -> Result<Option<PathMatch<'a>>> {
        let found = |slug, by| Ok(Some(PathMatch { slug, by }));
        if let Some(own) = self.in_name(&file_stem(file))? {
            return found(own.slug, if own.is_whole() { NamedBy::Name } else { NamedBy::Words });
        }
        let mut folders = file.ancestors().skip(1).map(folder_name).filter(|name| name != "src");
        let folder = folders.next().unwrap_or_default();
        if is_label(&file_stem(file))
            && self.has_only_contest_aliases(&folder)
            && let Some(slug) = self.labelled(&file_stem(file))?
        {
            return found(slug, NamedBy::Name);
        }
        if let Some(named) = self.in_name(&folder)? {
            return found(named.slug, NamedBy::Folder);
        }
        for (label, by) in [(file_stem(file), NamedBy::Name), (folder, NamedBy::Folder)] {
            if let Some(slug) = self.labelled(&label)? {
                return found(slug, by);
            }
        }
        let above = folders.find_map(|name| self.exactly(&name).transpose()).transpose()?;
        Ok(above.map(|slug| PathMatch { slug, by: NamedBy::Folder }))
    }

    /// The problem of a file or a folder on disk, given by its absolute path. What lies in a
    /// problem's folder is for that problem, whatever its name.
    pub fn of_place(self, place: &Path) -> Result<Option<&'a str>> {
        let home = place.ancestors().find(|folder| folder.join(PROBLEM_FILE).is_file());
        if let Some(slug) = self.exactly(&home.map(file_name).unwrap_or_default())? {
            return Ok(Some(slug));
        }
        let file = if place.is_dir() { place.join("main") } else { place.into() };
        Ok(self.of_file(&file)?.map(|found| found.slug))
    }

    /// The problem whose slug or alias is all of `name`, or some of its words.
    pub fn in_name(self, name: &str) -> Result<Option<NameMatch<'a>>> {
        // `week-1` may be a slug, but `week (1)` is a copy.
        let name = if name.ends_with(')') { split_copy_number(name).0 } else { name };
        let (slug, span) = match self.exactly(name)? {
            Some(slug) => (slug, 0..name.len()),
            None => match self.among_words(name)? {
                Some(found) => found,
                None => return Ok(None),
            },
        };
        let is_copy = split_copy_number(name).0.len() == span.end;
        let after = if is_copy { "" } else { &name[span.end..] };
        let [before, after] =
            [&name[..span.start], after].map(|rest| rest.trim_matches(is_gap).into());
        Ok(Some(NameMatch { slug, before, after }))
    }

    pub fn in_name_or_label(self, name: &str) -> Result<Option<NameMatch<'a>>> {
        let whole = |slug| NameMatch { slug, before: String::new(), after: String::new() };
        match self.in_name(name)? {
            None => Ok(self.labelled(name)?.map(whole)),
            named => Ok(named),
        }
    }

    /// The problem whose slug or alias is all of `name`, apart from letter case and gaps.
    pub fn exactly(self, name: &str) -> Result<Option<&'a str>> {
        let slugs = self.slugs_named(name);
        let are_aliases = slugs.iter().all(|slug| fold_name(slug) != fold_name(name));
        if are_aliases && slugs.len() > 1 {
            let message =
                format!("`{name}` is an alias of several problems: {}", list_names(slugs));
            let set = &self.set.name;
            let help = format!(
                "use a slug, or keep it in the `aliases` of only one {PROBLEM_FILE} in {set}"
            );
            return Err(Error::new(message).help(help));
        }
        self.only(name, slugs)
    }

    /// The problem whose slug starts with `name` and a hyphen, if that is a label in a contest.
    pub fn labelled(self, name: &str) -> Result<Option<&'a str>> {
        if !is_label(name) {
            return Ok(None);
        }
        let fits = |slug: &&str| label_of(slug) == Some(name.to_lowercase());
        self.only(name, self.set.slugs.iter().map(String::as_str).filter(fits).collect())
    }

    /// The problem of a file that names none: the chosen one, if there is only one.
    pub fn chosen_slug(self) -> Option<&'a str> {
        let [only] = self.chosen else { return None };
        Some(&only.slug)
    }

    /// Whether the user named this problem, or none.
    pub fn is_wanted(self, slug: &str) -> bool {
        self.chosen.is_empty() || self.chosen.iter().any(|problem| problem.slug == slug)
    }

    /// The slugs of the chosen problems, or else of the whole set.
    pub fn wanted(self) -> Vec<String> {
        match self.chosen {
            [] => self.set.slugs.clone(),
            chosen => chosen.iter().map(|problem| problem.slug.clone()).collect(),
        }
    }

    pub fn load(self, slug: &str) -> Result<Problem> {
        let chosen = self.chosen.iter().find(|problem| problem.slug == slug);
        chosen.map_or_else(|| self.set.load(slug), |problem| Ok(problem.clone()))
    }

    /// The error for a candidate whose path names no problem.
    pub fn unmatched(self, candidate: &Path) -> Error {
        let (path, set) = (candidate.display(), &self.set.name);
        Error::new(format!("the name of {path} matches no problem in {set}"))
            .help(format!("choose one with --problem; {}", self.set.suggest(&own_name(candidate))))
    }

    /// Whether all that `name` says of problems is aliases of those that have a label.
    fn has_only_contest_aliases(self, name: &str) -> bool {
        word_runs(name).into_iter().chain([name]).all(|words| {
            let is_alias = |slug: &str| fold_name(slug) != fold_name(words);
            self.slugs_named(words)
                .into_iter()
                .all(|slug| is_alias(slug) && label_of(slug).is_some())
        })
    }

    /// The longest run of words wins, so `add-up` does not name a problem `add` as well.
    fn among_words(self, name: &str) -> Result<Option<(&'a str, Range<usize>)>> {
        let words = word_spans(name);
        let mut found: Vec<(&str, Range<usize>)> = Vec::new();
        for (first, word) in words.iter().enumerate() {
            let covered = found.last().map_or(0, |(_, span)| span.end);
            let ends = words[first..].iter().take(MOST_WORDS).rev().map(|last| last.end);
            for span in ends.filter(|&end| end > covered).map(|end| word.start..end) {
                let slugs = self.slugs_named(&name[span.clone()]);
                found.extend(slugs.iter().map(|&slug| (slug, span.clone())));
                if !slugs.is_empty() {
                    break;
                }
            }
        }
        let slug = self.only(name, found.iter().map(|(slug, _)| *slug).collect())?;
        Ok(found.into_iter().rfind(|(other, _)| Some(*other) == slug))
    }

    /// A slug beats an alias.
    fn slugs_named(self, name: &str) -> Vec<&'a str> {
        let folded = fold_name(name);
        let fits = |other: &String| !folded.is_empty() && fold_name(other) == folded;
        let chosen = |is_named: &dyn Fn(&Problem) -> bool| {
            let named = self.chosen.iter().filter(|problem| is_named(problem));
            named.map(|problem| problem.slug.as_str()).collect::<Vec<_>>()
        };
        let mut slugs = chosen(&|problem| fits(&problem.slug));
        if slugs.is_empty() {
            slugs = self.set.slugs_spelled(name);
        }
        if slugs.is_empty() {
            slugs = chosen(&|problem| problem.aliases.iter().any(fits));
        }
        if slugs.is_empty() { self.set.slugs_aliased(name) } else { slugs }
    }

    /// The one problem that `name` means, of those that it could.
    pub fn only(self, name: &str, mut slugs: Vec<&'a str>) -> Result<Option<&'a str>> {
        slugs.sort();
        slugs.dedup();
        if slugs.iter().any(|slug| self.is_wanted(slug)) {
            slugs.retain(|slug| self.is_wanted(slug));
        }
        if slugs.len() > 1 {
            return Err(Error::new(format!("`{name}` could mean any of {}", list_names(slugs)))
                .help("choose one with --problem, or give the file one problem's name"));
        }
        Ok(slugs.pop())
    }
}

impl NameMatch<'_> {
    pub fn is_whole(&self) -> bool {
        self.before.is_empty() && self.after.is_empty()
    }
}

/// Whether its name says that it starts a program, and nothing more.
pub fn has_main_name(file: &Path) -> bool {
    MAIN_NAMES.contains(&&*split_copy_number(&file_stem(file)).0.to_lowercase())
}

/// What a program is called: `a/main.cpp` goes by its folder.
pub fn own_name(file: &Path) -> String {
    match file.parent().map(folder_name) {
        Some(folder) if has_main_name(file) && !folder.is_empty() => folder,
        _ => file_stem(file),
    }
}

/// An archive among an author's files stands for a folder.
pub fn folder_name(folder: &Path) -> String {
    let name = file_name(folder);
    archive::without_ending(&name).unwrap_or(&name).into()
}

/// Such as `a`, `B2`, `Ex` or `1520F`.
pub fn is_label(name: &str) -> bool {
    let letters = name.bytes().filter(u8::is_ascii_alphabetic).count();
    !name.is_empty() && letters <= 2 && name.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The label that a slug starts with, in lower case.
fn label_of(slug: &str) -> Option<String> {
    let slug = slug.to_lowercase();
    // USACO's titles start with "Problem 1."
    let (label, _) = slug.trim_start_matches("problem-").split_once('-')?;
    is_label(label).then(|| label.into())
}

/// The label and the rest of a title such as `A. Sum`, `B2: Sum` or `Problem C - Sum`.
pub fn split_title(title: &str) -> Option<(&str, &str)> {
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (label, rest) = title.split_at(title.find(|next: char| !next.is_ascii_alphanumeric())?);
    let rest = [". ", ":", ") ", " - ", " – "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    is_label(label).then(|| (label, rest.trim()))
}
