//! Where a source defines a function that a problem asks for.

use super::scan::{Source, Token};

/// One of these comes before a definition's name.
const INTRODUCERS: [&str; 7] = ["def", "fn", "func", "function", "var", "let", "const"];
/// Or one of these comes after its parameters.
const BODY_STARTS: [&str; 7] = ["{", ":", "->", "const", "noexcept", "override", "throws"];

#[derive(Debug, Clone)]
pub struct Definition {
    /// As the source spells it.
    pub name: String,
    /// Without Python's or Rust's `self`.
    pub parameters: usize,
    /// Whether it lies in a class, an `impl` or an object, or has a receiver.
    pub is_method: bool,
}

impl Source<'_> {
    /// Those of `name` in any style, such as `two_sum` or `TwoSum` for `twoSum`; its very spelling first.
    pub fn definitions(&self, name: &str) -> Vec<Definition> {
        let fold = |word: &str| word.replace('_', "").to_lowercase();
        let (wanted, mut found, mut depth) = (fold(name), Vec::new(), 0);
        for (place, token) in self.tokens.iter().enumerate() {
            depth += token.nesting();
            if token.text.len() >= wanted.len() && token.is_word() && fold(token.text) == wanted {
                found.extend(self.definition_at(place, depth > 0));
            }
        }
        found.sort_by_key(|definition| definition.name != name);
        found
    }

    fn definition_at(&self, place: usize, is_nested: bool) -> Option<Definition> {
        let text = |at: Option<usize>| {
            at.and_then(|at| self.tokens.get(at)).map_or("", |token| token.text)
        };
        let (token, before) = (&self.tokens[place], text(place.checked_sub(1)));
        // JavaScript's `name = x => …` has no brackets.
        if [1, 3].map(|step| text(Some(place + step))) == ["=", "=>"] {
            return Some(Definition {
                name: token.text.into(),
                parameters: 1,
                is_method: is_nested,
            });
        }
        // JavaScript has `name = function (`, and Rust `name<T>(`.
        let open =
            place + self.tokens[place..].iter().take(12).position(|token| token.text == "(")?;
        let (parameters, length) = parameters(&self.tokens[open..])?;
        let line_start =
            self.tokens[..=place].iter().rev().take_while(|own| own.line == token.line).last()?;
        let is_called = open == place + 1;
        let has_receiver = is_called && before == ")" && line_start.text == "func";
        let is_assigned = before == "." && text(place.checked_sub(2)) == "prototype";
        let has_body =
            is_called && before != "." && BODY_STARTS.contains(&text(Some(open + length)));
        let is_function_value = ["=", ":"].contains(&text(Some(place + 1)))
            && (text(Some(place + 2)) == "function"
                || open == place + 2 && text(Some(open + length)) == "=>");
        let is_indented_def = before == "def" && !line_start.at_margin;
        (INTRODUCERS.contains(&before)
            || has_receiver
            || is_assigned
            || has_body
            || is_function_value)
            .then(|| Definition {
                name: token.text.into(),
                parameters,
                is_method: is_nested || has_receiver || is_assigned || is_indented_def,
            })
    }
}

/// How many the brackets at the start of `tokens` hold, and how many tokens they span.
fn parameters(tokens: &[Token]) -> Option<(usize, usize)> {
    let (mut depth, mut angles, mut count, mut is_filled) = (0, 0, 0, false);
    for (place, token) in tokens.iter().enumerate() {
        depth += token.nesting();
        angles += match token.text {
            "<" => 1,
            ">" => -1,
            ">>" => -2,
            _ => 0,
        };
        if depth == 0 || depth == 1 && angles == 0 && token.text == "," {
            count += usize::from(std::mem::take(&mut is_filled));
        } else if token.is_word() {
            is_filled = token.text != "self";
        }
        if depth == 0 {
            return Some((count, place + 1));
        }
    }
    None
}
