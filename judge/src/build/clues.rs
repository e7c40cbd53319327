//! What a program's main source says about why it fails.

use std::path::{Path, PathBuf};

use memchr::memmem;

use super::Program;
use crate::language::Language;
use crate::model::{BuildFailure, Hint};
use crate::source::{Outline, Source};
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
    /// Of the main source, without comments.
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
        let (entry, (language, main)) = (self.entry.as_ref()?.path(), self.source.as_ref()?);
        let content = std::fs::read(entry.join("src").join(main)).ok()?;
        Some(Clues { binary: Some(entry.join("out/main")), ..Clues::new(main, &content, language) })
    }
}

impl<'a> Clues<'a> {
    pub fn new(main: &'a Path, content: &[u8], language: &'a Language) -> Self {
        let (text, outline) = (String::from_utf8_lossy(content), Outline::of(content, language));
        let defines = DEFINITIONS.iter().any(|word| outline.used.contains(*word));
        let is_fragment = defines && !outline.has_main && !outline.reads_input;
        Self {
            main,
            language,
            code: Source::scan(&text, language).code(),
            is_fragment,
            binary: None,
        }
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
        }
        failure
    }

    /// A data file that it opens. In C, that fails without a word. `is_silent` is whether it printed nothing.
    pub fn opened_file(&self, is_silent: bool) -> Option<String> {
        let binary = self.binary.as_ref().and_then(|it| std::fs::read(it).ok());
        let (mut conditions, mut previous) = (0_u32, "");
        self.code.lines().find_map(|line| {
            let directive = line.strip_prefix('#').map(str::trim_start).unwrap_or_default();
            conditions = (conditions + u32::from(directive.starts_with("if")))
                .saturating_sub(directive.starts_with("endif").into());
            let around = [std::mem::replace(&mut previous, line), line]
                .into_iter()
                .filter(|it| !it.starts_with('#'));
            let is_guarded = around
                .flat_map(|it| it.split(|it: char| !it.is_alphabetic()))
                .any(|it| GUARDS.contains(&it));
            let mut literals = line.split(['"', '\'']).skip(1).step_by(2);
            let name = literals
                .find(|it| DATA_EXTENSIONS.contains(&&*extension(Path::new(&format!("_{it}")))))?;
            // Only the compiled program tells which side of an `#if` counts.
            let is_compiled = match &binary {
                Some(binary) if self.language.has_headers() => {
                    [name, "freopen"].iter().any(|it| memmem::find(binary, it.as_bytes()).is_some())
                        || conditions == 0 && is_silent
                }
                _ => conditions == 0 && is_silent,
            };
            let has_choice = line.contains("/dev/stdin") || line.contains(" ? ");
            let opens = !has_choice && OPENS.iter().any(|call| line.contains(call));
            (opens && is_compiled && !is_guarded).then(|| name.into())
        })
    }
}
