//! All that is kept of a source once it has been scanned.

use std::collections::HashSet;
use std::fs::File;
use std::io;
use std::path::Path;

use super::scan::{Source, is_in_word};
use crate::language::Language;
use crate::text::{decode, lossy, read_at_most};

/// How much of a source is scanned.
pub const SCANNED_BYTES: usize = 1 << 20;
/// Parts of the names with which programs read standard input, in lower case.
const READS: [&str; 13] = [
    "input",
    "stdin",
    "read",
    "gets",
    "getc",
    "getline",
    "scan",
    "interact",
    "system.in",
    "open(0",
    "<>",
    "argf",
    "$<",
];
/// These count only as whole words.
const SHORT_READS: [&str; 3] = ["cin", "cat", "awk"];

pub struct Outline {
    pub imports: Vec<String>,
    pub declared: HashSet<String>,
    /// The words of its code that it does not declare.
    pub used: HashSet<String>,
    /// The words of its code and its strings, with the dots and hyphens in them, such as `table.json`.
    pub mentioned: HashSet<String>,
    pub has_main: bool,
    pub reads_input: bool,
    /// Whether it asks if it was started or imported, as Python's `__name__ == "__main__"` does.
    pub has_guard: bool,
}

impl Outline {
    pub fn read(file: &Path, language: &Language) -> io::Result<Self> {
        Ok(Self::of(&read_at_most(File::open(file)?, SCANNED_BYTES as u64)?, language))
    }

    pub fn of(content: &[u8], language: &Language) -> Self {
        let text = lossy(&decode(&content[..content.len().min(SCANNED_BYTES)]));
        let source = Source::scan(&text, language);
        let (code, declared) = (source.code(), source.declared());
        let words = source.tokens.iter().filter(|token| token.is_word());
        let words: HashSet<_> = words.map(|token| token.text).collect();
        let lower = code.to_lowercase();
        Self {
            imports: source.imports(),
            used: words
                .iter()
                .copied()
                .filter(|word| !declared.contains(*word))
                .map(String::from)
                .collect(),
            declared,
            mentioned: file_words(&code).map(String::from).collect(),
            has_main: source.has_main(),
            reads_input: READS.iter().any(|part| lower.contains(part))
                || SHORT_READS.iter().any(|word| words.contains(word)),
            has_guard: code.contains("__main__"),
        }
    }

    /// The parts of its imports, each of which may name a file or a folder: `lib`, `util.h` and `util`.
    pub fn imported_names(&self) -> HashSet<&str> {
        let steps = self.imports.iter().flat_map(|import| import.split(['/', '\\', ':']));
        steps.flat_map(|step| step.split('.').chain([step])).collect()
    }
}

pub(super) fn file_words(text: &str) -> impl Iterator<Item = &str> {
    let is_gap = |character| !is_in_word(character) && !['.', '-'].contains(&character);
    text.split(is_gap).filter(|word| !word.is_empty())
}
