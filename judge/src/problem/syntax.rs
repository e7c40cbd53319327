//! A problem file as TOML: its size, its syntax errors, and which of its lines are secret.

use std::path::Path;

use toml::Spanned;
use toml::de::DeTable;
use toml_parser::lexer::TokenKind::{LeftCurlyBracket, LeftSquareBracket, Newline};

use crate::model::{Error, Result};
use crate::text::nearest;

pub const MAX_CASES: usize = 100_000;
/// The parser takes tens of bytes for each token, and hundreds for each table.
const MAX_TOKENS: usize = 80 * MAX_CASES;
const MAX_BRACKETS: usize = 5 * MAX_CASES;
const PUBLIC_TABLES: [&str; 5] = ["test", "limits", "compare", "input", "interactive"];

pub(super) fn parse<'a>(file: &Path, text: &'a str) -> Result<Spanned<DeTable<'a>>> {
    let mut brackets = 0;
    // A short file cannot pass either limit.
    let tokens = toml_parser::Source::new(if text.len() > MAX_BRACKETS { text } else { "" }).lex();
    for (count, token) in tokens.enumerate() {
        brackets += usize::from(matches!(token.kind(), LeftSquareBracket | LeftCurlyBracket));
        if brackets > MAX_BRACKETS || count > MAX_TOKENS {
            let message =
                format!("the file has too many entries; a problem holds at most {MAX_CASES} cases");
            let span = token.span().start()..token.span().end();
            let error = Error::new(message).help("put several instances in one case");
            return Err(error.at(file, text, span));
        }
    }
    DeTable::parse(text).map_err(|cause| syntax_error(&cause, file, text))
}

fn syntax_error(cause: &toml::de::Error, file: &Path, text: &str) -> Error {
    let message = cause.message().trim();
    let span = cause.span().unwrap_or(0..0);
    let (before, after) = text.split_at(text.floor_char_boundary(span.start));
    let line =
        [before.rsplit('\n').next(), after.lines().next()].map(Option::unwrap_or_default).concat();
    let help = match message {
        _ if line.starts_with("```") => "remove this Markdown fence",
        _ if line.contains(['“', '”', '‘', '’']) => {
            "type straight quotes in place of the curly ones"
        }
        _ if line.contains('\u{a0}') => "type a plain space in place of the no-break space, U+00A0",
        _ if message.contains("escape") => {
            "a backslash starts an escape; use '''…''' to keep it as it is"
        }
        _ if message.contains("duplicate") => {
            "give each key once, and start each case with [[test]] or [[validator]]"
        }
        _ => "text goes in quotes, and text of several lines between \"\"\" and \"\"\"",
    };
    Error::new(message).help(help).at(file, text, span)
}

/// Hides the line that `error` points at, if it may hold a validator's name or data. The file may be broken
/// anywhere, so this goes by the nearest heading above, both with and without looking into strings.
pub(super) fn conceal(mut error: Error) -> Error {
    let Some(place) = &mut error.place else { return error };
    let text = &place.text
        [..place.start() + place.text[place.start()..].lines().next().map_or(0, str::len)];
    let line_ends = toml_parser::Source::new(text).lex().filter(|it| it.kind() == Newline);
    let starts = [0].into_iter().chain(line_ends.map(|it| it.span().end()));
    let outside_strings = starts.map(|at| text[at..].lines().next().unwrap_or_default());
    place.hidden = ends_in_validator(text.lines()) || ends_in_validator(outside_strings);
    error
}

fn ends_in_validator<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let (mut in_validator, mut is_public) = (false, false);
    for line in lines.map(str::trim) {
        let name = line.split([']', '.', '=', '#']).next().unwrap_or_default();
        let name = name.trim_matches(['[', ' ', '"', '\'']);
        let is_inline = line
            .split_once('=')
            .is_some_and(|(key, value)| key.contains('.') || value.trim().starts_with(['[', '{']));
        let heading = match line.starts_with('[') {
            true if PUBLIC_TABLES.contains(&name) => Some(false),
            // A misspelt heading counts too.
            true => (name.len() > 5 && !nearest(name, ["validator"]).is_empty()).then_some(true),
            false => None,
        };
        in_validator = heading.unwrap_or(in_validator || name == "validator" && is_inline);
        is_public = heading.is_some() || name == "compare";
    }
    in_validator && !is_public
}
