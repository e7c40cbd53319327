//! Where the reading of an input stands, and how to say that it is wrong there.

use std::fmt;

use crate::input_spec::env::Env;
use crate::input_spec::token::quote;

/// The first place where an input departs from its description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// Quotes only the description.
    pub expected: String,
    /// Quotes the input, with control characters escaped.
    pub found: String,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, expected, found } = self;
        write!(f, "line {line}, column {column}: expected {expected}, found {found}")
    }
}

pub(super) struct Reader<'a> {
    pub text: &'a str,
    pub at: usize,
    pub env: Env<'a>,
    /// Where each field's latest value began; in rounds that are kept, each of its values.
    pub starts: Vec<Vec<usize>>,
    pub idle_rounds: u32,
    pub keep: bool,
}

impl<'a> Reader<'a> {
    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn token(&self, ends: &[char]) -> &'a str {
        self.rest().split(ends).next().unwrap_or_default()
    }

    pub fn at_line_start(&self) -> bool {
        self.at == 0 || self.text.as_bytes()[self.at - 1] == b'\n'
    }

    pub fn unexpected(&self, expected: String) -> InputError {
        let line = self.token(&['\n']);
        let found = match self.rest().chars().next() {
            None => "the end of the input".into(),
            Some('\n') if self.at_line_start() => "an empty line".into(),
            Some('\n') => "the end of the line".into(),
            Some('\r') => "a carriage return".into(),
            Some('\t') => "a tab".into(),
            Some(' ') if line.trim().is_empty() => "a space at the end of the line".into(),
            Some(' ') if self.at_line_start() || self.text[..self.at].ends_with(' ') => {
                "an extra space".into()
            }
            Some(_) => quote(line.trim_start_matches(' ')),
        };
        self.error(self.at, expected, found)
    }

    pub fn error(&self, at: usize, expected: String, found: String) -> InputError {
        let before = &self.text[..at];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        InputError { line: before.matches('\n').count() + 1, column, expected, found }
    }
}
