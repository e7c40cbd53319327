//! The lines of a C or C++ file that decide which headers it gets.

use std::fs::File;
use std::ops::Range;
use std::path::Path;

use super::header_search::HeaderName;
use super::scan::{Source, Token};
use crate::language::Language;
use crate::model::{AtPath, Result};
use crate::text::{decode, read_at_most, too_large};

/// A source or a header.
pub(super) struct CFile {
    /// Clean text; or as it was saved, if its encoding is unknown.
    pub bytes: Vec<u8>,
    /// The same, with a `?` for each byte that is not UTF-8.
    pub text: String,
    pub directives: Vec<Directive>,
    /// The macro of an include guard around all of it.
    pub guard: Option<String>,
}

pub(super) struct Directive {
    pub kind: Kind,
    /// From its `#` to its last token; of `HasInclude`, only that call.
    pub span: Range<usize>,
}

pub(super) enum Kind {
    Include(HeaderName),
    /// `#include MACRO`
    ComputedInclude,
    /// `__has_include(…)`
    HasInclude(HeaderName),
    PragmaOnce,
    If,
    /// Any kind of `#elif` too.
    Else,
    EndIf,
    /// `#define` or `#undef`, of this name.
    Macro(String),
}

impl CFile {
    pub fn read(path: &Path, language: &Language, limit: u64) -> Result<Self> {
        let saved = File::open(path).and_then(|file| read_at_most(file, limit + 1));
        let saved = saved.at_path("read", path)?;
        if saved.len() as u64 > limit {
            return Err(too_large(path, limit));
        }
        let clean = decode(&saved);
        let mut bytes = clean.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&clean).to_vec();
        // What comes after it in a bundle must start a line of its own.
        while !bytes.ends_with(b"\n") || bytes.ends_with(b"\\\n") {
            bytes.push(b'\n');
        }
        let mut text = String::new();
        for chunk in bytes.utf8_chunks() {
            text += chunk.valid();
            text += &"?".repeat(chunk.invalid().len());
        }
        let tokens = Source::scan(&text, language).tokens;
        let is_continued = |token: &Token, next: &Token| {
            next.line == token.line || token.text == "\\" && next.line == token.line + 1
        };
        let without_backslashes = |line: &[_]| {
            Vec::from_iter(line.iter().filter(|token: &&Token| token.text != "\\").cloned())
        };
        let lines: Vec<_> = tokens.chunk_by(is_continued).map(without_backslashes).collect();
        let directives = lines.iter().flat_map(|line| directives_in(line, &text)).collect();
        let guard = guard_of(&lines).map(String::from);
        Ok(Self { bytes, text, directives, guard })
    }

    pub fn has_pragma_once(&self) -> bool {
        self.directives.iter().any(|directive| matches!(directive.kind, Kind::PragmaOnce))
    }
}

fn directives_in(line: &[Token], text: &str) -> Vec<Directive> {
    let kind = match words(line)[..] {
        ["#", "include", ..] => {
            header_name(&line[2..], text).map(Kind::Include).or(Some(Kind::ComputedInclude))
        }
        ["#", "pragma", "once"] => Some(Kind::PragmaOnce),
        ["#", "if" | "ifdef" | "ifndef", ..] => Some(Kind::If),
        ["#", "else" | "elif" | "elifdef" | "elifndef", ..] => Some(Kind::Else),
        ["#", "endif", ..] => Some(Kind::EndIf),
        ["#", "define" | "undef", name, ..] => Some(Kind::Macro(name.into())),
        _ => None,
    };
    let Some(kind) = kind else { return Vec::new() };
    let is_replaced = matches!(kind, Kind::Include(_) | Kind::PragmaOnce);
    let mut directives = vec![Directive { kind, span: span_of(line) }];
    for piece in line.split_inclusive(|token| token.text == ")").filter(|_| !is_replaced) {
        let start = piece.iter().rposition(|token| token.text == "__has_include");
        if let Some(call @ [_, _, argument @ .., _]) = start.map(|start| &piece[start..])
            && let Some(name) = header_name(argument, text)
        {
            directives.push(Directive { kind: Kind::HasInclude(name), span: span_of(call) });
        }
    }
    directives
}

fn header_name(tokens: &[Token], text: &str) -> Option<HeaderName> {
    let first = tokens.first()?;
    if let Some(path) = first.string() {
        return Some(HeaderName { path: path.into(), is_quoted: true });
    }
    let (path, _) = text[span_of(tokens)].strip_prefix('<')?.split_once('>')?;
    Some(HeaderName { path: path.into(), is_quoted: false })
}

/// The `NAME` of `#ifndef NAME` and `#define NAME` at the top, if only the last line ends that block.
fn guard_of<'a>(lines: &[Vec<Token<'a>>]) -> Option<&'a str> {
    let lines = lines.iter().map(|line| words(line));
    let mut lines = lines.filter(|line| line[..] != ["#", "pragma", "once"]);
    let (["#", "ifndef", name]
    | ["#", "if", "!", "defined", name]
    | ["#", "if", "!", "defined", "(", name, ")"]) = lines.next()?[..]
    else {
        return None;
    };
    lines.next().filter(|line| line.starts_with(&["#", "define", name]))?;
    let mut depth = 1;
    while depth > 0 {
        match lines.next()?[..] {
            ["#", "if" | "ifdef" | "ifndef", ..] => depth += 1,
            ["#", "else" | "elif" | "elifdef" | "elifndef", ..] if depth == 1 => return None,
            ["#", "endif", ..] => depth -= 1,
            _ => {}
        }
    }
    lines.next().is_none().then_some(name)
}

fn words<'a>(line: &[Token<'a>]) -> Vec<&'a str> {
    line.iter().map(|token| token.text).collect()
}

/// `tokens` is not empty.
fn span_of(tokens: &[Token]) -> Range<usize> {
    tokens[0].span.start..tokens[tokens.len() - 1].span.end
}
