//! The streaming comparisons, held against plain ones that read everything first.

use std::io::Read;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cursor::is_space;
use super::{compare, number};
use crate::model::Comparison::{self, Exact, Lines, Tokens};
use crate::model::{Diff, TokenRules, Tolerance};
use crate::report::words;

const WORDS: TokenRules = TokenRules { ignore_case: false, exact_spacing: false, tolerance: None };
const CLOSE: Tolerance = Tolerance { absolute: Some(1e-6), relative: Some(1e-6) };
const TOKENS: Comparison = Tokens(WORDS);
const FLOAT: Comparison = Tokens(TokenRules { tolerance: Some(CLOSE), ..WORDS });

struct Found {
    message: String,
    diff: Diff,
}

fn difference(mode: &Comparison, expected: &str, actual: &str) -> Option<Found> {
    let (mismatch, diff) =
        compare(mode, &mut expected.as_bytes(), &mut actual.as_bytes()).unwrap()?;
    Some(Found { message: words::mismatch(&mismatch), diff })
}

fn message(mode: &Comparison, expected: &str, actual: &str) -> Option<String> {
    difference(mode, expected, actual).map(|found| found.message)
}

#[test]
fn agreeing_outputs() {
    for (mode, expected, actual) in [
        (Lines, "a\nb\n", "a \r\nb\t\n\n \n"),
        (Lines, "a\n", "a"),
        (Lines, "", "\n"),
        (TOKENS, "1 2\n3\n", "\n1\n2   3"),
        (FLOAT, "0.1 x 1e9\n", "0.100001 x 1000001000"),
        (FLOAT, "0 nan\n", "-0.0 nan"),
    ] {
        assert_eq!(message(&mode, expected, actual), None, "{expected:?} against {actual:?}");
    }
}

#[test]
fn differences_are_named() {
    for (mode, expected, actual, said) in [
        (Lines, "1\n", "3\n", "line 1: expected 1, got 3"),
        (Lines, "1\n2\n", "1\n", "line 2: expected 2, but the output ends"),
        (Lines, "1\n", "", "expected 1, got no output"),
        (
            Lines,
            "a\nb\n",
            "a\n\nb\n",
            "only whitespace differs; line 2: expected b, got an empty line",
        ),
        (Lines, "a\n", " a\n", "only whitespace differs; line 1: expected a, got  a"),
        (TOKENS, "ab\n", "a b\n", "only whitespace differs; line 1: expected ab, got a"),
        (TOKENS, "5\n", "5 1 0\n", "line 1: expected no more output, got 1"),
        (
            TOKENS,
            "True\nFalse\n",
            "true\nfalse\n",
            "only letter case differs; line 1: expected True, got true",
        ),
        (TOKENS, "True\nFalse\n", "true\ntrue\n", "line 1: expected True, got true"),
        (TOKENS, "1\n", "1.0\n", "line 1: expected 1, got 1.0"),
        (FLOAT, "1\n", "nan\n", "line 1: expected 1, got nan"),
        (FLOAT, "1e308\n", "inf\n", "line 1: expected 1e308, got inf"),
        (FLOAT, "0.1\n", "0.1000011\n", "line 1: expected 0.1, got 0.1000011"),
        (Exact, "a\n", "a", "only whitespace differs; line 1: the final newline is missing"),
        (Exact, "a\n", "a \r\n", "only whitespace differs; line 1: expected a, got a·␍"),
    ] {
        assert_eq!(message(&mode, expected, actual).as_deref(), Some(said));
    }
}

#[test]
fn a_late_difference_has_its_line_and_context() {
    let expected: String = (1..=100_000).map(|number| format!("{number}\n")).collect();
    let actual = expected.replace("\n77777\n", "\n7\n");
    for mode in [Lines, TOKENS, Exact] {
        let found = difference(&mode, &expected, &actual).unwrap();
        assert_eq!(found.message, "line 77777: expected 77777, got 7");
        assert_eq!(found.diff.actual.before, ["77775", "77776"]);
        assert_eq!(found.diff.actual.lines, ["7", "77778", "77779", "77780"]);
    }
}

