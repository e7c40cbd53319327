//! What a source declares for other files to use, and whether it has a `main`.

use std::collections::HashSet;

use super::scan::{Source, Token};

const TYPE_WORDS: [&str; 7] = ["class", "interface", "enum", "record", "struct", "object", "type"];
const VALUE_WORDS: [&str; 3] = ["const", "val", "var"];

impl Source<'_> {
    /// The names of its types, its top-level functions and values, and its extension methods.
    pub fn declared(&self) -> HashSet<String> {
        let types = self.tokens.windows(2).filter_map(declared_type);
        let values = self.lines().filter_map(declared_value);
        let functions = self.lines().filter_map(declared_function);
        types.chain(values).chain(functions).map(String::from).collect()
    }

    /// Whether it has what marks a main file in its language. Most scripting languages have no such mark.
    pub fn has_main(&self) -> bool {
        let marker = Source::scan(&self.language.main_marker, self.language).tokens;
        let is_marker =
            |tokens: &[Token]| tokens.iter().zip(&marker).all(|(a, b)| a.text == b.text);
        let has_marker = !marker.is_empty() && self.tokens.windows(marker.len()).any(is_marker);
        has_marker || self.language.id == "csharp" && self.starts_with_statement()
    }

    /// C# needs no `Main` if a statement comes before the first declaration.
    fn starts_with_statement(&self) -> bool {
        let has =
            |piece: &[Token], words: &[&str]| piece.iter().any(|token| words.contains(&token.text));
        let mut pieces = self.tokens.split_inclusive(|token| [";", "{"].contains(&token.text));
        let Some(first) = pieces.find(|piece| !has(piece, &["using", "extern"])) else {
            return false;
        };
        let declares = has(
            first,
            &["class", "interface", "enum", "record", "struct", "namespace", "delegate"],
        );
        has(first, &[";", "{"]) && !declares
    }
}

fn declared_type<'a>(pair: &[Token<'a>]) -> Option<&'a str> {
    let [keyword, name] = pair else { return None };
    let is_type = TYPE_WORDS.contains(&keyword.text) && !TYPE_WORDS.contains(&name.text);
    (is_type && name.is_word()).then_some(name.text)
}

fn declared_value<'a>(line: &[Token<'a>]) -> Option<&'a str> {
    let keywords = line.iter().take_while(|token| VALUE_WORDS.contains(&token.text)).count();
    let name = line.get(keywords).filter(|name| name.is_word())?;
    (keywords > 0 && line[0].at_margin).then_some(name.text)
}

/// The name before the line's first `(`, if that starts a definition at the margin or an extension method.
fn declared_function<'a>(line: &[Token<'a>]) -> Option<&'a str> {
    let has = |tokens: &[Token], text| tokens.iter().any(|token| token.text == text);
    let (head, rest) = line.split_at(line.iter().position(|token| token.text == "(")?);
    let is_prototype = has(rest, ";") && !has(rest, "{");
    let is_definition = line[0].at_margin && !is_prototype && !has(head, "=");
    let is_extension = matches!(rest, [_, this, kind, ..] if this.text == "this" && kind.is_word());
    let before_generics = match head.last()?.text {
        ">" => head.iter().rposition(|token| token.text == "<")?,
        "]" => head.iter().position(|token| token.text == "[")?,
        _ => head.len(),
    };
    let name = head[..before_generics].last().filter(|name| name.is_word())?;
    (is_definition || is_extension).then_some(name.text)
}
