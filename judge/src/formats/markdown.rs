//! Writing Markdown that shows other people's text as it is.

use crate::report::markdown::ticks;

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if "\\`*_[]<#|~&$".contains(character) {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

pub fn code(text: &str) -> String {
    match ticks(text, 1) {
        _ if text.trim().is_empty() => text.into(),
        ticks if ticks.len() == 1 => format!("`{text}`"),
        ticks => format!("{ticks} {text} {ticks}"),
    }
}

pub fn code_block(text: &str) -> String {
    let fence = ticks(text, 3);
    format!("{fence}\n{}\n{fence}", text.trim_matches('\n'))
}

/// Marks count only where they touch a word, so spaces go outside them.
pub fn emphasise(mark: &str, text: &str) -> String {
    let (start, words) = (text.len() - text.trim_start().len(), text.trim());
    match words {
        "" => text.into(),
        _ => format!("{}{mark}{words}{mark}{}", &text[..start], &text[start + words.len()..]),
    }
}
