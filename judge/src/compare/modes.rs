//! The built-in comparisons. Each passes over equal bytes in bulk, and thinks only where they differ.

use std::io;

use super::cursor::{Cursor, common_prefix, is_space};
use super::number;
use crate::model::{Comparison, TokenRules};

/// A longer word is compared in pieces, and is never a number.
const LONGEST_NUMBER: usize = 4 << 10;

/// Where a checker decides, or a side holds no values, the outputs are compared by lines.
pub fn agree(mode: &Comparison, expected: &mut Cursor, actual: &mut Cursor) -> io::Result<bool> {
    match mode {
        Comparison::Lines | Comparison::Checker(_) | Comparison::Values(_) => {
            lines(expected, actual)
        }
        Comparison::Tokens(rules) => tokens(expected, actual, *rules),
        Comparison::Exact => Ok(skip_equal(expected, actual)? == (None, None)),
    }
}

/// Moves both to their first difference, and gives the bytes there.
pub fn skip_equal(
    expected: &mut Cursor,
    actual: &mut Cursor,
) -> io::Result<(Option<u8>, Option<u8>)> {
    loop {
        let equal = common_prefix(expected.ahead(1)?, actual.ahead(1)?);
        if equal == 0 {
            return Ok((expected.peek()?, actual.peek()?));
        }
        expected.advance(equal);
        actual.advance(equal);
    }
}

fn lines(expected: &mut Cursor, actual: &mut Cursor) -> io::Result<bool> {
    loop {
        skip_equal(expected, actual)?;
        if !(ends_line(expected)? && ends_line(actual)?) {
            return Ok(false);
        }
        if expected.peek()?.is_none() || actual.peek()?.is_none() {
            expected.skip(|byte| is_blank(byte) || byte == b'\n')?;
            actual.skip(|byte| is_blank(byte) || byte == b'\n')?;
            return Ok(expected.peek()?.is_none() && actual.peek()?.is_none());
        }
    }
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

/// Passes over blanks, and says whether the line ends after them.
fn ends_line(cursor: &mut Cursor) -> io::Result<bool> {
    cursor.skip(is_blank)?;
    Ok(matches!(cursor.peek()?, None | Some(b'\n')))
}

fn tokens(expected: &mut Cursor, actual: &mut Cursor, rules: TokenRules) -> io::Result<bool> {
    loop {
        // Equal text is passed only up to a word's start: the word may go on differently.
        let ahead = expected.ahead(1)?;
        let equal = &ahead[..common_prefix(ahead, actual.ahead(1)?)];
        if let Some(space) = equal.iter().rposition(|&byte| is_space(byte)) {
            expected.advance(space + 1);
            actual.advance(space + 1);
            continue;
        }
        if expected.skip(is_space)? | actual.skip(is_space)? && rules.exact_spacing {
            return Ok(false);
        }
        if expected.peek()?.is_none() && actual.peek()?.is_none() {
            return Ok(true);
        }
        if !word(expected, actual, rules)? {
            return Ok(false);
        }
    }
}

/// Passes over one word of each, if they match.
fn word(expected: &mut Cursor, actual: &mut Cursor, rules: TokenRules) -> io::Result<bool> {
    let mut tolerance = rules.tolerance;
    loop {
        let (wanted, given) = (piece(expected)?, piece(actual)?);
        let lengths = (wanted.len(), given.len());
        let goes_on = lengths.0.max(lengths.1) == LONGEST_NUMBER;
        tolerance = tolerance.filter(|_| !goes_on);
        let alike = wanted == given
            || rules.ignore_case && wanted.eq_ignore_ascii_case(given)
            || tolerance.is_some_and(|tolerance| number::within(wanted, given, tolerance));
        if !alike {
            let equal = if goes_on { common_prefix(wanted, given) } else { 0 };
            expected.advance(equal);
            actual.advance(equal);
            return Ok(false);
        }
        expected.advance(lengths.0);
        actual.advance(lengths.1);
        if !goes_on {
            return Ok(true);
        }
    }
}

fn piece<'a>(cursor: &'a mut Cursor) -> io::Result<&'a [u8]> {
    let ahead = cursor.ahead(LONGEST_NUMBER)?;
    let length = ahead.iter().take(LONGEST_NUMBER).take_while(|&&byte| !is_space(byte)).count();
    Ok(&ahead[..length])
}
