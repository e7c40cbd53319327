//! A description's names and comments, made fit for a language.

use std::collections::HashSet;

use heck::{ToLowerCamelCase, ToSnakeCase};

use super::dialect::Dialect;

/// Hands out names in a language's own letter case, none reserved and no two alike.
pub(super) struct Names {
    taken: HashSet<String>,
    camel_case: bool,
}

impl Names {
    pub fn new(dialect: &Dialect) -> Self {
        let taken = dialect.reserved.split_whitespace().map(String::from).collect();
        Self { taken, camel_case: dialect.camel_case }
    }

    pub fn claim(&mut self, wanted: &str) -> String {
        let mut base = wanted.to_snake_case();
        if !base.starts_with(char::is_alphabetic) {
            base = format!("value_{base}").to_snake_case();
        }
        if self.camel_case {
            base = base.to_lower_camel_case();
        }
        let mut name = base.clone();
        for attempt in 1.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = if attempt == 1 { format!("{base}_") } else { format!("{base}{attempt}") };
        }
        name
    }

    /// Loop variables: the usual letters, as far as they are free.
    pub fn indexes(&mut self, count: usize) -> Vec<String> {
        let all = ["i", "j", "k"]
            .map(String::from)
            .into_iter()
            .chain((2..).map(|number| format!("i{number}")));
        all.filter(|name| self.taken.insert(name.clone())).take(count).collect()
    }
}

/// Text that stays a comment in every language.
pub(super) fn comment(text: &str) -> String {
    let is_plain = |c: char| "\"'\\".contains(c) || c.escape_debug().len() == 1;
    // Java reads `\u` even in a comment, and C joins a line that ends in `\` or `??/` to the next.
    let text = text.replace(|c| !is_plain(c), " ").replace("\\u", "\\ u").replace("??", "? ?");
    let text = text.trim_end();
    if text.ends_with('\\') { format!("{text}.") } else { text.into() }
}
