//! Slips of one token: a comparison, a constant, a name or a type.

use super::tokens::{Change, Token};
use crate::model::Mutation::{
    self, Comparison, Constant, Extreme, NarrowerType, OffByOne, Operator,
};
use crate::text::is_among;

/// Pairs of tokens. The second may be written for the first.
const SWAPS: [(Mutation, &str); 5] = [
    (
        Comparison,
        "< <=, <= <, > >=, >= >, < >, > <, <= ==, >= ==, == !=, != ==, === !==, !== ===, ~= ==, <> =, \
        -lt -le, -le -lt, -gt -ge, -ge -gt, -eq -ne, -ne -eq",
    ),
    (
        OffByOne,
        "..= .., .. ..=, ... .., ..< .., until downTo, div_ceil div_euclid, ceil floor, floor ceil, round floor",
    ),
    (
        Extreme,
        "min max, max min, Min Max, Max Min, minOf maxOf, maxOf minOf, minimum maximum, maximum minimum, \
        fmin fmax, fmax fmin, min_element max_element, max_element min_element",
    ),
    (
        Operator,
        "&& ||, || &&, and or, or and, + -, - +, += -=, -= +=, += =, * +, any all, all any, some every, \
        every some, break continue, continue break",
    ),
    (Constant, "true false, false true, True False, False True"),
];
const NARROWER: &str = "long int, i128 i64, u128 u64, i64 i32, u64 u32, i32 i16, u32 u8, f64 f32, double float, \
    int64 int32, uint64 uint32, int64_t int32_t, uint64_t uint32_t, float64 float32, ulong uint, Long Int, \
    Double Float, Integer Int, Int64 Int32, int64 longint, BigInt Number";
/// The most tokens between the brackets of a type such as `Map<String, Vec<u8>>`.
const TYPE_TOKENS: usize = 40;

fn pairs(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    table.split(',').filter_map(|pair| pair.trim().split_once(' '))
}

pub(super) fn changes(tokens: &[Token]) -> Vec<Change> {
    let (mut changes, mut type_end) = (Vec::new(), 0);
    for (at, token) in tokens.iter().enumerate() {
        type_end = type_end.max(type_length(&tokens[at..]).map_or(0, |length| at + length));
        if at < type_end {
            continue;
        }
        let before = &tokens[at.saturating_sub(1)];
        // The shells spell a comparison as a flag.
        let flag = (before.text == "-" && before.span.end == token.span.start)
            .then(|| format!("-{}", token.text));
        for (mutation, table) in SWAPS {
            for (right, wrong) in pairs(table) {
                if right == token.text {
                    changes.push(Change::new(mutation, token.span.clone(), wrong));
                } else if Some(right) == flag.as_deref() {
                    changes.push(Change::new(mutation, before.span.start..token.span.end, wrong));
                }
            }
        }
        changes.extend(numbers(token, before));
    }
    changes.extend(narrower_types(tokens));
    changes
}

/// If a `<` comes first that opens the arguments of a type, how many tokens they take.
fn type_length(tokens: &[Token]) -> Option<usize> {
    let (mut angles, mut brackets) = (0, 0);
    for (at, token) in tokens.iter().enumerate().take(TYPE_TOKENS) {
        brackets += token.nesting();
        angles += match token.text {
            "<" => 1,
            _ if at == 0 || brackets < 0 || token.line != tokens[0].line => return None,
            ">" | ">>" => -(token.text.len() as i32),
            "and" | "or" | "if" | "else" | "then" => return None,
            text if token.is_word() || is_among(", :: . ( ) [ ] & * ' ?", text) => 0,
            _ => return None,
        };
        if angles <= 0 {
            return Some(at + 1);
        }
    }
    None
}

/// One more and one less; for a size, a modulus or an infinity, a tenth.
fn numbers(token: &Token, before: &Token) -> Vec<Change> {
    let digits =
        token.text.bytes().take_while(|&byte| byte.is_ascii_digit() || byte == b'_').count();
    let (digits, suffix) = token.text.split_at(digits);
    let number = digits
        .replace('_', "")
        .parse::<u64>()
        .ok()
        .filter(|_| !suffix.starts_with(['x', 'b', 'o']));
    let (mutation, others) = match number {
        None => return Vec::new(),
        Some(1) if ["+", "-"].contains(&before.text) => (OffByOne, vec![0, 2]),
        Some(0) => (OffByOne, vec![1]),
        Some(small @ ..100) => (Constant, vec![small - 1, small + 1]),
        Some(large) => (Constant, vec![large - 1, large / 10]),
    };
    others
        .into_iter()
        .map(|other| Change::new(mutation, token.span.clone(), format!("{other}{suffix}")))
        .collect()
}

/// On each line, and everywhere at once, as a strict compiler wants it.
fn narrower_types(tokens: &[Token]) -> Vec<Change> {
    let mut changes = Vec::new();
    for (wide, narrow) in pairs(NARROWER) {
        // `long long int` is one type.
        let runs = tokens
            .chunk_by(|a, b| a.text == wide && a.line == b.line && [wide, "int"].contains(&b.text));
        let uses: Vec<_> = runs.filter(|run| run[0].text == wide).collect();
        // Where a language has no such type, these are likely names.
        let declares =
            |two: &[Token]| two[0].text == wide && (two[1].is_word() || two[1].text == "[");
        if ["long", "double"].contains(&wide) && !tokens.windows(2).any(declares) {
            continue;
        }
        let lines = uses.chunk_by(|a, b| a[0].line == b[0].line);
        let everywhere = Some(&uses[..]).filter(|_| lines.clone().count() > 1);
        changes.extend(everywhere.into_iter().chain(lines).map(|uses| {
            let spans =
                uses.iter().map(|run| run[0].span.start..run[run.len() - 1].span.end).collect();
            Change { mutation: NarrowerType, spans, text: narrow.into() }
        }));
    }
    changes
}
