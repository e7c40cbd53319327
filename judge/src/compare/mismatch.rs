//! Finds and describes the place where two outputs part.

use std::io::{self, Read};

use super::cursor::{Cursor, HISTORY, is_space};
use super::modes::{agree, skip_equal};
use super::values;
use crate::model::{Comparison, Diff, Difference, Excerpt, Mismatch, NearMiss, Quote, ValueRules};
use crate::text::{lossy, read_at_most, visible};

const LOOK_AHEAD: usize = 4 << 10;
const LINES_BEFORE: usize = 2;
const LINES_FROM: usize = 4;
/// A long line is cut to this many bytes, of which `LEAD` come before the difference.
const LINE_WIDTH: usize = 64;
const LEAD: usize = 24;
const TAIL: usize = 24;
/// The most characters of each side in the message.
const QUOTE_WIDTH: usize = 40;

/// The first difference, if there is one. It may leave the rest of either stream unread.
pub fn compare(
    mode: &Comparison,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> io::Result<Option<(Mismatch, Diff)>> {
    match mode {
        Comparison::Values(rules) => compare_values(*rules, expected, actual),
        _ => compare_text(mode, expected, actual),
    }
}

/// Unlike text, values are read whole.
fn compare_values(
    rules: ValueRules,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> io::Result<Option<(Mismatch, Diff)>> {
    let texts = [read_at_most(expected, u64::MAX)?, read_at_most(actual, u64::MAX)?];
    let as_lines = |[expected, actual]: [&[u8]; 2]| {
        compare_text(&Comparison::Lines, &mut &*expected, &mut &*actual)
    };
    let [expected, actual] = [&texts[0], &texts[1]].map(|text| values::read(text, rules));
    let Some((expected, actual)) = expected.zip(actual).filter(|(a, b)| a.len() == b.len()) else {
        return as_lines([&texts[0], &texts[1]]);
    };
    let mut pairs = expected.iter().zip(&actual);
    let Some(difference) = pairs.find_map(|(a, b)| values::difference(a, b, rules)) else {
        return Ok(None);
    };
    let [expected, actual] = [expected, actual]
        .map(|values| values.iter().map(|value| format!("{value}\n")).collect::<String>());
    let found = as_lines([expected.as_bytes(), actual.as_bytes()])?;
    Ok(found.map(|(Mismatch { line, .. }, diff)| {
        (Mismatch { line, difference, near_miss: None }, diff)
    }))
}

fn compare_text(
    mode: &Comparison,
    expected: &mut dyn Read,
    actual: &mut dyn Read,
) -> io::Result<Option<(Mismatch, Diff)>> {
    let (expected, actual) = (&mut Cursor::new(expected), &mut Cursor::new(actual));
    if agree(mode, expected, actual)? {
        return Ok(None);
    }
    let mut diff =
        Diff { expected: excerpt(expected)?, actual: excerpt(actual)?, alike: Vec::new() };
    for (index, (wanted, given)) in diff.expected.lines.iter().zip(&diff.actual.lines).enumerate() {
        let (wanted, given) = (&mut wanted.as_bytes(), &mut given.as_bytes());
        diff.alike
            .push(index > 0 && agree(mode, &mut Cursor::new(wanted), &mut Cursor::new(given))?);
    }
    let (wanted, given) =
        (quote(mode, expected, &diff.expected)?, quote(mode, actual, &diff.actual)?);
    let difference = match (wanted, given) {
        (Some(expected), None) if actual.behind().is_empty() => Difference::NoOutput { expected },
        (Some(expected), None) => Difference::EndsEarly { expected },
        (None, Some(got)) => Difference::Extra { got },
        (Some(expected), Some(got)) if expected != got => Difference::Unequal { expected, got },
        _ if actual.peek()?.is_none() => Difference::NoFinalNewline,
        _ if expected.peek()?.is_none() => Difference::GoesOn,
        _ => Difference::Unseen,
    };
    let near_miss = near_miss(mode, expected, actual)?;
    Ok(Some((Mismatch { line: diff.actual.line, difference, near_miss }, diff)))
}

fn excerpt(cursor: &mut Cursor) -> io::Result<Excerpt> {
    let (line, behind) = (cursor.line(), cursor.behind().to_vec());
    let ahead = cursor.ahead(LOOK_AHEAD + 1)?;
    let cut_short = ahead.len() > LOOK_AHEAD;
    let text = [&behind, &ahead[..ahead.len().min(LOOK_AHEAD)]].concat();

    let start = memchr::memrchr(b'\n', &behind).map_or(0, |end| end + 1);
    let mut earlier: Vec<_> = lines_of(&text[..start]).collect();
    if behind.len() == HISTORY && !earlier.is_empty() {
        earlier.remove(0); // It may have lost its start.
    }
    let before =
        earlier[earlier.len().saturating_sub(LINES_BEFORE)..].iter().map(|line| cut(line, 0));

    let column = behind.len() - start;
    let is_whole = !cut_short || text[start..].contains(&b'\n');
    let mut later = lines_of(&text[start..]);
    let lines = later.by_ref().take(LINES_FROM).enumerate().map(|(index, line)| match index {
        0 if column > 2 * LEAD => cut(line, column - LEAD),
        // A prompt may come before the answer, so the end of the line matters too.
        0 if is_whole && line.len() > LINE_WIDTH => both_ends(line),
        _ => cut(line, 0),
    });
    let lines = lines.collect();
    Ok(Excerpt {
        line,
        before: before.collect(),
        lines,
        truncated: cut_short || later.next().is_some(),
    })
}

fn lines_of(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\n").unwrap_or(line))
}

/// At most `LINE_WIDTH` bytes of the line from `start`, without splitting a character.
fn cut(line: &[u8], start: usize) -> String {
    let boundary = |at: usize| {
        let continues = |at: &usize| line.get(*at).is_some_and(|byte| byte & 0xC0 == 0x80);
        (at..at + 3).find(|at| !continues(at)).unwrap_or(at + 3).min(line.len())
    };
    let (from, to) = (if start == 0 { 0 } else { boundary(start) }, boundary(start + LINE_WIDTH));
    let mark = |is_cut| if is_cut { "…" } else { "" };
    format!("{}{}{}", mark(from > 0), lossy(&line[from..to]), mark(to < line.len()))
}

/// The line's start as `cut` has it, and its last `TAIL` bytes.
fn both_ends(line: &[u8]) -> String {
    match line.len() - TAIL {
        ..=LINE_WIDTH => lossy(line),
        tail => cut(line, 0) + cut(line, tail).trim_start_matches('…'),
    }
}

/// The line at the cursor, or the word where words are compared or the line is long.
fn quote(mode: &Comparison, cursor: &mut Cursor, excerpt: &Excerpt) -> io::Result<Option<Quote>> {
    let by_word = matches!(mode, Comparison::Tokens(rules) if !rules.exact_spacing);
    let Some(line) = excerpt.lines.first() else { return Ok(None) };
    if by_word && cursor.peek()?.is_none() {
        return Ok(None);
    }
    if !by_word && line.chars().count() <= QUOTE_WIDTH {
        return Ok(Some(if line.is_empty() {
            Quote::EmptyLine
        } else {
            Quote::Text(visible(line))
        }));
    }
    let in_word = |byte: &&u8| !is_space(**byte);
    let behind = cursor.behind();
    let lead = behind.iter().rev().take_while(in_word).count();
    let mut word = behind[behind.len() - lead.min(QUOTE_WIDTH / 2)..].to_vec();
    word.extend(cursor.ahead(LOOK_AHEAD)?.iter().take(LINE_WIDTH).take_while(in_word));
    let word = lossy(&word);
    let shown: String = word.chars().take(QUOTE_WIDTH).collect();
    let mark = |is_cut| if is_cut { "…" } else { "" };
    let (open, close) = (mark(lead > QUOTE_WIDTH / 2), mark(shown.len() < word.len()));
    let text = format!("{open}{}{close}", visible(&shown));
    Ok(Some(if shown.is_empty() { Quote::LineEnd } else { Quote::Text(text) }))
}

/// Reads on, to see whether all that differs is whitespace, or all is letter case.
fn near_miss(
    mode: &Comparison,
    expected: &mut Cursor,
    actual: &mut Cursor,
) -> io::Result<Option<NearMiss>> {
    let mut case_differs = false;
    loop {
        match skip_equal(expected, actual)? {
            (None, None) => break,
            _ if expected.skip(is_space)? | actual.skip(is_space)? => {}
            (Some(wanted), Some(given)) if wanted.eq_ignore_ascii_case(&given) => {
                case_differs = true;
                expected.advance(1);
                actual.advance(1);
            }
            _ => return Ok(None),
        }
    }
    let case_counts = !matches!(mode, Comparison::Tokens(rules) if rules.ignore_case);
    Ok(Some(if case_differs && case_counts { NearMiss::LetterCase } else { NearMiss::Whitespace }))
}
