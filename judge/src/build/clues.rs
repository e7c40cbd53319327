//! What a program's main source says about why it fails.

use std::path::{Path, PathBuf};

use memchr::memmem;

use super::Program;
use crate::language::Language;
use crate::model::{BuildFailure, Hint};
use crate::source::{Outline, Source, Token};
use crate::text::extension;

const OPENS: [&str; 7] = ["open", "Open", "File", "file_", "stream", "assign", "Assign"];
const DATA_EXTENSIONS: [&str; 7] = ["in", "out", "txt", "inp", "ans", "dat", "input"];
/// A file that is opened after one of these words may well be missing on purpose.
const GUARDS: [&str; 6] = ["if", "try", "exists", "else", "except", "catch"];
const DEFINITIONS: [&str; 7] = ["class", "def", "function", "func", "fun", "fn", "return"];
const CPP_SIGNS: [&str; 4] = ["<iostream>", "bits/stdc++", "using namespace", "std::"];
const NO_MAIN_SIGNS: [&str; 3] =
    ["undefined reference to `main'", "undefined symbol: main", "\"_main\", referenced"];

pub(super) struct Clues<'a> {
    main: &'a Path,
    language: &'a Language,
    /// The main source.
    text: String,
    /// The same, without comments.
    code: String,
    /// Whether it defines something, but neither starts by itself nor reads input.
    pub is_fragment: bool,
    /// The compiled program, if it is one file.
    binary: Option<PathBuf>,
}

impl Program {
    /// Whether the code of its main source has any of these words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.clues().is_some_and(|clues| words.iter().any(|word| clues.code.contains(word)))
    }

    pub(super) fn clues(&self) -> Option<Clues<'_>> {
        let (entry, main) = (self.entry.as_ref()?.path(), self.main.as_ref()?);
        let content = std::fs::read(entry.join("src").join(main)).ok()?;
        Some(Clues {
            binary: Some(entry.join("out/main")),
            ..Clues::new(main, &content, &self.row)
        })
    }
}

impl<'a> Clues<'a> {
    pub fn new(main: &'a Path, content: &[u8], language: &'a Language) -> Self {
        let (text, outline) = (String::from_utf8_lossy(content), Outline::of(content, language));
        let defines = DEFINITIONS.iter().any(|word| outline.used.contains(*word));
        let is_fragment = defines && !outline.has_main && !outline.reads_input;
        let code = Source::scan(&text, language).code();
        Self { main, language, text: text.into_owned(), code, is_fragment, binary: None }
    }

    /// Adds what the sources say about a failed build. One line replaces all that a linker says of a
    /// missing `main`.
    pub fn explain(&self, mut failure: BuildFailure) -> BuildFailure {
        if extension(self.main) == "c" && CPP_SIGNS.iter().any(|sign| self.code.contains(sign)) {
            failure.hints = vec![Hint::CppInCFile];
        } else if NO_MAIN_SIGNS.iter().any(|sign| failure.log.contains(sign)) {
            failure.log = format!("{}: error: there is no function `main`", self.main.display());
            failure.hints = vec![Hint::NoMain];
        } else if self.is_fragment && !self.language.main_marker.is_empty() {
            failure.hints.push(Hint::NoMain);
        } else if extension(self.main) != "c" && self.source().has_void_main() {
            failure.hints.push(Hint::VoidMain);
        }
        if failure.log.contains("conio.h") && self.source().asks_for_key() {
            failure.hints.push(Hint::WaitsForKey);
        }
        failure
    }

    pub fn source(&self) -> Source<'_> {
        Source::scan(&self.text, self.language)
    }

    /// Why a program that printed nothing never got to its work.
    pub fn missed_start(&self) -> Option<Hint> {
        let source = self.source();
        let uncalled = source.uncalled_function().map(|name| Hint::NeverCalled(name.into()));
        let guard = source.has_misspelt_guard().then_some(Hint::MisspeltGuard);
        guard.or(uncalled)
    }

    /// A data file that it opens. In C, that fails without a word. `is_silent` is whether it printed nothing.
    pub fn opened_file(&self, is_silent: bool) -> Option<String> {
        let binary = self.binary.as_ref().filter(|_| self.language.has_headers());
        let binary = binary.and_then(|file| std::fs::read(file).ok()).unwrap_or_default();
        // Only the compiled program tells which side of an `#if` counts.
        let is_compiled = |text: &str| memmem::find(&binary, text.as_bytes()).is_some();
        let (mut conditions, mut previous) = (0_u32, "");
        for line in self.code.lines() {
            match line.strip_prefix('#').map(str::trim_start) {
                Some(directive) if directive.starts_with("if") => conditions += 1,
                Some(directive) if directive.starts_with("endif") => {
                    conditions = conditions.saturating_sub(1)
                }
                _ => {}
            }
            if let Some(name) = self.file_opened_by(line)
                && !(is_guard(previous) || is_guard(line))
                && (conditions == 0 && is_silent || is_compiled(name) || is_compiled("freopen"))
            {
                return Some(name.into());
            }
            previous = line;
        }
        None
    }

    fn file_opened_by(&self, line: &'a str) -> Option<&'a str> {
        let has_choice = line.contains("/dev/stdin") || line.contains(" ? ");
        if has_choice || !OPENS.iter().any(|call| line.contains(call)) {
            return None;
        }
        let tokens = Source::scan(line, self.language).tokens;
        let is_data =
            |name: &&str| DATA_EXTENSIONS.contains(&&*extension(format!("_{name}").as_ref()));
        // Backticks hold a command or a template.
        let quoted = tokens.iter().filter(|token| !token.text.starts_with('`'));
        quoted.filter_map(Token::string).find(is_data)
    }
}

fn is_guard(line: &str) -> bool {
    let mut words = line.split(|character: char| !character.is_alphabetic());
    !line.starts_with('#') && words.any(|word| GUARDS.contains(&word))
}
