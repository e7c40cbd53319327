//! Constraints such as "`s` consists of lowercase English letters and `'.'`".

use std::collections::BTreeSet;

use super::facts::Facts;
use super::names::Names;
use crate::formats::leetcode::pattern::Pattern;
use crate::text::is_among;

/// Words that neither add a character nor take one away.
const FILLERS: &str = "a an and or the of only either both english latin case one following from \
    set these is are be can in with character characters char chars symbol symbols sign signs \
    possibly alphabet , ( ) : / { } [ ] -";
/// They name a character that is quoted beside them.
const NAMES_OF_SIGNS: &str = "dot dots dash dashes hyphen hyphens comma commas bracket brackets \
    square parentheses star stars asterisks underscore underscores question exclamation mark marks \
    slash plus minus period";

static SENTENCE: Pattern = Pattern::new(
    r"^(?:The (?:input |given )?strings? |Both |(?:Each|All)(?: the)? (?:characters?|letters?|strings?|words?) (?:in|of) )?(.+?) (?:only |will |may |can )*(?:consists?|contains?|is|are|has|have|be)\b(?: made up| composed)?(.+)$",
);
static SEPARATOR: Pattern = Pattern::new(r",? and |, ?");
static ALL_STRINGS: Pattern = Pattern::new(r"(?i)^(all|each|the)( the)?( input| given)? strings?$");
static SPAN: Pattern = Pattern::new(r"'?\b(\w)'? ?(?:-|to|through) ?'?(\w)\b'?");
static WORD: Pattern = Pattern::new(r#"'.'|'[^\w' ]+'|"[^\w" ]+"|"."|\w+|\S"#);

pub fn read(line: &str, facts: &mut Facts) -> bool {
    let Some(found) = SENTENCE.captures(line) else { return false };
    let (Some(subjects), Some(alphabet)) =
        (subjects(&found[1], &facts.names), characters(&found[2]))
    else {
        return false;
    };
    for subject in subjects {
        let known = facts.alphabets.entry(subject).or_insert_with(|| alphabet.clone());
        known.retain(|character| alphabet.contains(character));
    }
    true
}

fn subjects(text: &str, names: &Names) -> Option<Vec<usize>> {
    if ALL_STRINGS.is_match(text) {
        return Some(names.those(|argument| names.is_text(argument)));
    }
    let text = text.strip_prefix("All ").unwrap_or(text);
    let subject = |path: &str| names.subject(path).filter(|argument| names.is_text(*argument));
    SEPARATOR.split(text).map(subject).collect()
}

/// `None` if any word is unknown, as it may be the one that matters.
fn characters(text: &str) -> Option<BTreeSet<char>> {
    let mut found = BTreeSet::new();
    for span in SPAN.captures_iter(text) {
        found.extend(span[1].chars().next()?..=span[2].chars().next()?);
    }
    let has_span = !found.is_empty();
    let rest = SPAN.replace_all(text, " ");
    let (mut says_letters, mut says_digits, mut says_case, mut names_sign) =
        (false, false, false, false);
    let mut quoted = BTreeSet::new();
    for word in WORD.all(&rest) {
        match word.to_lowercase().as_str() {
            _ if word.len() > 2 && word.starts_with(['\'', '"']) => {
                quoted.extend(word[1..word.len() - 1].chars())
            }
            "0" | "1" | "*" | "#" | "?" => quoted.extend(word.chars()),
            "lowercase" | "lower" | "small" => {
                says_case = true;
                found.extend('a'..='z');
            }
            "uppercase" | "upper" | "capital" => {
                says_case = true;
                found.extend('A'..='Z');
            }
            "letter" | "letters" => says_letters = true,
            "digit" | "digits" => says_digits = true,
            "space" | "spaces" => found.extend([' ']),
            "parentheses" if !rest.contains(['\'', '"']) => quoted.extend(['(', ')']),
            "binary" => quoted.extend(['0', '1']),
            "string" if rest.contains("binary") => {}
            "printable" => found.extend(' '..='~'),
            "ascii" if rest.contains("printable") => {}
            "symbols" | "signs" => names_sign = true,
            other if is_among(NAMES_OF_SIGNS, other) => names_sign = true,
            other if is_among(FILLERS, other) => {}
            _ => return None,
        }
    }
    // "The digits '0' and '1'" are not all the digits, and "lowercase letters 'a' to 'e'" not all the letters.
    let listed = |is_of_kind: fn(&char) -> bool| quoted.iter().any(is_of_kind);
    let spans_letters = has_span
        && SPAN
            .all(text)
            .iter()
            .any(|span| span.contains(char::is_alphabetic) && !span.contains(char::is_numeric));
    if says_case && (listed(char::is_ascii_alphabetic) || spans_letters) {
        return None;
    }
    if says_letters && !says_case && !listed(char::is_ascii_alphabetic) && !spans_letters {
        found.extend(('a'..='z').chain('A'..='Z'));
    }
    if says_digits && !listed(char::is_ascii_digit) && !found.iter().any(char::is_ascii_digit) {
        found.extend('0'..='9');
    }
    let lacks_sign = names_sign && quoted.is_empty();
    found.extend(quoted);
    (!lacks_sign && !found.is_empty()).then_some(found)
}

/// In the description's language, with letters first, as shrinking moves towards the first.
pub fn spell(alphabet: &BTreeSet<char>) -> String {
    let (mut rest, mut text) = (alphabet.clone(), String::new());
    for (first, last) in [('a', 'z'), ('A', 'Z'), ('0', '9')] {
        if (first..=last).all(|character| rest.contains(&character)) {
            rest.retain(|character| !(first..=last).contains(character));
            text.extend([first, '-', last]);
        }
    }
    // At the end, `-` cannot be taken for a range.
    let (has_dash, has_quote) = (rest.remove(&'-'), rest.remove(&'"'));
    text.extend(rest.into_iter().chain(has_dash.then_some('-')));
    format!("\"{text}\"{}", if has_quote { " '\"'" } else { "" })
}
