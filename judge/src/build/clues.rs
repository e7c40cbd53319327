//! What a program's main source says about why it fails.

use std::path::{Path, PathBuf};

use memchr::memmem;

use super::Program;
use crate::language::Language;
use crate::model::{BuildFailure, Hint};
use crate::submissions::{Needs, Sources};
use crate::text::extension;

const OPENS: [&str; 7] = ["open", "Open", "File", "file_", "stream", "assign", "Assign"];
const DATA_EXTENSIONS: [&str; 7] = ["in", "out", "txt", "inp", "ans", "dat", "input"];
/// A file that is opened after one of these words may well be missing on purpose.
const GUARDS: [&str; 6] = ["if", "try", "exists", "else", "except", "catch"];
const CPP_SIGNS: [&str; 4] = ["<iostream>", "bits/stdc++", "using namespace", "std::"];
const NO_MAIN_SIGNS: [&str; 3] =
    ["undefined reference to `main'", "undefined symbol: main", "\"_main\", referenced"];

pub(super) struct Clues<'a> {
    sources: Sources,
    language: &'a Language,
    /// The compiled program, if it is one file.
    binary: Option<PathBuf>,
}

impl Program {
    /// Whether the code of its main source has any of these words.
    pub fn mentions(&self, words: &[&str]) -> bool {
        self.clues().is_some_and(|clues| words.iter().any(|word| clues.code().contains(word)))
    }

    pub(super) fn clues(&self) -> Option<Clues<'_>> {
        let (entry, (language, main)) = (self.entry.as_ref()?.path(), self.source.as_ref()?);
        let sources =
            Sources::single(main.clone(), std::fs::read(entry.join("src").join(main)).ok()?);
        Some(Clues { sources, language, binary: Some(entry.join("out/main")) })
    }
}

impl<'a> Clues<'a> {
    pub fn new(sources: Sources, language: &'a Language) -> Self {
        Self { sources, language, binary: None }
    }

    /// Adds what the sources say about a failed build. One line replaces all that a linker says of a
    /// missing `main`.
    pub fn explain(&self, mut failure: BuildFailure) -> BuildFailure {
        let code = self.code();
        if extension(&self.sources.main) == "c" && CPP_SIGNS.iter().any(|sign| code.contains(sign))
        {
            failure.hints = vec![Hint::CppInCFile];
        } else if NO_MAIN_SIGNS.iter().any(|sign| failure.log.contains(sign)) {
            failure.log =
                format!("{}: error: there is no function `main`", self.sources.main.display());
            failure.hints = vec![Hint::NoMain];
        } else if self.is_fragment() && !self.language.main_marker.is_empty() {
            failure.hints.push(Hint::NoMain);
        }
        failure
    }

    /// Whether it defines something, but neither starts by itself nor reads input.
    pub fn is_fragment(&self) -> bool {
        let (needs, code) = (Needs::new(&self.sources.files, self.language), self.code());
        let starts = self.sources.files.keys().any(|it| needs.has_main(it) || needs.reads(it));
        let words: Vec<_> = code.split(|it: char| !it.is_alphanumeric()).collect();
        let defines = ["class", "def", "function", "func", "fun", "fn", "return"]
            .iter()
            .any(|it| words.contains(it));
        !starts && defines
    }

    /// A data file that it opens. In C, that fails without a word. `is_silent` is whether it printed nothing.
    pub fn opened_file(&self, is_silent: bool) -> Option<String> {
        let binary = self.binary.as_ref().and_then(|it| std::fs::read(it).ok());
        let (code, mut conditions, mut previous) = (self.code(), 0_u32, "");
        code.lines().map(str::trim).filter(|line| !line.is_empty()).find_map(|line| {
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

    fn code(&self) -> String {
        let source = self.sources.files.get(&self.sources.main).map_or(&[][..], Vec::as_slice);
        String::from_utf8_lossy(&self.language.code(source).without_comments).into_owned()
    }
}