#[test]
fn a_long_line_is_cut_around_the_difference() {
    let line = |middle| format!("{0}{middle} {0}\n", "é ".repeat(50_000));
    let found = difference(&Lines, &line("yes"), &line("no")).unwrap();
    assert_eq!(found.message, "line 1: expected yes, got no");
    let shown = &found.diff.actual.lines[0];
    assert!(shown.starts_with('…') && shown.ends_with('…') && shown.contains("é no é"), "{shown}");
    assert!(!shown.contains("\\x"), "{shown}");
}

/// Hands out a few bytes at a time, as a pipe may.
struct Dribble<'a>(&'a [u8], usize);

impl Read for Dribble<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let count = buffer.len().min(self.1);
        self.0.read(&mut buffer[..count])
    }
}

fn plainly_agree(mode: &Comparison, expected: &[u8], actual: &[u8]) -> bool {
    fn lines(text: &[u8]) -> Vec<&[u8]> {
        let end = |line: &[u8]| {
            line.iter().rposition(|byte| !b" \t\r".contains(byte)).map_or(0, |at| at + 1)
        };
        let mut lines: Vec<_> =
            text.split(|&byte| byte == b'\n').map(|line| &line[..end(line)]).collect();
        while lines.pop_if(|line| line.is_empty()).is_some() {}
        lines
    }
    fn runs(text: &[u8], with_spaces: bool) -> Vec<&[u8]> {
        let runs = text.chunk_by(|&left, &right| is_space(left) == is_space(right));
        runs.filter(|run| with_spaces || !is_space(run[0])).collect()
    }
    match mode {
        Exact => expected == actual,
        Comparison::Values(_) => unreachable!("values are compared whole"),
        Lines | Comparison::Checker(_) => lines(expected) == lines(actual),
        Tokens(rules) => {
            let (wanted, given) =
                (runs(expected, rules.exact_spacing), runs(actual, rules.exact_spacing));
            let alike = |(wanted, given): (&&[u8], &&[u8])| {
                wanted == given
                    || rules.ignore_case && wanted.eq_ignore_ascii_case(given)
                    || wanted.len().max(given.len()) < 4096
                        && rules.tolerance.is_some_and(|close| number::within(wanted, given, close))
            };
            wanted.len() == given.len() && wanted.iter().zip(&given).all(alike)
        }
    }
}

fn modes() -> impl Strategy<Value = Comparison> {
    let tokens = any::<[bool; 3]>().prop_map(|[ignore_case, exact_spacing, float]| {
        Tokens(TokenRules { ignore_case, exact_spacing, tolerance: float.then_some(CLOSE) })
    });
    prop_oneof![2 => Just(Lines), 1 => Just(Exact), 5 => tokens]
}

/// Pairs of pieces, mostly equal, so that outputs agree about as often as not.
fn pieces() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    const PIECES: [&[u8]; 15] = [
        b"",
        b" ",
        b"\n",
        b"\r\n",
        b"\t",
        b"\x0b",
        b"a",
        b"A",
        b"0",
        b"1",
        b".0000001",
        b"-",
        b"nan",
        b"\xff",
        b"\xc3\xa9",
    ];
    let piece = || proptest::sample::select(&PIECES[..]).prop_map(<[u8]>::to_vec);
    prop_oneof![
        20 => piece().prop_map(|piece| (piece.clone(), piece)),
        4 => (piece(), piece()),
        1 => (piece(), 4090..4100usize).prop_map(|(piece, times)| (piece.repeat(times), piece.repeat(times))),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: ProptestConfig::default().cases * 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn streaming_agrees_with_plain(
        mode in modes(),
        pieces in proptest::collection::vec(pieces(), 0..14),
        steps in [1..9usize, 1..5000usize],
    ) {
        let (expected, actual): (Vec<_>, Vec<_>) = pieces.into_iter().unzip();
        let (expected, actual) = (expected.concat(), actual.concat());
        let found = compare(&mode, &mut Dribble(&expected, steps[1]), &mut Dribble(&actual, steps[0])).unwrap();
        prop_assert_eq!(found.is_none(), plainly_agree(&mode, &expected, &actual));
    }
}
