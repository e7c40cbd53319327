//! The words in the name of a file, a folder or a problem.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use uuid::Uuid;
use uuid::fmt::Hyphenated;

/// A longer number is someone's id.
const COPY_DIGITS: usize = 4;
/// After so many copies, Canvas adds a UUID in place of a number.
const NUMBERED_COPIES: u64 = 7;
/// A longer run of words is nobody's name.
const MOST_WORDS: usize = 6;

/// Where each word lies. `anaRuiz_sum` has the words `ana`, `Ruiz` and `sum`.
pub fn word_spans(name: &str) -> Vec<Range<usize>> {
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (at, next) in name.char_indices() {
        let is_start = is_gap(previous) || next.is_uppercase() && previous.is_lowercase();
        match words.last_mut() {
            _ if is_gap(next) => {}
            Some(word) if !is_start => word.end = at + next.len_utf8(),
            _ => words.push(at..at + next.len_utf8()),
        }
        previous = next;
    }
    words
}

/// Each part of a file's name that may be a person's: `ana`, `ana_ruiz` and `ruiz` in `ana_ruiz`.
pub fn word_runs(name: &str) -> Vec<&str> {
    let words = word_spans(name);
    let runs_from = |first: usize| {
        let start = words[first].start;
        words[first..].iter().take(MOST_WORDS).map(move |last| &name[start..last.end])
    };
    (0..words.len()).flat_map(runs_from).collect()
}

/// Whether this parts two words.
pub fn is_gap(character: char) -> bool {
    character.is_ascii_punctuation() || character.is_whitespace()
}

/// A name without letter case or gaps. A gap between two digits stays, as `ex1-1` is not `ex11`.
pub fn fold_name(name: &str) -> String {
    let is_digit = |character: char| character.is_ascii_digit();
    let mut folded = String::new();
    for word in name.split(is_gap) {
        if folded.ends_with(is_digit) && word.starts_with(is_digit) {
            folded.push('-');
        }
        folded.extend(word.nfc().flat_map(char::to_lowercase));
    }
    folded
}

/// Splits off the `-1` that Canvas, or the ` (1)` that a browser, adds to a name that was used before.
/// The first copy has the number 0.
pub fn split_copy_number(stem: &str) -> (&str, u64) {
    if let Some(name) = without_uuid(stem) {
        return (name, NUMBERED_COPIES + 1);
    }
    let bracketed = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let cut = bracketed.or_else(|| stem.rsplit_once('-'));
    let cut = cut.filter(|(_, number)| is_number(number) && number.len() <= COPY_DIGITS);
    cut.map_or((stem, 0), |(name, number)| (name.trim_end(), number.parse().unwrap_or(0)))
}

fn without_uuid(stem: &str) -> Option<&str> {
    let (name, end) = stem.split_at_checked(stem.len().checked_sub(Hyphenated::LENGTH)?)?;
    Uuid::try_parse(end).ok().and(name.strip_suffix('-'))
}

/// Whether `list`, whose words have a space between them, has `word`.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether it is nothing but digits, as an id is.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number of points as a course site writes it in any language: `12.5`, `12,50` or `1.600,00`.
/// Absent for `1,000`, which may be either.
pub fn read_points(text: &str) -> Option<f64> {
    let digits: String = text.chars().filter(|&it| !it.is_whitespace() && it != '\'').collect();
    let (whole, fraction) = digits.rsplit_once(['.', ',']).unwrap_or((&digits, ""));
    let may_be_thousands = whole.len() == 1 && whole != "0" && fraction.len() == 3;
    let points = format!("0{}.{fraction}", whole.replace(['.', ','], "")).parse::<f64>().ok();
    points.filter(|points| points.is_finite() && !may_be_thousands)
}
