//! A contribution's page, copied from the browser as text.

use std::path::Path;

use super::contribution::{Case, Contribution};
use crate::formats::foreign::ForeignProblem;
use crate::model::{CaseKind, Error, MIB, Result};
use crate::text::too_large;

const MAX_PAGE_BYTES: u64 = 4 * MIB;
const CASES: &str = "Test cases";
const END_OF_CASES: &str = "Solution language";
const BEFORE_CASES: [&str; 7] =
    ["Goal", "Input", "Output", "Constraints", "Example", "Tags", "Difficulty"];
const AFTER_CASES: [&str; 3] = [END_OF_CASES, "Solution", "Stub generator input"];

#[derive(Clone, Copy)]
struct Line<'a> {
    /// Without the spaces around it.
    text: &'a str,
    start: usize,
    /// Where the next line starts.
    end: usize,
}

struct Page<'a> {
    text: &'a str,
    file: &'a Path,
}

pub fn is_page(text: &str) -> bool {
    text.lines().any(|line| line.trim().eq_ignore_ascii_case(CASES))
}

/// `text` has LF line ends.
pub fn read_page(text: &str, file: &Path) -> Result<ForeignProblem> {
    if text.len() as u64 > MAX_PAGE_BYTES {
        return Err(too_large(file, MAX_PAGE_BYTES));
    }
    let (page, lines) = (Page { text, file }, lines(text));
    let last = lines.iter().rposition(|line| line.is(END_OF_CASES)).ok_or_else(|| {
        Error::new(format!("the cases in {} do not end at `{END_OF_CASES}`", file.display()))
            .help("the last one may be cut short; copy the page down to that heading")
    })?;
    let first =
        (0..last).find(|&at| lines[at].is(CASES) && case_start(&lines[at + 1..last]).is_some());
    let first = first.ok_or_else(|| {
        Error::new(format!("no case follows `{CASES}` in {}", file.display()))
            .help("a case is a line `NAME Test` or `NAME Validator`, then `Input`, then `Output`")
    })?;

    let [goal, input, output, constraints, _, tags, difficulty] =
        page.sections(&lines[..first], BEFORE_CASES);
    let [language, solution, stub] = page.sections(&lines[last..], AFTER_CASES);
    let (solution, stub) = (without_line_numbers(solution), without_line_numbers(stub));
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let above_goal =
        lines.iter().position(|line| line.is("Goal")).map_or(&[][..], |at| &lines[..at]);
    let title = above_goal.iter().find(|line| !line.text.is_empty());
    let contribution = Contribution {
        title: title.map_or(&name, |line| line.text),
        sections: [goal, input, output, constraints],
        difficulty,
        tags: tags.split([',', '\n']).collect(),
        cases: page.cases(&lines[first + 1..last])?,
        language,
        solution,
        stub,
        ..Contribution::default()
    };
    Ok(contribution.into_foreign())
}

impl<'a> Page<'a> {
    /// The text under each heading. They come in this order, and any may be missing.
    fn sections<const N: usize>(&self, lines: &[Line], headings: [&str; N]) -> [&'a str; N] {
        let (mut sections, mut open) = ([""; N], None);
        for (at, line) in lines.iter().enumerate() {
            let next = open.map_or(0, |(section, _)| section + 1);
            match (next..N).find(|&section| line.is(headings[section])) {
                Some(section) => open = Some((section, at + 1)),
                None => open.into_iter().for_each(|(section, first)| {
                    sections[section] = self.span(&lines[first..=at]);
                }),
            }
        }
        sections
    }

    fn cases(&self, lines: &[Line<'a>]) -> Result<Vec<Case<'a>>> {
        let starts = (0..lines.len()).filter(|&at| !lines[at].text.is_empty());
        let starts: Vec<_> =
            starts.filter_map(|at| Some((at, case_start(&lines[at..])?))).collect();
        let ends = starts.iter().skip(1).map(|&(at, _)| at).chain([lines.len()]);
        let case = |(&(at, (name, kind, heading)), end): (&(usize, (_, _, usize)), usize)| {
            let body = lines.get(at + heading..end).unwrap_or_default();
            let parts: Vec<_> = body.split(|line| line.text == "Output").collect();
            let [input, output] = parts[..] else {
                let how_many = if parts.len() < 2 { "no" } else { "more than one" };
                let error = Error::new(format!("this case has {how_many} line `Output`"))
                    .help("its input cannot be told from its output; import the JSON instead");
                return Err(error.at(self.file, self.text, lines[at].start..lines[at].end - 1));
            };
            Ok(Case { name, kind, input: self.span(input), output: self.span(output).trim_end() })
        };
        starts.iter().zip(ends).map(case).collect()
    }

    fn span(&self, lines: &[Line]) -> &'a str {
        let ends = lines.first().zip(lines.last());
        ends.map_or("", |(first, last)| &self.text[first.start..last.end])
    }
}

impl Line<'_> {
    fn is(&self, heading: &str) -> bool {
        self.text.eq_ignore_ascii_case(heading)
    }
}

fn lines(text: &str) -> Vec<Line<'_>> {
    let mut end = 0;
    let line = |line| {
        let start = end;
        end += str::len(line);
        Line { text: str::trim(line), start, end }
    };
    text.split_inclusive('\n').map(line).collect()
}

/// If a case starts here: its name, its kind, and how many lines there are up to its input.
fn case_start<'a>(lines: &[Line<'a>]) -> Option<(&'a str, CaseKind, usize)> {
    let mut filled = lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty());
    let heading = filled.next()?.1.text;
    let kinds = [("Test", CaseKind::Test), ("Validator", CaseKind::Hidden)];
    let (name, kind) =
        kinds.iter().find_map(|&(end, kind)| Some((heading.strip_suffix(end)?, kind)))?;
    let (at, _) = filled.next().filter(|(_, line)| line.text == "Input")?;
    Some((name, kind, at + 1))
}

/// An editor's margin is copied too, as the lines `1`, `2`, … above its text.
fn without_line_numbers(code: &str) -> &str {
    let mut rest = code.trim_start_matches('\n');
    for number in 1.. {
        let Some(after) = rest.strip_prefix(&format!("{number}\n")) else { break };
        rest = after;
    }
    rest
}
