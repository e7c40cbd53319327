//! The tokens of a source that a mutant may change.

use std::ops::Range;

use crate::language::Language;
use crate::model::Mutation;
use crate::source::Source;
pub(super) use crate::source::Token;

/// Like an import, a line that starts with one of these has no logic to get wrong.
const PREAMBLE: [&str; 5] = ["pragma", "[", "using", "package", "assert"];
/// Nor has a line with one of these, which only sets up the reading or the stack.
const SETUP: [&str; 4] = ["sync_with_stdio", "failbit", "setrecursionlimit", "stack_size"];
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

/// Comments, strings, imports and a template's unused macros give none.
pub(super) fn tokens<'a>(text: &'a str, language: &'a Language) -> Vec<Token<'a>> {
    let source = Source::scan(text, language);
    let is_preamble = |line: &[Token]| match line {
        [hash, rest @ ..] if hash.text == "#" => {
            source.starts_import(rest)
                || rest.first().is_some_and(|next| PREAMBLE.contains(&next.text))
        }
        _ => source.starts_import(line) || line[0].is_word() && PREAMBLE.contains(&line[0].text),
    };
    let is_unused_macro = |line: &[Token]| match line {
        [hash, define, name, ..] if hash.text == "#" && define.text == "define" => {
            source.tokens.iter().filter(|token| token.text == name.text).nth(1).is_none()
        }
        _ => false,
    };
    let is_setup = |line: &[Token]| {
        line.iter().any(|token| SETUP.contains(&token.text))
            || matches!(line, [stream, _, tie, ..] if stream.text == "cin" && tie.text == "tie")
    };
    let has_logic =
        |line: &&[Token]| !is_preamble(line) && !is_unused_macro(line) && !is_setup(line);
    let logic = source.lines().filter(has_logic).flatten();
    let tests = source.tokens.iter().find(|token| text[token.span.start..].starts_with(TESTS));
    let end = tests.map_or(text.len(), |token| token.span.start);
    logic.filter(|token| token.span.start < end && token.string().is_none()).cloned().collect()
}
