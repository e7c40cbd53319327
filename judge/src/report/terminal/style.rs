//! The few styles that every report uses, and fitting text into columns.

use std::fmt::Display;
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::model::{Verdict, show_bytes, show_time};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// The size of the terminal, in characters.
#[derive(Debug, Clone, Copy)]
pub struct Screen {
    pub width: usize,
    pub height: usize,
}

impl Default for Screen {
    /// For a pipe or a file.
    fn default() -> Self {
        Self { width: 120, height: 60 }
    }
}

/// Other people's text must have been through `text::printable` first.
pub fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GREEN,
        Verdict::Skipped => DIM,
        Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => YELLOW,
        Verdict::JudgeError => AnsiColor::Magenta.on_default(),
        Verdict::WrongAnswer | Verdict::RuntimeError | Verdict::CompileError => RED,
    }
}

/// The verdict's code, in its colour, four columns wide.
pub fn badge(verdict: Verdict) -> String {
    paint(verdict_style(verdict).bold(), format_args!("{verdict:<4}"))
}

pub fn duration(ms: f64) -> Duration {
    Duration::try_from_secs_f64(ms / 1e3).unwrap_or_default()
}

pub fn milliseconds(ms: f64) -> String {
    show_time(duration(ms))
}

pub fn kibibytes(kib: u64) -> String {
    show_bytes(kib.saturating_mul(1024))
}

pub fn widest(texts: impl IntoIterator<Item = impl AsRef<str>>) -> usize {
    texts.into_iter().map(|text| text.as_ref().width()).max().unwrap_or(0)
}

/// Cuts plain text to `columns`, marking the cut.
pub fn clip(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.into();
    }
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used < columns
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// As `clip`, but it keeps the last third.
pub fn clip_middle(text: &str, columns: usize) -> String {
    if text.trim_end_matches('\n').width() <= columns {
        return text.into();
    }
    let end = &text[text.ceil_char_boundary(text.len().saturating_sub(columns / 3))..];
    clip(text, columns - columns / 3) + end
}

/// Makes plain text exactly `columns` wide.
pub fn pad(text: &str, columns: usize) -> String {
    let text = clip(text, columns);
    let spaces = " ".repeat(columns.saturating_sub(text.width()));
    text + &spaces
}

/// Breaks text, which may be painted, between words.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for word in text.split(' ') {
        let length = anstream::adapter::strip_str(word).map(str::width).sum::<usize>();
        if used > 0 && used + 1 + length > columns {
            lines.push(std::mem::take(&mut line));
            used = 0;
        } else if used > 0 || word.is_empty() {
            line.push(' ');
            used += 1;
        }
        line.push_str(word);
        used += length;
    }
    lines.push(line);
    lines
}

/// `hint: …`, wrapped. The text is made printable here.
pub fn labelled(label: &str, style: Style, text: &str, columns: usize) -> Vec<String> {
    let lines =
        wrap(&crate::text::printable(text), columns.saturating_sub(label.len() + 1).max(20));
    let lead = |index| if index == 0 { paint(style, label) } else { " ".repeat(label.len()) };
    lines.iter().enumerate().map(|(index, line)| format!("{} {line}", lead(index))).collect()
}

pub fn hints(texts: impl IntoIterator<Item = impl AsRef<str>>, columns: usize) -> Vec<String> {
    texts.into_iter().flat_map(|text| labelled("hint:", CYAN, text.as_ref(), columns)).collect()
}

pub fn notes(texts: impl IntoIterator<Item = impl AsRef<str>>, columns: usize) -> Vec<String> {
    texts.into_iter().flat_map(|text| labelled("note:", YELLOW, text.as_ref(), columns)).collect()
}

/// A title over indented lines; nothing if there are no lines.
pub fn section(title: String, body: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines = headed(title, body.into_iter().map(|line| format!("  {line}")));
    if lines.len() == 1 { Vec::new() } else { lines }
}

/// With a blank line between those that have any lines.
pub fn spaced(mut sections: Vec<Vec<String>>) -> Vec<String> {
    sections.retain(|lines| !lines.is_empty());
    sections.join(&String::new())
}

/// `first`, and then the rest.
pub fn headed(first: String, rest: impl IntoIterator<Item = String>) -> Vec<String> {
    [first].into_iter().chain(rest).collect()
}

/// The lines as text, with a newline after each.
pub fn join_lines(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| line + "\n").collect()
}
