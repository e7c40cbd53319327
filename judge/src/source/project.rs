//! Which of the files around a source it uses. It goes by names, and runs nothing.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::files::Files;
use super::outline::{Outline, file_words};
use crate::language::Language;
use crate::text::{file_name, file_stem, folder_of};

/// Some files, as a program in one language sees them.
pub struct Project<'a> {
    pub language: &'a Language,
    /// Of that language's sources and headers.
    pub outlines: BTreeMap<&'a Path, Outline>,
    /// Every file by its full name; by the last word of that, if it has spaces.
    by_name: Index<'a>,
    /// The files that an import can name without an extension, by that name and by their folder's.
    by_stem: Index<'a>,
    by_folder: Index<'a>,
    /// In a language with a linker, the files that declare each name.
    by_declaration: Index<'a>,
}

/// Each name's files are sorted.
#[derive(Default)]
struct Index<'a>(HashMap<String, Vec<&'a Path>>);

impl<'a> Project<'a> {
    pub fn new(files: &'a Files, language: &'a Language) -> Self {
        let code = files.iter().filter(|(file, _)| language.can_import(file));
        let outlines: BTreeMap<_, _> =
            code.map(|(file, content)| (file.as_path(), Outline::of(content, language))).collect();
        let [mut by_name, mut by_stem, mut by_folder, mut by_declaration]: [Index; 4] =
            Default::default();
        for file in files.keys().filter(|file| file.extension().is_some()) {
            by_name.add(file_words(&file_name(file)).last().unwrap_or_default(), file);
        }
        for (&file, outline) in &outlines {
            // Any Java class may have a `main`. Elsewhere, a file with one is no module.
            if language.has_classes() {
                by_declaration.add(&file_stem(file), file);
            }
            if outline.has_main && language.owns(file) {
                continue;
            }
            by_stem.add(&file_stem(file), file);
            by_folder.add(&file_name(folder_of(file)), file);
            if language.links() && language.owns(file) {
                outline.declared.iter().for_each(|name| by_declaration.add(name, file));
            }
        }
        Self { language, outlines, by_name, by_stem, by_folder, by_declaration }
    }

    /// The files that `file` names in its imports.
    pub fn imports(&self, file: &Path) -> BTreeSet<&'a Path> {
        let Some(outline) = self.outlines.get(file) else { return BTreeSet::new() };
        let names = outline.imported_names();
        // `import random` does not mean a `random.py` in some folder that the file never names.
        let is_in_reach = |other: &Path| {
            let folder = file_name(folder_of(other));
            let is_named = names.contains(&*folder) || outline.mentioned.contains(&folder);
            is_named || file.starts_with(folder_of(other))
        };
        let is_package = |other: &Path| !file.starts_with(folder_of(other));
        let mut imports = BTreeSet::new();
        for name in &names {
            imports.extend(self.by_name.nearest(name, file, |_| true));
            imports.extend(self.by_stem.nearest(name, file, is_in_reach));
            imports.extend(self.by_folder.nearest(name, file, is_package));
        }
        imports
    }

    /// What `file` imports, and the files that declare a name that it uses.
    pub fn uses(&self, file: &Path) -> BTreeSet<&'a Path> {
        let names = self.outlines.get(file).into_iter().flat_map(|outline| &outline.used);
        let declaring = names.flat_map(|name| self.by_declaration.nearest(name, file, |_| true));
        declaring.chain(self.imports(file)).collect()
    }

    /// `starts`, what they use, and the files whose full names they have; and so on from those.
    pub fn needs(&self, starts: impl IntoIterator<Item = &'a Path>) -> BTreeSet<&'a Path> {
        reachable(starts, |file| {
            let names = self.outlines.get(file).into_iter().flat_map(|outline| &outline.mentioned);
            let named = names.flat_map(move |name| self.by_name.nearest(name, file, |_| true));
            named.chain(self.uses(file))
        })
    }

    /// In a language with a linker: the sources without a `main` that lie beside this one, or in a
    /// folder below it that has no program of its own.
    pub fn linked_with(&self, main: &Path) -> Vec<&'a Path> {
        if !self.language.links() {
            return Vec::new();
        }
        let sources = self.outlines.keys().copied().filter(|file| self.language.owns(file));
        let (programs, mut units): (Vec<_>, Vec<_>) = sources.partition(|file| self.has_main(file));
        let (taken, home) =
            (BTreeSet::from_iter(programs.into_iter().map(folder_of)), folder_of(main));
        let is_near =
            |folder: &Path| folder == home || folder.starts_with(home) && !taken.contains(folder);
        units.retain(|unit| is_near(folder_of(unit)));
        units
    }

    /// The files that read standard input, themselves or through what they use.
    pub fn readers(&self) -> BTreeSet<&'a Path> {
        let mut users: HashMap<&Path, Vec<&'a Path>> = HashMap::new();
        for &file in self.outlines.keys() {
            self.uses(file).into_iter().for_each(|used| users.entry(used).or_default().push(file));
        }
        let direct = self.outlines.iter().filter(|(_, outline)| outline.reads_input);
        reachable(direct.map(|(file, _)| *file), |file| users.remove(file).unwrap_or_default())
    }

    pub fn has_main(&self, file: &Path) -> bool {
        self.language.owns(file) && self.outlines.get(file).is_some_and(|outline| outline.has_main)
    }
}

/// `starts`, the files that `next` gives for them, and so on.
pub fn reachable<'a, Next: IntoIterator<Item = &'a Path>>(
    starts: impl IntoIterator<Item = &'a Path>,
    mut next: impl FnMut(&'a Path) -> Next,
) -> BTreeSet<&'a Path> {
    let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
    while let Some(file) = pending.pop() {
        if reached.insert(file) {
            pending.extend(next(file));
        }
    }
    reached
}

impl<'a> Index<'a> {
    fn add(&mut self, name: &str, file: &'a Path) {
        if !name.is_empty() {
            self.0.entry(name.into()).or_default().push(file);
        }
    }

    /// Of the other files that `name` may mean in `file`, those that share the most folders with it.
    fn nearest(&self, name: &str, file: &Path, fits: impl Fn(&Path) -> bool) -> Vec<&'a Path> {
        let Some(all) = self.0.get(name) else { return Vec::new() };
        let under = |folder: &Path| {
            let from_there = &all[all.partition_point(|other| *other < folder)..];
            let inside = from_there.iter().copied().take_while(|other| other.starts_with(folder));
            inside.filter(|other| *other != file && fits(other)).collect::<Vec<_>>()
        };
        file.ancestors().skip(1).map(under).find(|found| !found.is_empty()).unwrap_or_default()
    }
}
