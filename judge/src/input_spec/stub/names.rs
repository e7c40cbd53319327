//! A description's names and comments, made fit for a language.

use std::collections::HashSet;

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
        let mut words = words(wanted);
        if words.first().is_none_or(|first| first.starts_with(|c: char| c.is_ascii_digit())) {
            words.insert(0, "value".into());
        }
        let base = if self.camel_case {
            words[1..]
                .iter()
                .fold(words[0].clone(), |name, word| name + &word[..1].to_uppercase() + &word[1..])
        } else {
            words.join("_")
        };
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

/// The lower-case words of `target_x`, `targetX` or `TARGET_X`.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for character in name.chars() {
        if after_lower && character.is_ascii_uppercase() {
            spaced.push('_');
        }
        after_lower = character.is_ascii_lowercase();
        spaced.push(character.to_ascii_lowercase());
    }
    spaced.split('_').filter(|word| !word.is_empty()).map(String::from).collect()
}

/// Text that stays a comment in every language.
pub(super) fn comment(text: &str) -> String {
    let is_plain = |c: char| "\"'\\".contains(c) || c.escape_debug().len() == 1;
    // Java reads `\u` even in a comment, and C joins a line that ends in `\` or `??/` to the next.
    let text = text.replace(|c| !is_plain(c), " ").replace("\\u", "\\ u").replace("??", "? ?");
    let text = text.trim_end();
    if text.ends_with('\\') { format!("{text}.") } else { text.into() }
}
