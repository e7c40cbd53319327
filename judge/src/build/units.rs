//! Which sources a compiler is given, of the program's own and of a library's.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::language::Language;
use crate::source::{Outline, Project, Sources};
use crate::text::{file_name, file_stem, folder_of, is_header};

/// A library's sources that must be compiled with a program, in a language that does not find them itself.
#[derive(Default)]
pub(super) struct LibraryUnits {
    /// By their paths from the copy of a program's sources.
    outlines: Vec<(PathBuf, Outline)>,
    /// Places in `outlines`, by a name that they declare; in C, by the name of their header.
    by_name: HashMap<String, Vec<usize>>,
}

/// The lists to try, until one builds. A stray file may be why the first fails, so the second has only
/// those that `main` needs.
pub(super) fn lists(
    sources: &Sources,
    language: &Language,
    library: &LibraryUnits,
) -> Vec<Vec<PathBuf>> {
    let main = sources.main.as_path();
    if sources.files.len() == 1 && library.outlines.is_empty() {
        return vec![vec![main.into()]];
    }
    let project = Project::new(&sources.files, language);
    let headers: HashSet<_> =
        sources.files.keys().filter(|file| is_header(file)).map(|file| file.file_stem()).collect();
    let imports = project.outlines.values().flat_map(|outline| &outline.imports);
    let included: HashSet<_> = imports.map(|import| file_name(import.as_ref())).collect();
    // Go finds the other packages of a module by itself.
    let is_go_module = sources.files.contains_key(Path::new("go.mod"));
    let is_unit = |file: &&Path| {
        // A C file with a header is a module, even with a self-test.
        let is_module = language.has_classes()
            || headers.contains(&file.file_stem())
            || !project.has_main(file);
        let is_test = folder_of(file).iter().any(|folder| folder == "test" || folder == "tests");
        let is_in_reach = folder_of(file) == folder_of(main) || !is_go_module && !is_test;
        *file == main
            || language.owns(file)
                && is_module
                && is_in_reach
                && !included.contains(&file_name(file))
    };
    let all: Vec<PathBuf> =
        project.outlines.keys().copied().filter(is_unit).map(Into::into).collect();
    let needed = project.needs([main]).into_iter().filter(is_unit).map(Into::into).collect();
    let borrowed = library.needed_by(&project, sources);
    let mut lists = vec![[all.clone(), borrowed.clone()].concat(), [needed, borrowed].concat()];
    lists.dedup();
    lists.extend((lists[0] != all).then_some(all));
    lists
}

impl LibraryUnits {
    /// `files` are the library's, each with its path from its folder.
    pub fn new(files: &[(PathBuf, PathBuf)], language: &Language) -> Self {
        let (mut units, mut seen) = (Self::default(), HashSet::new());
        // javac looks for a class by itself.
        if !language.links() || language.has_classes() {
            return units;
        }
        let names = files.iter().map(|(_, name)| name);
        let headers: HashSet<_> =
            names.filter(|name| is_header(name)).map(|name| name.file_stem()).collect();
        for (file, name) in files.iter().filter(|(_, name)| language.owns(name)) {
            let lacks_header = language.has_headers() && !headers.contains(&name.file_stem());
            if lacks_header || !seen.insert(name) {
                continue;
            }
            // The compiler names what a program misses from a file that cannot be read.
            let Ok(outline) = Outline::read(file, language) else { continue };
            let names = match language.has_headers() {
                true => ["h", "hpp"].map(|ending| format!("{}.{ending}", file_stem(name))).into(),
                false if outline.has_main => continue,
                false => outline.declared.clone(),
            };
            for name in names {
                units.by_name.entry(name).or_default().push(units.outlines.len());
            }
            units.outlines.push((name.clone(), outline));
        }
        units
    }

    fn needed_by(&self, project: &Project, sources: &Sources) -> Vec<PathBuf> {
        let own: HashSet<_> =
            project.outlines.values().flat_map(|outline| &outline.declared).collect();
        let (mut needed, mut included) = (BTreeSet::new(), HashSet::new());
        let mut pending = Vec::from_iter(project.outlines.values());
        while let Some(outline) = pending.pop() {
            included.extend(outline.imports.iter().map(|import| file_name(import.as_ref())));
            let names =
                if project.language.has_headers() { &outline.mentioned } else { &outline.used };
            let lacking = names.iter().filter(|name| !own.contains(name));
            for &place in lacking.filter_map(|name| self.by_name.get(name)).flatten() {
                let (file, outline) = &self.outlines[place];
                if !sources.files.contains_key(file) && needed.insert(file) {
                    pending.push(outline);
                }
            }
        }
        needed.into_iter().filter(|file| !included.contains(&file_name(file))).cloned().collect()
    }
}
