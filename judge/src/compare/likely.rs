//! Usual reasons why a right answer is taken for a wrong one.

use super::{compare, number};
use crate::model::{Comparison, Hint, Mismatch, NearMiss, Preview, Tolerance};

const NO_TOLERANCE: Tolerance = Tolerance { absolute: Some(0.0), relative: None };
const PROMPT_WORDS: [&str; 3] = ["enter", "input", "please"];

/// It sees only the start of each output.
pub fn likely_cause(
    mode: &Comparison,
    mismatch: &Mismatch,
    expected: &Preview,
    actual: &Preview,
) -> Option<Hint> {
    let is_tolerant = matches!(mode, Comparison::Tokens(rules) if rules.tolerance.is_some());
    // The search for a near miss reads to the end, but knows neither tolerances nor values.
    let may_be_overlooked = is_tolerant || matches!(mode, Comparison::Values(_));
    let agree = |ignore_case| starts_agree(&mode.loosened(ignore_case, None), expected, actual);
    match mismatch.near_miss {
        Some(NearMiss::LetterCase) if agree(true) => Some(Hint::LetterCase),
        None if may_be_overlooked && agree(true) && !agree(false) => Some(Hint::LetterCase),
        Some(_) => None,
        None if !is_tolerant && differs_in_last_digits(expected, actual) => Some(Hint::Tolerance),
        None => follows_prompts(expected, actual).then_some(Hint::Prompt),
    }
}

/// The words of both, as far as both are known. None if one is seen to have more.
fn paired_words<'a>(expected: &'a Preview, actual: &'a Preview) -> Option<[Vec<&'a str>; 2]> {
    let [mut wanted, mut given] = [expected, actual].map(|side| {
        let mut words: Vec<_> = side.text.split_ascii_whitespace().collect();
        // The last may have been cut.
        words.pop_if(|_| side.truncated);
        words
    });
    if actual.truncated {
        wanted.truncate(given.len());
    }
    if expected.truncated {
        given.truncate(wanted.len());
    }
    (wanted.len() == given.len()).then_some([wanted, given])
}

/// `mode` must compare word by word.
fn starts_agree(mode: &Comparison, expected: &Preview, actual: &Preview) -> bool {
    let Some(words) = paired_words(expected, actual) else { return false };
    let [wanted, given] = words.map(|words| words.join(" "));
    matches!(compare(mode, &mut wanted.as_bytes(), &mut given.as_bytes()), Ok(None))
}

fn differs_in_last_digits(expected: &Preview, actual: &Preview) -> bool {
    let Some([wanted, given]) = paired_words(expected, actual) else { return false };
    let is_close = |(wanted, given): (&&str, &&str)| {
        // A whole number was not rounded, so only another spelling of it comes close.
        let tolerance = if wanted.contains('.') { Tolerance::USUAL } else { NO_TOLERANCE };
        (wanted.contains('.') || given.contains('.'))
            && number::within(wanted.as_bytes(), given.as_bytes(), tolerance)
    };
    let mut unequal =
        wanted.iter().zip(&given).filter(|(wanted, given)| wanted != given).peekable();
    unequal.peek().is_some() && unequal.all(is_close)
}

/// Whether each expected line ends a line of the output, and all else in it asks for input.
fn follows_prompts(expected: &Preview, actual: &Preview) -> bool {
    let is_prompt = |text: &str| {
        let (lower, text) = (text.to_lowercase(), text.trim_end());
        let asks =
            text.ends_with([':', '>', '?']) || PROMPT_WORDS.iter().any(|it| lower.contains(it));
        asks && text.contains(char::is_alphabetic)
    };
    let [wanted, given] =
        [expected, actual].map(|it| it.text.lines().map(str::trim).filter(|it| !it.is_empty()));
    let (mut wanted, mut has_prompt) = (wanted.peekable(), false);
    let has_answer = wanted.peek().is_some();
    for line in given {
        let lead = wanted.peek().and_then(|answer| line.strip_suffix(answer));
        // `-5` and `15` do not end in the answer 5.
        let lead = lead.filter(|it| it.is_empty() || it.ends_with([' ', ':', '>', '?']));
        let other = lead.inspect(|_| _ = wanted.next()).unwrap_or(line);
        if !other.is_empty() && !is_prompt(other) {
            return false;
        }
        has_prompt |= !other.is_empty();
    }
    has_answer && has_prompt && wanted.next().is_none() && !expected.truncated && !actual.truncated
}
