//! Sorts expected outputs into kinds, knowing nothing of the problem.

use std::collections::{BTreeSet, HashSet};

/// A word of more bytes is no choice among a few.
const WORD_BYTES: usize = 30;
/// An answer of up to so many numbers, such as a date, has parts that each mean something.
const PARTS: usize = 4;
/// Numbers are told apart below each of these.
const MAGNITUDES: [f64; 6] = [0.0, 2.0, 10.0, 1e3, 1e6, i32::MAX as f64];

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum AnswerKind {
    /// A word, or one of the numbers that often mean "none".
    Word(String),
    /// A number, with how many of `MAGNITUDES` it reaches.
    Magnitude(usize),
    /// It has at least 4 to this power of different lines.
    Variety(u32),
    /// How the part at this place compares with 10, where it gains a digit.
    Part(usize, std::cmp::Ordering),
    /// Which parts are 0.
    Zeros(Vec<bool>),
}

pub(super) struct Answer {
    pub kinds: BTreeSet<AnswerKind>,
    /// The least and the greatest number.
    pub numbers: Option<(f64, f64)>,
    pub hash: blake3::Hash,
}

impl Answer {
    /// `is_value` says that it is a function's answer in JSON, whose lists have no spaces.
    pub fn new(output: &str, is_value: bool) -> Self {
        let (mut numbers, mut kinds) = (None, BTreeSet::new());
        let is_gap = |next: char| next.is_whitespace() || is_value && "[],".contains(next);
        for word in output.split(is_gap).filter(|word| !word.is_empty()) {
            // A number may carry a unit.
            let number = word.trim_end_matches(|end: char| !end.is_ascii_digit()).parse::<f64>();
            match number.ok().filter(|number| number.is_finite()) {
                Some(number) => {
                    let (low, high) = numbers.unwrap_or((number, number));
                    numbers = Some((number.min(low), number.max(high)));
                    kinds.insert(match word {
                        "0" | "-1" => AnswerKind::Word(word.into()),
                        _ => {
                            AnswerKind::Magnitude(MAGNITUDES.partition_point(|&low| low <= number))
                        }
                    });
                }
                None if word.len() > WORD_BYTES || word.contains(|c: char| c.is_ascii_digit()) => {}
                None => drop(kinds.insert(AnswerKind::Word(word.into()))),
            }
        }
        let different_lines = HashSet::<&str>::from_iter(output.lines()).len();
        kinds.extend((1..=different_lines.max(1).ilog(4)).map(AnswerKind::Variety));
        kinds.extend(of_parts(output));
        Self { kinds, numbers, hash: blake3::hash(output.as_bytes()) }
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().filter_map(|kind| match kind {
            AnswerKind::Word(word) => Some(word.as_str()),
            _ => None,
        })
    }
}

fn of_parts(output: &str) -> Vec<AnswerKind> {
    let parts = output.split(|next: char| !next.is_ascii_digit() && next != '.');
    let parts = Vec::from_iter(parts.flat_map(str::parse::<u64>).take(PARTS + 1));
    if !(2..=PARTS).contains(&parts.len()) || output.lines().count() > 1 {
        return Vec::new();
    }
    let each = parts.iter().enumerate().map(|(place, part)| AnswerKind::Part(place, part.cmp(&10)));
    each.chain([AnswerKind::Zeros(parts.iter().map(|&part| part == 0).collect())]).collect()
}
