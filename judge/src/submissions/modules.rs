//! Which of an author's sources only serve others: modules and unit tests.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use crate::language::Languages;
use crate::problem::{Matcher, NamedBy, folder_name, has_main_name};
use crate::source::{Project, reachable};
use crate::text::{file_stem, folder_of, word_spans};

/// From every source to some others.
type Links<'a> = BTreeMap<&'a Path, Vec<&'a Path>>;

/// Of the sources in one language.
pub struct Modules<'a> {
    /// The files that read standard input.
    pub readers: BTreeSet<&'a Path>,
    by_user: Links<'a>,
    users: Links<'a>,
}

impl<'a> Modules<'a> {
    pub fn find(project: &Project<'a>, matcher: Matcher, languages: &Languages) -> Self {
        let is_own = |file: &&Path| {
            languages.for_file(file).is_some_and(|row| row.id == project.language.id)
        };
        let sources: Vec<_> = project.outlines.keys().copied().filter(is_own).collect();
        let by_user: Links = sources.iter().map(|&file| (file, Vec::new())).collect();
        let mut modules = Self { readers: project.readers(), users: by_user.clone(), by_user };
        let blanks: Vec<_> =
            sources.iter().filter(|file| project.outlines[*file].mentioned.is_empty()).collect();
        for &user in sources.iter().filter(|file| !is_unit_test(file, matcher)) {
            for used in project.uses(user).into_iter().filter(is_own) {
                if !modules.stands_alone(used, user, project, matcher) {
                    modules.add(used, user);
                } else if project.language.has_classes() && !project.has_main(user) {
                    // A Java class may inherit its `main`.
                    modules.add(user, used);
                }
            }
            // A blank `sum.py` beside a `main.py` only says what that is for.
            if has_main_name(user) && modules.readers.contains(user) {
                for blank in blanks.iter().filter(|file| folder_of(file) == folder_of(user)) {
                    modules.add(blank, user);
                }
            }
        }
        modules
    }

    /// The sources that are nobody's module, or only those of a circle of imports.
    pub fn starts(&self) -> BTreeSet<&'a Path> {
        let sources = self.users.keys().copied();
        let is_top = |file: &&Path| self.users[*file].is_empty();
        let below_tops =
            reachable(sources.clone().filter(is_top), |file| self.by_user[file].iter().copied());
        sources.filter(|file| is_top(file) || !below_tops.contains(file)).collect()
    }

    /// For each source, the problems that its modules, and theirs, are named after.
    pub fn problems(&self, matcher: Matcher<'a>) -> BTreeMap<&'a Path, Vec<&'a str>> {
        let (mut by_slug, mut problems) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for &file in self.users.keys() {
            if let Ok(Some(slug)) = matcher.exactly(&file_stem(file)) {
                by_slug.entry(slug).or_default().push(file);
            }
        }
        for (slug, files) in by_slug {
            for user in reachable(files, |file| self.users[file].iter().copied()) {
                problems.entry(user).or_default().push(slug);
            }
        }
        problems
    }

    fn add(&mut self, module: &'a Path, user: &'a Path) {
        self.by_user.entry(user).or_default().push(module);
        self.users.entry(module).or_default().push(user);
    }

    /// Whether `file` is a program of its own, though `user` imports it.
    fn stands_alone(&self, file: &Path, user: &Path, project: &Project, matcher: Matcher) -> bool {
        if !project.language.main_marker.is_empty() {
            return project.has_main(file);
        }
        let has_guard = project.outlines[file].has_guard;
        let is_answer = match matcher.of_file(file) {
            Ok(Some(named)) => named.by == NamedBy::Name || named.by == NamedBy::Words && has_guard,
            _ => false,
        };
        // A `main` that reads nothing only tries out a script that runs by itself.
        let is_driven = has_main_name(user) && (!has_guard || project.outlines[user].reads_input);
        is_answer && self.readers.contains(file) && !is_driven
    }
}

/// Whether it lies in a folder `test`, or its name has that word among others. The name of a problem
/// such as `primality-test` does not count.
pub fn is_unit_test(file: &Path, matcher: Matcher) -> bool {
    let is_test = |word: &str| ["test", "tests"].contains(&&*word.to_lowercase());
    let has_test = |name: &str| word_spans(name).into_iter().any(|word| is_test(&name[word]));
    let stem = file_stem(file);
    let is_named_so = has_test(&stem)
        && match matcher.in_name(&stem) {
            Ok(Some(named)) => has_test(&named.before) || has_test(&named.after),
            _ => !is_test(&stem),
        };
    let is_test_folder =
        |name: String| is_test(&name) && matches!(matcher.exactly(&name), Ok(None));
    is_named_so || file.ancestors().skip(1).map(folder_name).any(is_test_folder)
}
