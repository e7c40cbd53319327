//! Works out bounds that do not fit 64 bits.

use num_bigint::{BigInt, Sign};

use crate::input_spec::big::{BigRange, SYMBOLS};
use crate::input_spec::description::{Bounds, Kind};
use crate::input_spec::expr::{Expr, Operator};
use crate::input_spec::mistake::{Mistake, refuse};
use crate::input_spec::syntax::tree::{Ends, Term, TermKind};

/// Enough for `10^100000`. Longer numbers would be slow to work out for every command.
const MAX_BITS: u64 = 332_200;

/// `bound` is what `term` comes to in 128 bits, which may have cut off a step on the way.
pub(super) fn is_big(bound: &Expr, term: &Term) -> bool {
    bound.constant().is_some_and(|number| {
        i64::try_from(number).is_err() || evaluate(term).is_ok_and(|exact| exact != number.into())
    })
}

/// The type of an integer with these bounds.
pub(super) fn big_integer(ends: &Ends) -> Result<Kind, Mistake> {
    let (low, high) = (evaluate(&ends.low)?, evaluate(&ends.high)?);
    if low > high {
        let span = ends.low.written.span.start..ends.high.written.span.end;
        return refuse(&span, "nothing lies within these bounds", "put the lower bound first");
    }
    let crosses_zero = low.sign() != high.sign();
    let (low, high) = (low.to_string(), high.to_string());
    let shortest = if crosses_zero { 1 } else { low.len().min(high.len()) };
    let [low_length, high_length] =
        [shortest, low.len().max(high.len())].map(|length| Expr::Number(length as i128));
    Ok(Kind::Text {
        line: false,
        length: Some(Bounds { low: low_length, high: high_length }),
        alphabet: Some(SYMBOLS.chars().collect()),
        big: Some(BigRange::new(&low, &high).into()),
    })
}

fn evaluate(term: &Term) -> Result<BigInt, Mistake> {
    let span = &term.written.span;
    let too_long = || {
        let help = "describe a longer one as a `word of \"0-9\"`";
        refuse(span, "this number is past 10^100000", help)
    };
    let unknown = || {
        let help = "write it with numbers, `+`, `-`, `*` and `^`, like `10^100 - 1`";
        refuse(span, "where one bound is past 64 bits, both must be constants", help)
    };
    let (left, operator, right) = match &term.kind {
        TermKind::Number(number) => return Ok((*number).into()),
        TermKind::Binary(left, operator, right) => (evaluate(left)?, operator, evaluate(right)?),
        _ => return unknown(),
    };
    let number = match operator {
        Operator::Add => left + right,
        Operator::Subtract => left - right,
        Operator::Multiply => left * right,
        Operator::Power if right.sign() != Sign::Minus => match u32::try_from(right) {
            Ok(power) if left.bits().saturating_sub(1) * u64::from(power) <= MAX_BITS => {
                left.pow(power)
            }
            _ => return too_long(),
        },
        _ => return unknown(),
    };
    if number.bits() > MAX_BITS { too_long() } else { Ok(number) }
}
