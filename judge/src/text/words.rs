//! The words in the name of a file, a folder or a problem.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

/// A longer number is someone's id.
const COPY_DIGITS: usize = 4;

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
    let bracketed = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once('('));
    let cut = bracketed.or_else(|| stem.rsplit_once('-'));
    let cut = cut.filter(|(_, number)| is_number(number) && number.len() <= COPY_DIGITS);
    cut.map_or((stem, 0), |(name, number)| (name.trim_end(), number.parse().unwrap_or(0)))
}

/// Whether `list`, whose words have a space between them, has `word`.
pub fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// Whether it is nothing but digits, as an id is.
pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
