//! Regular expressions that can be statics.

use std::ops::Deref;
use std::sync::OnceLock;

use regex_lite::Regex;

/// Compiled on its first use.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    /// What its first group holds in the first match.
    pub fn group<'a>(&self, text: &'a str) -> Option<&'a str> {
        Some(self.captures(text)?.get(1)?.as_str())
    }

    /// What lies before the first match; all of `text` if there is none.
    pub fn before<'a>(&self, text: &'a str) -> &'a str {
        self.find(text).map_or(text, |found| &text[..found.start()])
    }

    pub fn all<'a>(&self, text: &'a str) -> Vec<&'a str> {
        self.find_iter(text).map(|found| found.as_str()).collect()
    }
}

impl Deref for Pattern {
    type Target = Regex;

    fn deref(&self) -> &Regex {
        self.compiled.get_or_init(|| Regex::new(self.source).expect("the pattern is valid"))
    }
}
