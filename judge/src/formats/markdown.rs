//! Writing Markdown that shows other people's text as it is.

use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use crate::report::markdown::ticks;

/// These would end a link's address, or its cell in a table.
const NOT_IN_ADDRESS: &AsciiSet =
    &CONTROLS.add(b' ').add(b'(').add(b')').add(b'<').add(b'>').add(b'|').add(b'\\');
const NOT_IN_FILE: &AsciiSet = &NOT_IN_ADDRESS.add(b'%').add(b'#').add(b'?').add(b':').add(b'@');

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

/// A section for an interactive problem's sample, as sites give it: each side's words by themselves.
pub fn dialogue(heading: &str, read: &str, written: &str) -> String {
    let (read, written) = (code_block(read), code_block(written));
    format!("\n\n## {heading}\n\nThe program reads:\n\n{read}\n\nIt writes:\n\n{written}")
}

/// Marks count only where they touch a word, so spaces go outside them.
pub fn emphasise(mark: &str, text: &str) -> String {
    let (start, words) = (text.len() - text.trim_start().len(), text.trim());
    match words {
        "" => text.into(),
        _ => format!("{}{mark}{words}{mark}{}", &text[..start], &text[start + words.len()..]),
    }
}

pub fn address(url: &str) -> String {
    utf8_percent_encode(url, NOT_IN_ADDRESS).to_string()
}

pub fn file_address(file: &Path) -> String {
    utf8_percent_encode(&file.to_string_lossy(), NOT_IN_FILE).to_string()
}

pub fn list_item(number: Option<usize>, markdown: &str) -> String {
    let mark = number.map_or("- ".into(), |number| format!("{number}. "));
    let indent =
        |line: &str| if line.is_empty() { String::new() } else { " ".repeat(mark.len()) + line };
    let lines: Vec<_> = markdown.lines().map(indent).collect();
    format!("{mark}{}", lines.join("\n").trim_start())
}

/// The first row is the heading. Each cell is one line of Markdown.
pub fn table(rows: &[Vec<String>]) -> String {
    let Some((heading, body)) = rows.split_first() else { return String::new() };
    let columns = rows.iter().map(Vec::len).max().unwrap_or_default();
    let line = |cells: &Vec<String>| format!("| {} |", cells.join(" | "));
    let heading = line(heading) + &" |".repeat(columns - heading.len());
    let rule = "|---".repeat(columns) + "|";
    [heading, rule].into_iter().chain(body.iter().map(line)).collect::<Vec<_>>().join("\n")
}
