//! The second step: which of one author's files could start a program, and for which problem.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::modules::{Modules, is_unit_test};
use crate::language::Languages;
use crate::model::Result;
use crate::problem::{Matcher, NamedBy, PathMatch, has_main_name};
use crate::source::cargo::MANIFEST;
use crate::source::{Files, Project};
use crate::text::{extension, file_stem, is_among};

/// Files with these endings are no attempt at a program.
const DOCUMENTS: &str = "ans bmp class csv doc docx gif gz heic htm html in jpeg jpg json lock log \
    md o odt out pdf png ppt pptx rtf svg tex toml txt xls xlsx xml yaml yml";
/// Those among them that people paste or pack a program into.
const WRAPPERS: &str = "doc docx gz htm html odt rtf txt";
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

    /// Whether it is called `main` or the like, or is a Cargo package.
    pub fn is_main(&self) -> bool {
        has_main_name(self.main) || self.main.ends_with(MANIFEST)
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
        let Some(project) = language.and_then(|row| self.projects.get(row.id.as_str())) else {
            return BTreeSet::from([main]);
        };
        let is_for_another = |file: &Path| matches!(self.matcher.of_file(file), Ok(Some(named)) if named.slug != slug);
        let mut roots = project.linked_with(main);
        roots.retain(|file| !is_for_another(file) && !is_unit_test(file, self.matcher));
        roots.push(main);
        let mut needed = project.needs(roots);
        if needed.len() > 1 {
            for place in main.ancestors().flat_map(|up| PROJECT_FILES.map(|name| up.join(name))) {
                needed.extend(self.files.get_key_value(&place).map(|(file, _)| file.as_path()));
            }
        }
        needed
    }

    /// Every source that is no module of another.
    fn starts(&self, project: &Project<'a>) -> Vec<Program<'a>> {
        let modules = Modules::find(project, self.matcher, self.languages);
        let mut problems = modules.problems(self.matcher);
        let program = |main: &'a Path| {
            let named = match self.matcher.of_file(main) {
                Ok(None) => self.named_by_module(main, problems.remove(main).unwrap_or_default()),
                own => own,
            };
            let kind = match project.language.main_marker.is_empty() || project.has_main(main) {
                _ if is_unit_test(main, self.matcher) => Kind::UnitTest,
                true => Kind::Whole,
                false => Kind::Fragment,
            };
            Program { main, named, kind, reads_input: modules.readers.contains(main) }
        };
        let programs = modules.starts().into_iter().map(program);
        programs.filter(|program| !self.is_cargos(program)).collect()
    }

    /// The one problem of those that its modules are named after: the chosen one, if any is.
    fn named_by_module(
        &self,
        main: &Path,
        mut slugs: Vec<&'a str>,
    ) -> Result<Option<PathMatch<'a>>> {
        slugs.retain(|slug| self.matcher.is_wanted(slug));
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
            ending => !self.languages.is_code(main) && !is_among(DOCUMENTS, ending),
        };
        if !is_package && !may_be_program {
            return None;
        }
        let kind = if is_package { Kind::Whole } else { Kind::Unknown };
        Some(Program { main, named: self.matcher.of_file(main), kind, reads_input: is_package })
    }
}

/// Whether a file that is not graded could have a program's text in it.
pub fn may_hold_code(file: &Path) -> bool {
    let ending = extension(file);
    !is_among(DOCUMENTS, &ending) || is_among(WRAPPERS, &ending)
}
