//! Slips in how a program starts and ends, which no error message explains.

use super::scan::{Source, Token};

const FUNCTION_WORDS: [&str; 3] = ["def", "function", "sub"];
const PRINTS: [&str; 8] = ["print", "printf", "write", "log", "puts", "echo", "say", "stdout"];
/// In these, a function's name alone on a line calls nothing.
const CALLS_NEED_BRACKETS: [&str; 4] = ["py", "py2", "js", "ts"];
/// .NET's and conio.h's ways to wait for a key.
const KEY_READS: [&str; 3] = ["ReadKey", "getch", "_getch"];

type Line<'a> = &'a [Token<'a>];

impl Source<'_> {
    pub fn has_void_main(&self) -> bool {
        let is_void_main = |tokens: &[Token]| starts_with(tokens, &["void", "main", "("]);
        self.language.has_headers() && self.tokens.windows(3).any(is_void_main)
    }

    /// Whether it compares Python's `__name__` with another text than `__main__`.
    pub fn has_misspelt_guard(&self) -> bool {
        self.tokens.windows(3).any(|tokens| {
            starts_with(tokens, &["__name__", "=="])
                && tokens[2].string().is_some_and(|name| name != "__main__")
        })
    }

    /// A top-level function that prints or is named `main`, and that nothing but itself calls.
    pub fn uncalled_function(&self) -> Option<&str> {
        // Such a language starts `main` by itself.
        if !self.language.main_marker.is_empty() {
            return None;
        }
        let lines: Vec<_> = self.lines().collect();
        let blocks: Vec<_> = lines.chunk_by(|_, next| !next[0].at_margin).collect();
        // A `main` usually comes after its helpers.
        blocks.iter().enumerate().rev().find_map(|(place, block)| {
            let name = defined_name(block[0])?;
            let matters = name == "main" || block.iter().copied().any(prints);
            let mut elsewhere =
                blocks[..place].iter().chain(&blocks[place + 1..]).copied().flatten();
            (matters && !elsewhere.any(|line| self.may_call(line, name))).then_some(name)
        })
    }

    /// Whether it waits for a key, or tells its user to press one.
    pub fn asks_for_key(&self) -> bool {
        let asks = |text: &str| {
            let text = text.replace("\\n", " ").to_lowercase();
            let request = text.trim_start_matches(|first: char| !first.is_alphabetic());
            ["press ", "hit "].iter().any(|verb| request.starts_with(verb))
                && ["enter", "return", "key"].iter().any(|key| request.contains(key))
        };
        self.tokens
            .iter()
            .any(|token| KEY_READS.contains(&token.text) || token.string().is_some_and(asks))
    }

    /// Whether it reads a line after its last output, and drops that line.
    pub fn reads_after_output(&self) -> bool {
        let lines: Vec<_> = self.lines().collect();
        let Some(last_output) = lines.iter().copied().rposition(prints) else { return false };
        let drops_line =
            |line: &Line| ["input", "raw_input"].iter().any(|read| starts_with(line, &[read, "("]));
        lines[last_output..].iter().any(drops_line)
    }

    fn may_call(&self, line: Line, name: &str) -> bool {
        let needs_brackets = |extension: &String| CALLS_NEED_BRACKETS.contains(&&**extension);
        let is_idle = line.iter().all(|token| token.text == name || token.text == ";")
            && self.language.extensions.iter().any(needs_brackets);
        !is_idle && line.iter().any(|token| token.text == name)
    }
}

fn defined_name<'a>(line: &[Token<'a>]) -> Option<&'a str> {
    match line {
        [keyword, name, ..] if FUNCTION_WORDS.contains(&keyword.text) => Some(name),
        // As in a shell.
        [name, rest @ ..] if starts_with(rest, &["(", ")", "{"]) => Some(name),
        _ => None,
    }
    .filter(|name| name.is_word())
    .map(|name| name.text)
}

fn prints(line: Line) -> bool {
    line.iter().any(|token| PRINTS.contains(&token.text))
}

fn starts_with(tokens: &[Token], words: &[&str]) -> bool {
    tokens.iter().map(|token| token.text).take(words.len()).eq(words.iter().copied())
}
