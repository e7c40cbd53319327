//! The statement's markup: `[[variable]]`, `{{constant}}`, `<<bold>>`, and backticks for monospace.

use crate::formats::markdown::{code, code_block, emphasise, escape};
use crate::text::tidy;

/// What opens a span, and what closes it.
type Mark = (&'static str, &'static str);

const MARKS: [Mark; 5] = [("```", "```"), ("`", "`"), ("<<", ">>"), ("[[", "]]"), ("{{", "}}")];
/// A mark that is not closed within this many bytes is only text.
const LONGEST_SPAN: usize = 8 << 10;
/// Many times what the site allows. A longer text is shown as it is.
const LONGEST_TEXT: usize = 64 << 10;

pub fn to_markdown(text: &str) -> String {
    if text.len() > LONGEST_TEXT {
        return code_block(text);
    }
    let (mut markdown, mut in_block) = (String::new(), false);
    let converted = convert(&tidy(text), &MARKS, false);
    let mut lines = converted.trim().lines().peekable();
    while let Some(line) = lines.next() {
        let is_fence = line.starts_with("```") && line.bytes().all(|byte| byte == b'`');
        if in_block || is_fence {
            in_block ^= is_fence;
            markdown.extend([line, "\n"]);
        } else if !line.trim().is_empty() {
            // The site keeps every line break, and has no underlined headings.
            let is_rule = line.trim().chars().all(|character| "-=".contains(character));
            let escape = if is_rule || line.trim_start().starts_with('>') { "\\" } else { "" };
            let goes_on = lines.peek().is_some_and(|next| !next.trim().is_empty());
            markdown.extend([escape, line.trim(), if goes_on { "  \n" } else { "\n\n" }]);
        }
    }
    markdown.trim_end().into()
}

/// Inside a span only the other `marks` count, which bounds the nesting. In code they are dropped.
fn convert(text: &str, marks: &[Mark], in_code: bool) -> String {
    let (mut converted, mut rest) = (String::new(), text);
    while let Some(character) = rest.chars().next() {
        let Some((mark, inner, after)) = marks.iter().find_map(|&mark| span(rest, mark)) else {
            let letter;
            (letter, rest) = rest.split_at(character.len_utf8());
            converted += &if in_code { letter.into() } else { escape(letter) };
            continue;
        };
        let others: Vec<_> = marks.iter().copied().filter(|&other| other != mark).collect();
        let inner = convert(inner, &others, in_code || mark.0 != "<<");
        converted += &match mark.0 {
            _ if in_code => inner,
            "<<" => {
                inner.split('\n').map(|line| emphasise("**", line)).collect::<Vec<_>>().join("\n")
            }
            _ if inner.contains('\n') => format!("\n\n{}\n\n", code_block(&inner)),
            "[[" => emphasise("*", &escape(&inner)),
            _ => code(&inner),
        };
        // Markdown misreads marks that touch each other, or that lie between a sign and a letter.
        let ends_in_sign =
            converted.trim_end_matches('*').ends_with(|c: char| !c.is_alphanumeric());
        let is_glued = match converted.chars().next_back() {
            Some('`') => after.starts_with(['`', '{']),
            Some('*') => ends_in_sign && after.starts_with(char::is_alphanumeric),
            _ => false,
        };
        converted.extend((is_glued && !in_code).then_some(' '));
        rest = after;
    }
    converted
}

/// If `text` starts with this mark: the mark, what it encloses, and what follows.
fn span(text: &str, mark @ (open, close): Mark) -> Option<(Mark, &str, &str)> {
    let rest = text.strip_prefix(open)?;
    let mut end = rest[..rest.floor_char_boundary(LONGEST_SPAN)].find(close)?;
    // In `[[a[i]]]`, the first bracket that closes is the variable's own.
    if open != close && rest[..end].contains(&open[..1]) && rest[end + 1..].starts_with(close) {
        end += 1;
    }
    Some((mark, &rest[..end], &rest[end + close.len()..]))
}
