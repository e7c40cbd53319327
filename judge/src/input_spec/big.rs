//! Integers past 64 bits. They are held as words, so that their size is their number of digits.

use std::cmp::Ordering;

use serde::Serialize;

use super::value::Value;

/// The alphabet of such a word. Each digit stands for itself.
pub(super) const SYMBOLS: &str = "0123456789-";
const MINUS: Value = Value::Number(10);

/// Both ends are included, and are written as an input would write them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct BigRange {
    pub low: Value,
    pub high: Value,
}

impl BigRange {
    /// Of two numbers in decimal notation.
    pub fn new(low: &str, high: &str) -> Self {
        let symbol = |symbol| Value::Number(SYMBOLS.find(symbol).unwrap_or(0) as i128);
        let [low, high] = [low, high].map(|end| Value::List(end.chars().map(symbol).collect()));
        Self { low, high }
    }

    pub fn has_negatives(&self) -> bool {
        sign_and_digits(self.low.items()).0
    }

    /// Whether the word is a number within it, with no leading zero and no `-0`.
    pub fn contains(&self, word: &[Value]) -> bool {
        self.nearest(word).items() == word
    }

    /// The number within it that is most like a word of its symbols.
    pub fn nearest(&self, word: &[Value]) -> Value {
        let (is_negative, digits) = sign_and_digits(word);
        let digits = digits.iter().filter(|&digit| *digit != MINUS);
        let digits = digits.skip_while(|digit| digit.number() == 0).cloned();
        let number = match (is_negative, Vec::from_iter(digits)) {
            (_, digits) if digits.is_empty() => vec![Value::Number(0)],
            (true, digits) => negated(&digits),
            (false, digits) => digits,
        };
        match (compare(&number, self.low.items()), compare(&number, self.high.items())) {
            (Ordering::Less, _) => self.low.clone(),
            (_, Ordering::Greater) => self.high.clone(),
            _ => Value::List(number),
        }
    }
}

pub(super) fn negated(digits: &[Value]) -> Vec<Value> {
    [&[MINUS], digits].concat()
}

fn sign_and_digits(word: &[Value]) -> (bool, &[Value]) {
    word.strip_prefix(&[MINUS]).map_or((false, word), |digits| (true, digits))
}

fn compare(left: &[Value], right: &[Value]) -> Ordering {
    let by_size = |left: &[Value], right: &[Value]| (left.len(), left).cmp(&(right.len(), right));
    match (sign_and_digits(left), sign_and_digits(right)) {
        ((false, left), (false, right)) => by_size(left, right),
        ((true, left), (true, right)) => by_size(right, left),
        ((left, _), (right, _)) => right.cmp(&left),
    }
}
