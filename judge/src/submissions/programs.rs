//! The second step: which of one author's files could start a program, and for which problem.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::cargo::MANIFEST;
use crate::language::Languages;
use crate::model::Result;
use crate::problem::{Matcher, NamedBy, PathMatch, folder_name, has_main_name};
use crate::source::{Files, Project};
use crate::text::{extension, file_stem, folder_of, word_spans};

/// Files with these endings are no attempt at a program.
const DOCUMENTS: &str = "ans bmp class csv doc docx gif gz heic htm html in jpeg jpg json lock log \
    md o odt out pdf png ppt pptx rar rtf svg tar tex tgz toml txt xls xlsx xml yaml yml 7z";
/// These tell a toolchain where a program's modules lie.
const PROJECT_FILES: [&str; 3] = ["go.mod", "go.sum", "package.json"];

pub struct Program<'a> {
    /// The file that starts it, or a Cargo package's manifest.
    pub main: &'a Path,
    /// By its own path; or else by that of a module, which it then stands for.
    pub named: Result<Option<PathMatch<'a>>>,
    pub kind: Kind,
    pub reads_input: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Whole,
    /// Its language wants a `main`, and it has none.
    Fragment,
    UnitTest,
    /// An executable, or a file in a language that the judge lacks.
    Unknown,
}

pub struct Programs<'a> {
    pub all: Vec<Program<'a>>,
    files: &'a Files,
    matcher: Matcher<'a>,
    languages: &'a Languages,
    /// By the id of their language.
    projects: BTreeMap<&'a str, Project<'a>>,
}

impl<'a> Program<'a> {
    pub fn slug(&self) -> Option<&'a str> {
        Some(self.named.as_ref().ok()?.as_ref()?.slug)
    }

    /// Whether it can start, and reads standard input.
    pub fn is_complete(&self) -> bool {
        self.kind == Kind::Whole && self.reads_input
    }
}

impl<'a> Programs<'a> {
    pub fn find(files: &'a Files, matcher: Matcher<'a>, languages: &'a Languages) -> Self {
        let mut projects = BTreeMap::new();
        for language in files.keys().filter_map(|file| languages.for_file(file)) {
            projects.entry(language.id.as_str()).or_insert_with(|| Project::new(files, language));
        }
        let mut programs = Self { all: Vec::new(), files, matcher, languages, projects };
        let sources = programs.projects.values().flat_map(|project| programs.starts(project));
        let others =
            files.iter().filter_map(|(file, content)| programs.without_language(file, content));
        programs.all = sources.chain(others).collect();
        programs
    }

