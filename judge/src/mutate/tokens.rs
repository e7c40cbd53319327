//! The tokens of a source that a mutant may change.

use std::ops::Range;

use crate::language::Language;
use crate::model::Mutation;
use crate::source::Source;
pub(super) use crate::source::Token;

/// Like an import, a line that starts with one of these has no logic to get wrong.
const PREAMBLE: [&str; 4] = ["pragma", "[", "using", "package"];
/// What follows this is not part of a Rust program.
const TESTS: &str = "#[cfg(test)]";

/// Some pieces of a source, in order, and the text that replaces each.
pub(super) struct Change {
    pub mutation: Mutation,
    pub spans: Vec<Range<usize>>,
    pub text: String,
}

impl Change {
    pub fn new(mutation: Mutation, span: Range<usize>, text: impl Into<String>) -> Self {
        Self { mutation, spans: Vec::from_iter([span]), text: text.into() }
    }
}

/// Comments, strings and imports give none.
pub(super) fn tokens<'a>(text: &'a str, language: &'a Language) -> Vec<Token<'a>> {
    let source = Source::scan(text, language);
    let is_preamble = |line: &[Token]| match line {
        [hash, rest @ ..] if hash.text == "#" => {
            source.starts_import(rest)
                || rest.first().is_some_and(|next| PREAMBLE.contains(&next.text))
        }
        _ => source.starts_import(line) || line[0].is_word() && PREAMBLE.contains(&line[0].text),
    };
    let logic = source.lines().filter(|line| !is_preamble(line)).flatten();
    let tests = source.tokens.iter().find(|token| text[token.span.start..].starts_with(TESTS));
    let end = tests.map_or(text.len(), |token| token.span.start);
    logic.filter(|token| token.span.start < end && token.string().is_none()).cloned().collect()
}
