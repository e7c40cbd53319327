//! Splits a source into words, signs and strings, and drops its comments.

use std::ops::Range;

use crate::language::Language;

/// Longer ones come before their own beginnings.
const SIGNS: [&str; 31] = [
    "===", "!==", "..=", "..<", "<<=", ">>=", "<=>", "...", "==", "!=", "~=", "<>", "<=", ">=",
    "&&", "||", "<<", ">>", "->", "=>", "<-", "..", "::", "++", "--", "+=", "-=", "*=", "/=", "%=",
    ":=",
];
const QUOTES: [char; 3] = ['"', '\'', '`'];
const RAW_STRING_STARTS: [&str; 5] = ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""];

pub struct Source<'a> {
    pub language: &'a Language,
    pub tokens: Vec<Token<'a>>,
}

#[derive(Debug, Clone)]
pub struct Token<'a> {
    /// A string has its quotes.
    pub text: &'a str,
    pub span: Range<usize>,
    /// Counted from 0.
    pub line: usize,
    /// Whether nothing comes before it on its line, not even a space.
    pub at_margin: bool,
}

impl<'a> Source<'a> {
    pub fn scan(text: &'a str, language: &'a Language) -> Self {
        let (mut tokens, mut start, mut line) = (Vec::new(), 0, 0);
        while let Some(first) = text[start..].chars().next() {
            let (before, rest) = text.split_at(start);
            let skipped = match first.is_whitespace() {
                true => Some(first.len_utf8()),
                false => comment_length(before, rest, language),
            };
            let length = skipped.unwrap_or_else(|| token_length(rest, first, language));
            if skipped.is_none() {
                let at_margin = before.is_empty() || before.ends_with('\n');
                tokens.push(Token {
                    text: &rest[..length],
                    span: start..start + length,
                    line,
                    at_margin,
                });
            }
            line += rest[..length].matches('\n').count();
            start += length;
        }
        Self { language, tokens }
    }

    /// Those that have any code.
    pub fn lines(&self) -> impl Iterator<Item = &[Token<'a>]> {
        self.tokens.chunk_by(|a, b| a.line == b.line)
    }

    /// Its text without comments, indentation and blank lines, and with single spaces.
    pub fn code(&self) -> String {
        self.lines().map(|line| join(line) + "\n").collect()
    }
}

impl<'a> Token<'a> {
    pub fn is_word(&self) -> bool {
        self.text.chars().all(is_in_word)
    }

    /// What lies between its quotes, if it is a string.
    pub fn string(&self) -> Option<&'a str> {
        let is_string = self.text.len() > 1 && self.text.starts_with(QUOTES);
        is_string.then(|| self.text.trim_matches(QUOTES))
    }

    /// How it changes the depth of brackets.
    pub fn nesting(&self) -> i32 {
        match self.text {
            "(" | "[" | "{" => 1,
            ")" | "]" | "}" => -1,
            _ => 0,
        }
    }

    pub(super) fn touches(&self, next: &Self) -> bool {
        self.span.end == next.span.start
    }
}

/// The tokens as they were written, with one space for each gap.
pub(super) fn join(tokens: &[Token]) -> String {
    let pieces = tokens.chunk_by(Token::touches);
    let pieces = pieces.map(|piece| piece.iter().map(|token| token.text).collect::<String>());
    pieces.collect::<Vec<_>>().join(" ")
}

pub(super) fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn comment_length(before: &str, rest: &str, language: &Language) -> Option<usize> {
    let mut marks =
        language.comments.iter().map(|mark| mark.split_once(' ').unwrap_or((mark, "\n")));
    let (open, close) = marks.find(|(open, _)| !open.is_empty() && rest.starts_with(open))?;
    // In Perl and the shells, `$#` is a length.
    if before.ends_with('$') || before.ends_with("${") {
        return None;
    }
    // In C, a backslash carries a comment on to the next line.
    let goes_on = |text: &str| {
        close == "\n" && language.has_headers() && text.trim_end_matches('\r').ends_with('\\')
    };
    let inside = &rest[open.len()..];
    let end = inside.match_indices(close).map(|(end, _)| end).find(|&end| !goes_on(&inside[..end]));
    Some(end.map_or(rest.len(), |end| open.len() + end + close.len()))
}

fn token_length(rest: &str, first: char, language: &Language) -> usize {
    let is_c = language.has_headers();
    if is_c && let Some(length) = raw_string_length(rest) {
        return length;
    }
    let length = match first {
        // `1'000` is one number.
        '0'..='9' if is_c => {
            rest.find(|next| !is_in_word(next) && next != '\'').or(Some(rest.len()))
        }
        '`' if is_c => None,
        _ if is_in_word(first) => rest.find(|next| !is_in_word(next)).or(Some(rest.len())),
        _ if QUOTES.contains(&first) => string_length(rest.as_bytes()),
        // An escaped quote starts no string, and an escaped `#` no comment.
        '\\' if rest[1..].starts_with(|next: char| next.is_ascii_punctuation()) => Some(2),
        '*' | '/' if rest[1..].starts_with(first) => Some(2),
        _ => SIGNS.iter().find(|sign| rest.starts_with(**sign)).map(|sign| sign.len()),
    };
    length.unwrap_or(first.len_utf8())
}

/// C++'s `R"mark(…)mark"`, in which quotes and backslashes mean nothing. An open one runs to the end.
fn raw_string_length(text: &str) -> Option<usize> {
    const LONGEST_MARK: usize = 16;
    let inside = RAW_STRING_STARTS.iter().find_map(|start| text.strip_prefix(start))?;
    let mark = &inside[..inside.bytes().take(LONGEST_MARK + 1).position(|byte| byte == b'(')?];
    let rest = inside.split_once(&format!("){mark}\"")).map_or("", |(_, rest)| rest);
    Some(text.len() - rest.len())
}

/// A quote that its line does not close, such as that of a Rust lifetime, starts no string.
fn string_length(text: &[u8]) -> Option<usize> {
    let tripled = [text[0]; 3];
    let closing = if text.starts_with(&tripled) { &tripled[..] } else { &text[..1] };
    let may_span_lines = closing.len() > 1 || closing == b"`";
    let mut at = closing.len();
    while !text.get(at..)?.starts_with(closing) {
        match text.get(at)? {
            b'\n' if !may_span_lines => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    Some(at + closing.len())
}