    /// The files that a program names, and those that a linker could need for it.
    pub fn needs(&self, main: &'a Path, slug: &str) -> BTreeSet<&'a Path> {
        let language = self.languages.for_file(main);
        let Some(project) = language.and_then(|language| self.projects.get(language.id.as_str()))
        else {
            return BTreeSet::from([main]);
        };
        let sources =
            || project.outlines.keys().copied().filter(|file| project.language.owns(file));
        let taken: BTreeSet<_> =
            sources().filter(|file| project.has_main(file)).map(folder_of).collect();
        let is_linked = |file: &&Path| {
            let (folder, home) = (folder_of(file), folder_of(main));
            let is_near = folder == home || folder.starts_with(home) && !taken.contains(folder);
            let is_for_another =
                matches!(self.matcher.of_file(file), Ok(Some(named)) if named.slug != slug);
            is_near && !project.has_main(file) && !is_for_another && !self.is_unit_test(file)
        };
        let linked = sources().filter(|_| project.language.links()).filter(is_linked);
        let mut needed = project.needs(linked.chain([main]));
        if needed.len() > 1 {
            let places =
                main.ancestors().flat_map(|folder| PROJECT_FILES.map(|name| folder.join(name)));
            needed.extend(
                places.filter_map(|place| Some(self.files.get_key_value(&place)?.0.as_path())),
            );
        }
        needed
    }

    /// Every source that is no module of another.
    fn starts(&self, project: &Project<'a>) -> Vec<Program<'a>> {
        let is_own = |file: &&Path| {
            self.languages.for_file(file).is_some_and(|row| row.id == project.language.id)
        };
        let sources: Vec<_> = project.outlines.keys().copied().filter(is_own).collect();
        let readers = project.readers();
        let mut modules: BTreeMap<&Path, Vec<&Path>> = BTreeMap::new();
        for &user in sources.iter().filter(|file| !self.is_unit_test(file)) {
            for used in project.uses(user).into_iter().filter(is_own) {
                if self.is_module(used, user, project, &readers) {
                    modules.entry(user).or_default().push(used);
                } else if project.has_main(used)
                    && !project.has_main(user)
                    && project.language.has_classes()
                {
                    // A Java class may inherit its `main`.
                    modules.entry(used).or_default().push(user);
                }
            }
            if has_main_name(user) && readers.contains(user) {
                // A blank `sum.py` beside it only says what it is for.
                let is_blank = |file: &&Path| project.outlines[file].mentioned.is_empty();
                let beside =
                    sources.iter().copied().filter(|file| folder_of(file) == folder_of(user));
                modules.entry(user).or_default().extend(beside.filter(is_blank));
            }
        }
        let all_modules: BTreeSet<_> = modules.values().flatten().collect();
        let starts = sources.iter().filter(|file| !all_modules.contains(file));
        let program = |&main: &&'a Path| {
            let named = self.matcher.of_file(main).and_then(|own| match own {
                None => self.named_by_module(main, &modules),
                own => Ok(own),
            });
            let kind = match project.language.main_marker.is_empty() || project.has_main(main) {
                _ if self.is_unit_test(main) => Kind::UnitTest,
                true => Kind::Whole,
                false => Kind::Fragment,
            };
            Program { main, named, kind, reads_input: readers.contains(main) }
        };
        starts.map(program).filter(|program| !self.is_cargos(program)).collect()
    }

    /// Whether `file`, which `user` imports, is a part of it rather than a program of its own.
    fn is_module(
        &self,
        file: &Path,
        user: &Path,
        project: &Project,
        readers: &BTreeSet<&Path>,
    ) -> bool {
        if !project.language.main_marker.is_empty() {
            return !project.has_main(file);
        }
        let has_guard = project.outlines[file].has_guard;
        let is_answer = match self.matcher.of_file(file) {
            Ok(Some(named)) => named.by == NamedBy::Name || named.by == NamedBy::Words && has_guard,
            _ => false,
        };
        // A `main` that reads nothing only tries out a script that runs by itself.
        let is_driven = has_main_name(user) && (!has_guard || project.outlines[user].reads_input);
        let stands_alone = is_answer && readers.contains(file) && !is_driven;
        !stands_alone && !project.uses(file).contains(user)
    }

    /// The problem of the one module that is named after a problem: the chosen one, if any is.
    fn named_by_module(
        &self,
        main: &Path,
        modules: &BTreeMap<&Path, Vec<&Path>>,
    ) -> Result<Option<PathMatch<'a>>> {
        let (mut seen, mut pending, mut slugs) = (BTreeSet::new(), vec![main], Vec::new());
        while let Some(file) = pending.pop() {
            pending.extend(
                modules.get(file).into_iter().flatten().filter(|module| seen.insert(**module)),
            );
            slugs.extend(self.matcher.exactly(&file_stem(file)).unwrap_or_default());
        }
        slugs.retain(|slug| self.matcher.chosen_slug().is_none_or(|chosen| chosen == *slug));
        let slug = self.matcher.only(&main.to_string_lossy(), slugs)?;
        Ok(slug.map(|slug| PathMatch { slug, by: NamedBy::Module }))
    }

    /// A package is one program, apart from the binaries in it that are named after problems.
    fn is_cargos(&self, program: &Program) -> bool {
        let mut folders = program.main.ancestors().skip(1);
        let Some(package) = folders.find(|folder| self.files.contains_key(&folder.join(MANIFEST)))
        else {
            return false;
        };
        let inside = program.main.strip_prefix(package).unwrap_or(program.main);
        let is_binary =
            program.kind == Kind::Whole && !matches!(self.matcher.of_file(inside), Ok(None));
        extension(program.main) == "rs" && !is_binary
    }

    fn without_language(&self, main: &'a Path, content: &[u8]) -> Option<Program<'a>> {
        let is_package = main.ends_with(MANIFEST);
        let may_be_program = match extension(main).as_str() {
            // Some disks give every file every permission, so the first bytes decide.
            "" => {
                let is_named = matches!(self.matcher.exactly(&file_stem(main)), Ok(Some(_)));
                is_named || content.starts_with(b"#!") || content.starts_with(b"\x7fELF")
            }
            ending => {
                !self.languages.is_code(main) && !DOCUMENTS.split(' ').any(|known| known == ending)
            }
        };
        let kind = if is_package { Kind::Whole } else { Kind::Unknown };
        let named = || self.matcher.of_file(main);
        (is_package || may_be_program).then(|| Program {
            main,
            named: named(),
            kind,
            reads_input: is_package,
        })
    }

    fn is_unit_test(&self, file: &Path) -> bool {
        is_unit_test(file, self.matcher)
    }
}

/// Whether it lies in a folder `test`, or its name starts or ends with that word. The name of a
/// problem such as `primality-test` does not count.
pub fn is_unit_test(file: &Path, matcher: Matcher) -> bool {
    let is_test = |word: &str| ["test", "tests"].contains(&&*word.to_lowercase());
    let is_test_folder =
        |name: String| is_test(&name) && matches!(matcher.exactly(&name), Ok(None));
    let stem = file_stem(file);
    let words = word_spans(&stem);
    let [first, last] = [words.first(), words.last()]
        .map(|word| words.len() > 1 && word.is_some_and(|word| is_test(&stem[word.clone()])));
    let is_named_so = (first || last)
        && match matcher.in_name(&stem) {
            Ok(Some(named)) => first && !named.before.is_empty() || last && !named.after.is_empty(),
            _ => true,
        };
    is_named_so || file.ancestors().skip(1).map(folder_name).any(is_test_folder)
}
