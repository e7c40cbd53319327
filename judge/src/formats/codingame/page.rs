//! A contribution's page, copied from the browser as text.

use std::ops::Range;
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

pub fn is_page(text: &str) -> bool {
    text.lines().any(|line| is_heading(line, CASES))
}

/// `text` has LF line ends.
pub fn read_page(text: &str, file: &Path) -> Result<ForeignProblem> {
    if text.len() as u64 > MAX_PAGE_BYTES {
        return Err(too_large(file, MAX_PAGE_BYTES));
    }
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let last = lines.iter().rposition(|line| is_heading(line, END_OF_CASES)).ok_or_else(|| {
        Error::new(format!("the cases in {} do not end at `{END_OF_CASES}`", file.display()))
            .help("the last one may be cut short; copy the page down to that heading")
    })?;
    let opens_cases =
        |&at: &usize| is_heading(lines[at], CASES) && case_start(&lines[at + 1..last]).is_some();
    let first = (0..last).find(opens_cases).ok_or_else(|| {
        Error::new(format!("no case follows `{CASES}` in {}", file.display()))
            .help("a case is a line `NAME Test` or `NAME Validator`, then `Input`, then `Output`")
    })?;

    let [goal, input, output, constraints, _, tags, difficulty] =
        sections(&lines[..first], BEFORE_CASES);
    let [language, solution, stub] = sections(&lines[last..], AFTER_CASES);
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let above_goal = lines.iter().position(|line| is_heading(line, "Goal")).unwrap_or(0);
    let title = lines[..above_goal].iter().map(|line| line.trim()).find(|line| !line.is_empty());
    let contribution = Contribution {
        title: title.unwrap_or(&name),
        sections: [&goal, &input, &output, &constraints],
        difficulty: &difficulty,
        tags: tags.split([',', '\n']).collect(),
        cases: cases(&lines, first + 1..last, file)?,
        language: &language,
        solution: without_line_numbers(&solution),
        stub: without_line_numbers(&stub),
        ..Contribution::default()
    };
    Ok(contribution.into_foreign())
}

fn is_heading(line: &str, heading: &str) -> bool {
    line.trim().eq_ignore_ascii_case(heading)
}

/// The text under each heading. They come in this order, and any may be missing.
fn sections<const N: usize>(lines: &[&str], headings: [&str; N]) -> [String; N] {
    let mut sections = headings.map(|_| String::new());
    let mut open = None;
    for line in lines {
        let next = open.map_or(0, |section| section + 1);
        if let Some(section) = (next..N).find(|&section| is_heading(line, headings[section])) {
            open = Some(section);
        } else if let Some(section) = open {
            sections[section] += line;
        }
    }
    sections
}

/// The cases in this part of the page's `lines`.
fn cases<'a>(lines: &[&'a str], part: Range<usize>, file: &Path) -> Result<Vec<Case<'a>>> {
    let filled = part.clone().filter(|&at| !lines[at].trim().is_empty());
    let mut starts =
        filled.filter_map(|at| Some((at, case_start(&lines[at..part.end])?))).peekable();
    let mut cases = Vec::new();
    while let Some((at, (name, kind, heading))) = starts.next() {
        let end = starts.peek().map_or(part.end, |&(next, _)| next);
        let body = lines.get(at + heading..end).unwrap_or_default();
        let sides: Vec<_> = body.split(|line| line.trim() == "Output").collect();
        let [input, output] = sides[..] else {
            let how_many = if sides.len() < 2 { "no" } else { "more than one" };
            let error = Error::new(format!("this case has {how_many} line `Output`"))
                .help("its input cannot be told from its output; import the JSON instead");
            let start = lines[..at].concat().len();
            return Err(error.at(file, &lines.concat(), start..start + lines[at].len() - 1));
        };
        let output = output.concat().trim_end().into();
        cases.push(Case { name, kind, input: input.concat(), output });
    }
    Ok(cases)
}

/// If a case starts here: its name, its kind, and how many lines there are up to its input.
fn case_start<'a>(lines: &[&'a str]) -> Option<(&'a str, CaseKind, usize)> {
    let trimmed = lines.iter().map(|line| line.trim());
    let mut filled = trimmed.enumerate().filter(|(_, line)| !line.is_empty());
    let (_, heading) = filled.next()?;
    let kinds = [("Test", CaseKind::Test), ("Validator", CaseKind::Hidden)];
    let (name, kind) =
        kinds.iter().find_map(|&(end, kind)| Some((heading.strip_suffix(end)?, kind)))?;
    let (at, _) = filled.next().filter(|&(_, line)| line == "Input")?;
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
