//! Looks for a run of tokens in a source.

use std::ops::Range;

use super::scan::{Source, Token};

impl Source<'_> {
    /// The place of the token with which these first come, one after the other.
    pub fn find(&self, phrase: &[&str]) -> Option<usize> {
        let is_phrase = |tokens: &[Token]| tokens.iter().map(|token| &token.text).eq(phrase);
        self.tokens.windows(phrase.len().max(1)).position(is_phrase)
    }

    pub fn has(&self, phrase: &[&str]) -> bool {
        self.find(phrase).is_some()
    }

    /// Where in the text `name` follows `keyword`, at the margin or outside all brackets.
    pub fn name_at_top(&self, keyword: &str, name: &str) -> Option<Range<usize>> {
        let mut depth = 0;
        for (token, next) in self.tokens.iter().zip(self.tokens.iter().skip(1)) {
            depth += token.nesting();
            if token.text == keyword && next.text == name && (depth == 0 || token.at_margin) {
                return Some(next.span.clone());
            }
        }
        None
    }
}
