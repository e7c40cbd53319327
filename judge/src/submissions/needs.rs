//! Which files a program needs. It goes by the names in the sources' bytes, and parses no language.

use std::collections::{BTreeSet, HashMap, HashSet};

use std::path::Path;

use memchr::memmem;

use super::sources::Files;
use crate::language::Language;
use crate::text::{extension, is_header};

const IMPORTS: [&str; 8] =
    ["import", "from", "require", "include", "mod ", "use ", "source ", "load"];
const DECLARATIONS: [&str; 4] = ["class", "interface", "enum", "record"];
/// These are imported by name, and are never programs.
const MODULE_EXTENSIONS: [&str; 3] = ["pm", "json", "inc"];

/// How a source may name another file.
#[derive(Clone, Copy, PartialEq)]
enum Mention {
    /// `util.h`, anywhere.
    FileName,
    /// `util`, in an import.
    Stem,
    /// The name of its folder, in an import.
    Folder,
}

/// The files around a program in one language.
pub struct Needs<'a> {
    files: &'a Files,
    language: &'a Language,
    by_word: HashMap<&'a [u8], Vec<(&'a Path, Mention)>>,
}

impl<'a> Needs<'a> {
    pub fn new(files: &'a Files, language: &'a Language) -> Self {
        let mut needs = Self { files, language, by_word: HashMap::new() };
        for name in files.keys() {
            // Any Java class may have a main method.
            let is_module = (language.owns(name) || is_module_file(name))
                && (language.has_classes() || !needs.has_main(name));
            let folder =
                name.parent().and_then(Path::file_name).filter(|_| !language.has_classes());
            for (word, mention) in [
                (name.extension().and(name.file_name()), Mention::FileName),
                (name.file_stem().filter(|_| is_module), Mention::Stem),
                (folder.filter(|_| is_module), Mention::Folder),
            ] {
                if let Some(word) = word.and_then(|word| tokens(word.as_encoded_bytes()).last()) {
                    needs.by_word.entry(word).or_default().push((name, mention));
                }
            }
        }
        needs
    }

    /// `starts`, and the files that they name, directly or through one another.
    pub fn closure(&self, starts: impl IntoIterator<Item = &'a Path>) -> BTreeSet<&'a Path> {
        let (mut needed, mut pending) = (BTreeSet::new(), Vec::from_iter(starts));
        while let Some(file) = pending.pop() {
            if needed.insert(file) && (self.language.owns(file) || is_module_file(file)) {
                pending.extend(self.named_by(file));
            }
        }
        needed
    }

    pub(super) fn named_by(&self, file: &Path) -> Vec<&'a Path> {
        let (mut anywhere, mut imported, mut declared) =
            (HashSet::new(), HashSet::new(), HashSet::new());
        for line in self.lines(file) {
            let has = |word: &str| memmem::find(line, word.as_bytes()).is_some();
            let is_system_header = has("include") && has("<");
            // Java needs no import for a class beside it.
            let imports =
                self.language.has_classes() || IMPORTS.into_iter().any(has) && !is_system_header;
            let mut declares = false;
            for token in tokens(line) {
                anywhere.insert(token);
                if imports {
                    imported.extend(
                        token.split(|&it| it == b'.').chain(token.split(|it| b".-".contains(it))),
                    );
                }
                declared.extend((declares && self.language.has_classes()).then_some(token));
                declares = DECLARATIONS.iter().any(|word| word.as_bytes() == token);
            }
        }
        let mut named = Vec::new();
        for word in anywhere.union(&imported).filter(|word| !declared.contains(*word)) {
            let hits = self.by_word.get(word).map_or(&[][..], Vec::as_slice);
            let is_beside = |name: &Path| name.parent() == file.parent();
            // Of several files with one name, the one beside it is meant.
            let has_near = hits.iter().any(|&(name, it)| it != Mention::Folder && is_beside(name));
            let is_meant = |&&(name, mention): &&(&Path, Mention)| match mention {
                Mention::Folder => {
                    imported.contains(word) && !name.parent().is_some_and(|it| file.starts_with(it))
                }
                Mention::Stem if !imported.contains(word) => false,
                _ => is_beside(name) || !has_near,
            };
            named.extend(hits.iter().filter(is_meant).map(|it| it.0).filter(|name| *name != file));
        }
        named
    }

    /// What a compiler is given: `main`, and the files that are neither included nor programs of
    /// their own. If that fails, a stray file may be why, so a second list has only those that
    /// `main` names.
    pub fn units(&self, main: &'a Path) -> Vec<Vec<&'a Path>> {
        let headers: HashSet<_> =
            self.files.keys().filter(|it| is_header(it)).map(|it| it.file_stem()).collect();
        let code = self.files.keys().filter(|name| is_header(name) || self.language.owns(name));
        let included: HashSet<_> =
            code.flat_map(|name| self.lines(name)).filter_map(included_file).collect();
        // Go finds the other packages of a module by itself.
        let is_go_module = self.files.contains_key(Path::new("go.mod"));
        let is_unit = |name: &&Path| {
            // A C file with a header is a module, even with a self-test.
            let is_module = self.language.has_classes() || headers.contains(&name.file_stem());
            let is_included =
                included.contains(name.file_name().unwrap_or_default().as_encoded_bytes());
            self.language.owns(name)
                && !is_included
                && (is_module || !self.has_main(name))
                && (!is_go_module || name.parent() == main.parent())
        };
        let units = |names: Vec<&'a Path>| {
            names.into_iter().filter(|it| *it == main || is_unit(it)).collect()
        };
        let all =
            self.files.keys().map(AsRef::as_ref).filter(|it| *it == main || !lies_among_tests(it));
        let mut lists = vec![units(all.collect()), units(Vec::from_iter(self.closure([main])))];
        lists.dedup();
        lists
    }

    /// Whether the file has the text that marks a main file in this language, if there is such a text.
    pub(super) fn has_main(&self, file: &Path) -> bool {
        let marker = &self.language.main_marker;
        let declares = |line: &[u8]| {
            let code = &line[..memmem::find(line, b"//").unwrap_or(line.len())];
            [marker.clone(), marker.replace('(', " (")].iter().any(|marker| {
                memmem::find_iter(code, marker).any(|at| !code[..at].last().is_some_and(is_name))
            })
        };
        let head = marker.split('(').next().unwrap_or_default().as_bytes();
        !marker.is_empty()
            && self.language.owns(file)
            && self.lines(file).filter(|line| memmem::find(line, head).is_some()).any(declares)
    }

    fn lines(&self, file: &Path) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.files.get(file).into_iter().flat_map(|content| content.split(|&byte| byte == b'\n'))
    }
}

/// A file that sources import, though it is in no language of the table.
pub fn is_module_file(name: &Path) -> bool {
    is_header(name) || MODULE_EXTENSIONS.contains(&&*extension(name))
}

pub(super) fn lies_among_tests(name: &Path) -> bool {
    name.parent().into_iter().flatten().any(|folder| folder == "test" || folder == "tests")
}

/// The name, without its folders, in a line `#include "…"`.
fn included_file(line: &[u8]) -> Option<&[u8]> {
    let rest =
        line.trim_ascii_start().strip_prefix(b"#")?.trim_ascii_start().strip_prefix(b"include")?;
    rest.split(|&byte| byte == b'"').nth(1)?.rsplit(|&byte| byte == b'/').next()
}

/// Names, with the dots and hyphens in them.
fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(|byte| !is_name(byte) && !b".-".contains(byte)).filter(|token| !token.is_empty())
}

fn is_name(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}
