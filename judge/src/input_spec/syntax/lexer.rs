//! Splits a description into tokens.

use crate::input_spec::expr::Comparison;
use crate::input_spec::mistake::{Mistake, Span, refuse};

/// Longer ones come before their own beginnings.
const SYMBOLS: [&str; 25] = [
    "..=", "..", "<=", ">=", "==", "!=", "<", ">", "=", ":", ",", "|", "+", "-", "*", "/", "%",
    "^", "(", ")", "[", "]", "{", "}", ";",
];

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    /// Its digits as one integer, and how many of them follow the point.
    Number(i128, u32),
    Quoted(String),
    Symbol(&'static str),
    /// With the comment that ends the line, if any.
    LineEnd(Option<&'a str>),
    End,
}

impl Token<'_> {
    pub fn comparison(&self) -> Option<Comparison> {
        match self {
            Self::Symbol("<") => Some(Comparison::Less),
            Self::Symbol("<=") => Some(Comparison::AtMost),
            Self::Symbol("==") => Some(Comparison::Equal),
            Self::Symbol("!=") => Some(Comparison::Unequal),
            Self::Symbol(">=") => Some(Comparison::AtLeast),
            Self::Symbol(">") => Some(Comparison::Greater),
            _ => None,
        }
    }
}

pub(super) type Spanned<'a> = (Token<'a>, Span);

/// The last token is always `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<Spanned<'_>>, Mistake> {
    let mut tokens = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let (token, length) = match first {
            '#' | '\n' => {
                let line = rest.split('\n').next().unwrap_or_default();
                let comment =
                    line.strip_prefix('#').map(str::trim).filter(|comment| !comment.is_empty());
                tokens.push((Token::LineEnd(comment), at..at));
                at += rest.len().min(line.len() + 1);
                continue;
            }
            _ if first.is_whitespace() || first == '\u{feff}' => {
                at += first.len_utf8();
                continue;
            }
            '"' | '\'' => quoted(rest, first, at)?,
            '0'..='9' => number(rest, at)?,
            _ if first.is_ascii_alphabetic() || first == '_' => {
                (Token::Name(word(rest)), word(rest).len())
            }
            _ => match SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol)) {
                Some(symbol) => (Token::Symbol(symbol), symbol.len()),
                None => return stray(first, at),
            },
        };
        tokens.push((token, at..at + length));
        at += length;
    }
    tokens.push((Token::End, text.trim_end().len()..text.trim_end().len()));
    Ok(tokens)
}

fn word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default()
}

fn stray<T>(character: char, at: usize) -> Result<T, Mistake> {
    let help = match character {
        '≤' => "write `<=`",
        '≥' => "write `>=`",
        '≠' => "write `!=`",
        '×' | '·' => "write `*`",
        '−' | '–' => "write `-`",
        '²' => "write `^2`",
        '“' | '”' | '‘' | '’' => "use straight quotes",
        '&' => "write `and`",
        _ if character.is_alphabetic() => "names use ASCII letters, digits and `_`",
        _ => "put characters of the input in quotes, and start a comment with `#`",
    };
    let message = format!("`{}` has no meaning here", character.escape_debug());
    refuse(&(at..at + character.len_utf8()), &message, help)
}

fn number(rest: &str, at: usize) -> Result<(Token<'static>, usize), Mistake> {
    let whole = word(rest);
    let fraction = rest[whole.len()..].strip_prefix('.').map_or("", word);
    let length = whole.len() + fraction.len() + usize::from(!fraction.is_empty());
    let span = at..at + length;
    let written = rest[..length].replace('_', "");
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((&written, "0"));
    let decimals = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let digits = mantissa.replace('.', "");
    let is_decimal = digits.bytes().all(|digit| digit.is_ascii_digit());
    let (true, Ok(exponent)) = (is_decimal, exponent.parse::<u8>().map(usize::from)) else {
        let message = format!("`{}` is not a number", &rest[..length]);
        return refuse(&span, &message, "write it like `200_000`, `2e5`, `0.001` or `2 * n`");
    };
    let digits = digits + &"0".repeat(exponent.saturating_sub(decimals));
    let Some(number) = digits.parse().ok().filter(|_| digits.len() <= 30) else {
        let help = "write it as a power, like `10^100`";
        return refuse(&span, "this number has more than 30 digits", help);
    };
    Ok((Token::Number(number, decimals.saturating_sub(exponent) as u32), length))
}

/// There are no escapes: TOML has its own, and either kind of quote can hold the other.
fn quoted(rest: &str, quote: char, at: usize) -> Result<(Token<'static>, usize), Mistake> {
    let inside = rest[1..].split([quote, '\n', '\r']).next().unwrap_or_default();
    let span = at..at + 1 + inside.len();
    if !rest[1 + inside.len()..].starts_with(quote) {
        let help = format!("end it with `{quote}` on the same line");
        return refuse(&span, "this quote is never closed", &help);
    }
    if inside.chars().any(|c| c.is_control() || c.is_whitespace() && c != ' ') {
        let help = "only a plain space is allowed";
        return refuse(&span, "these quotes hold an invisible character", help);
    }
    Ok((Token::Quoted(inside.into()), inside.len() + 2))
}
