//! What a solver forgets: a special case, a step, or a remainder.

use super::tokens::{Change, Token};
use crate::model::Mutation::{DroppedCase, DroppedStep};
use crate::text::is_among;

const CONDITIONS: [&str; 4] = ["if", "elif", "elsif", "elseif"];
/// False in every language but the shells.
const NEVER: &str = "0 > 1";
const CONDITION_TOKENS: usize = 100;
/// A line that starts with one of these is more than a step, or the program cannot do without it.
const NO_STEPS: &str = "let const var val static fn def func fun function return for while loop else match switch case \
    class struct typedef type print println printf cout cin scanf System console fmt if elif elsif elseif try end";

pub(super) fn changes(tokens: &[Token]) -> Vec<Change> {
    let conditions = (0..tokens.len()).filter_map(|at| dropped_condition(&tokens[at..]));
    let remainders = tokens.windows(3).filter_map(dropped_remainder);
    let lines = tokens.chunk_by(|a, b| a.line == b.line).filter_map(dropped_line);
    conditions.chain(remainders).chain(lines).collect()
}

/// If an `if` comes first, makes it never hold.
fn dropped_condition(tokens: &[Token]) -> Option<Change> {
    let (keyword, rest) =
        tokens.split_first().filter(|(first, _)| CONDITIONS.contains(&first.text))?;
    let (mut depth, mut bracketed) = (0, None);
    for (at, token) in rest.iter().enumerate().take(CONDITION_TOKENS) {
        let is_end = ["{", ":", "then", "else", "=>", ";"].contains(&token.text)
            || token.line != keyword.line;
        // What follows the brackets of a C-like `if` is a statement, and no more of the condition.
        let is_statement = bracketed == Some(at)
            && token.is_word()
            && !["and", "or", "in", "not", "is"].contains(&token.text);
        if depth == 0 && (is_end || is_statement || token.nesting() < 0) {
            let (first, last) = (rest.first()?, &rest[at.checked_sub(1)?]);
            // Strings give no tokens, so the condition may go on beyond the last of them.
            let end = if token.line == last.line { token.span.start } else { last.span.end };
            let text = if first.text == "(" { format!(" ({NEVER})") } else { format!(" {NEVER}") };
            let space = if token.line == last.line && token.text != ":" { " " } else { "" };
            return Some(Change::new(DroppedCase, keyword.span.end..end, text + space));
        }
        depth += token.nesting();
        if depth == 0 && rest[0].text == "(" {
            bracketed.get_or_insert(at + 1);
        }
    }
    None
}

fn dropped_remainder(three: &[Token]) -> Option<Change> {
    let [sign, modulus, next] = three else { return None };
    let is_whole = modulus.is_word() && !["(", "[", ".", "**"].contains(&next.text);
    (sign.text == "%" && is_whole)
        .then(|| Change::new(DroppedStep, sign.span.start..modulus.span.end, ""))
}

/// A line that is one arm of a `match`, one call or one assignment to something that exists.
fn dropped_line(line: &[Token]) -> Option<Change> {
    let (first, last) = (line.first()?, line.last()?);
    let has = |text: &str| line.iter().any(|token| token.text == text);
    let is_whole = line.iter().map(Token::nesting).sum::<i32>() == 0 && first.nesting() >= 0;
    let is_step = first.is_word()
        && !is_among(NO_STEPS, first.text)
        && line.get(1).is_some_and(|second| {
            !second.is_word() && !["<", ":", ":=", "::", ","].contains(&second.text)
        })
        && (last.is_word() || [";", ")", "]", "++", "--"].contains(&last.text));
    let is_arm = has("=>") && last.text == ",";
    let mutation = if is_arm { DroppedCase } else { DroppedStep };
    (is_whole && (is_arm || is_step))
        .then(|| Change::new(mutation, first.span.start..last.span.end, ""))
}
