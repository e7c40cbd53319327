//! The modules and files that a source imports.

use super::scan::{Source, Token, join};

impl Source<'_> {
    /// As they are written, without quotes: `pkg.util`, `./lib`, `math/rand` or `util.h`.
    pub fn imports(&self) -> Vec<String> {
        let (mut imports, mut at) = (Vec::new(), 0);
        while at < self.tokens.len() {
            // `Array.from` is a method.
            let is_member = at > 0 && {
                let previous = &self.tokens[at - 1];
                previous.text == "." && previous.touches(&self.tokens[at])
            };
            if !is_member && self.starts_import(&self.tokens[at..]) {
                let statement = statement(&self.tokens[at + 1..]);
                imports.extend(self.names_in(statement));
                at += statement.len();
            }
            at += 1;
        }
        imports
    }

    /// Whether the first of these is one of its language's words for an import.
    pub fn starts_import(&self, tokens: &[Token]) -> bool {
        let [first, next, ..] = tokens else { return false };
        // The shell's `.` stands by itself.
        let stands_apart = first.is_word() || !first.touches(next);
        stands_apart && self.language.is_import_word(first.text)
    }

    /// A statement names its files in strings, or else bare and outside any brackets.
    fn names_in(&self, statement: &[Token]) -> Vec<String> {
        let strings: Vec<_> =
            statement.iter().filter_map(Token::string).map(String::from).collect();
        if !strings.is_empty() {
            return strings;
        }
        let (mut bare, mut depth) = (Vec::<Token>::new(), 0);
        for (at, token) in statement.iter().enumerate() {
            // `from math import gcd` names only `math`, but `from . import gcd` names `gcd`.
            if self.starts_import(&statement[at..]) && bare.iter().any(Token::is_word) {
                break;
            }
            depth += token.nesting();
            let is_alias = at > 0 && statement[at - 1].text == "as";
            if depth == 0 && !is_alias {
                bare.push(token.clone());
            }
        }
        let text = join(&bare);
        let names = text.split([' ', ',', '<', '>']).filter(|name| !name.is_empty());
        names.map(String::from).collect()
    }
}

/// What follows an import's first word: a call's arguments, or else the rest of the statement.
fn statement<'t, 'a>(rest: &'t [Token<'a>]) -> &'t [Token<'a>] {
    let is_call = rest.first().is_some_and(|first| first.text == "(");
    let mut depth = 0;
    for (at, token) in rest.iter().enumerate() {
        depth += token.nesting();
        if depth < 0 || depth == 0 && token.text == ";" {
            return &rest[..at];
        }
        let ends_line = rest.get(at + 1).is_none_or(|next| next.line > token.line);
        let goes_on = [",", "\\"].contains(&token.text);
        if depth == 0 && (is_call || ends_line && !goes_on) {
            return &rest[..=at];
        }
    }
    rest
}
