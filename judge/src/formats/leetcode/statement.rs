//! The parts of a statement: its story, its examples and its constraints.

use super::html::{self, BULLET};
use super::pattern::Pattern;
use crate::model::Result;

const MOST_EXAMPLES: usize = 100;

static INPUT: Pattern = Pattern::new(r"(?m)^[ \t]*(?:Example ?\d*:? *)?Input\b[ \t]*:?");
static OUTPUT: Pattern = Pattern::new(r"(?m)^[ \t]*Output\b[ \t]*:?|\bOutput:");
static CONSTRAINTS: Pattern = Pattern::new(r"(?m)^[ \t]*Constraints?[ \t]*:?[ \t]*$");
static NOTES: Pattern = Pattern::new(r"(?m)^[ \t]*Notes?[ \t]*:?[ \t]*$");
static SENTENCE_END: Pattern = Pattern::new(r"\. +|\n");

pub struct Statement {
    pub markdown: String,
    pub text: String,
    /// The sentences before the first example.
    pub story: Vec<String>,
    pub examples: Vec<Example>,
    pub constraints: Vec<String>,
}

pub struct Example {
    pub input: String,
    /// With the explanation, as nothing marks where that starts.
    pub output: String,
}

impl Statement {
    pub fn read(html: &str) -> Result<Self> {
        let html::Rendered { markdown, text } = html::render(html)?;
        let story = sentences(CONSTRAINTS.before(INPUT.before(&text)));
        let examples = INPUT.split(&text).skip(1).filter_map(example).take(MOST_EXAMPLES).collect();
        Ok(Self { markdown, story, examples, constraints: constraints(&text), text })
    }

    pub fn story_has(&self, pattern: &Pattern) -> bool {
        self.story.iter().any(|sentence| pattern.is_match(sentence))
    }
}

pub fn sentences(text: &str) -> Vec<String> {
    SENTENCE_END.split(text).map(tidy_line).filter(|sentence| !sentence.is_empty()).collect()
}

fn example(text: &str) -> Option<Example> {
    let label = OUTPUT.find(text)?;
    let output = CONSTRAINTS.before(&text[label.end()..]);
    Some(Example { input: text[..label.start()].trim().into(), output: output.trim().into() })
}

/// The items of the list under the heading, which older questions call a note.
fn constraints(text: &str) -> Vec<String> {
    let heading = CONSTRAINTS.find(text).or_else(|| NOTES.find_iter(text).last());
    let lines = heading.map_or("", |heading| &text[heading.end()..]).lines();
    let is_after_list = |line: &str| {
        ["Follow", "Note", "Example"].iter().any(|start| line.trim_start().starts_with(start))
    };
    let items = lines.take_while(|line| !is_after_list(line)).map(tidy_line);
    items.filter(|item| !item.is_empty()).collect()
}

fn tidy_line(line: &str) -> String {
    let line = line.trim().trim_start_matches(BULLET.trim()).replace('≤', "<=").replace('≥', ">=");
    let words = line.split(|next: char| next.is_whitespace() || next.is_control());
    let line = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    line.trim_end_matches(['.', ' ']).into()
}
