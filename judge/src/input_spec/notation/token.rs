//! Reads and writes one value of an input.

use std::fmt::Write;

use crate::input_spec::description::Kind;
use crate::input_spec::env::Env;
use crate::input_spec::interval::Interval;
use crate::input_spec::value::Value;

/// The start of a piece of input, safe to print.
pub fn quote(text: &str) -> String {
    const SHOWN: usize = 30;
    let show =
        |c: char| if "\"'\\".contains(c) { c.to_string() } else { c.escape_debug().to_string() };
    let start: String = text.chars().take(SHOWN).map(show).collect();
    format!("`{start}{}`", if text.chars().nth(SHOWN).is_some() { "…" } else { "" })
}

/// One value, or the offset in the token of what is wrong with it and a name for that.
pub(super) fn parse(token: &str, kind: &Kind, env: &Env) -> Result<Value, (usize, String)> {
    let symbol = |(offset, symbol): (usize, &str)| {
        kind.number_of(symbol).map(Value::Number).ok_or_else(|| (offset, quote(symbol)))
    };
    match kind {
        Kind::Int { .. } => number(token, kind.range(env), 0, Some(0)),
        Kind::Float { bounds: None, fixed: false, .. } => {
            // Told apart by its bits, which order positive numbers rightly and negative ones backwards.
            let float = token.parse::<f64>().ok().filter(|float| float.is_finite());
            let float = float.ok_or_else(|| (0, quote(token)))?;
            Ok(Value::Number(i128::from(float.abs().to_bits()) * float.signum() as i128))
        }
        Kind::Float { bounds: None, scale, .. } => {
            number(token, Interval::SIGNED, *scale, Some(*scale))
        }
        Kind::Float { scale, fixed, .. } => {
            number(token, kind.range(env), *scale, fixed.then_some(*scale))
        }
        Kind::Choice(_) | Kind::Char(_) => symbol((0, token)),
        Kind::Text { big: Some(range), .. } => {
            let symbols = token.match_indices(|_| true).map(symbol).collect::<Result<Vec<_>, _>>();
            let number = symbols.ok().filter(|symbols| range.contains(symbols));
            number.map(Value::List).ok_or_else(|| (0, quote(token)))
        }
        Kind::Text { .. } => {
            let characters =
                token.match_indices(|_| true).map(symbol).collect::<Result<Vec<_>, _>>()?;
            if !kind.length(env).contains(characters.len() as i128) {
                return Err((0, format!("{}, of length {}", quote(token), characters.len())));
            }
            Ok(Value::List(characters))
        }
    }
}

/// A plain decimal in units of 10^-`scale`, compared with its bounds exactly.
fn number(
    token: &str,
    Interval { low, high }: Interval,
    scale: u32,
    decimals: Option<u32>,
) -> Result<Value, (usize, String)> {
    let refuse = |why: &str| Err((0, format!("{}{why}", quote(token))));
    let unsigned = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
    let digits = || whole.bytes().chain(fraction.bytes());
    if whole.is_empty() || unsigned.ends_with('.') || !digits().all(|digit| digit.is_ascii_digit())
    {
        return refuse("");
    }
    if decimals.is_some_and(|most| fraction.len() > most as usize) {
        return refuse(if scale == 0 { "" } else { ", with too many decimals" });
    }
    if whole.len() > 1 && whole.starts_with('0') {
        return refuse(", with a leading zero");
    }
    let kept = whole.len() + scale as usize;
    let push =
        |units: i128, digit: u8| units.saturating_mul(10).saturating_add((digit - b'0').into());
    let units = digits().chain(std::iter::repeat(b'0')).take(kept).fold(0, push);
    let rounded_up = units.saturating_add(digits().skip(kept).any(|digit| digit != b'0').into());
    let negative = token.starts_with('-');
    if negative && rounded_up == 0 {
        return refuse(", a zero with a sign");
    }
    let (floor, ceiling) = if negative { (-rounded_up, -units) } else { (units, rounded_up) };
    if floor < low || ceiling > high {
        let [low, high] = [low, high].map(|bound| decimal(bound, scale, false));
        return refuse(&format!(", outside {low}..={high}"));
    }
    Ok(Value::Number(floor))
}

/// The reverse of `parse`.
pub(super) fn write(value: &Value, kind: &Kind, text: &mut String) {
    let character = |value: &Value| match kind.alphabet() {
        Some(alphabet) => alphabet.get(value.number() as usize).copied(),
        None => char::from_u32(value.number() as u32),
    };
    match kind {
        Kind::Int { .. } => _ = write!(text, "{}", value.number()),
        Kind::Float { bounds: None, fixed: false, .. } => {
            let magnitude = f64::from_bits(value.number().unsigned_abs() as u64);
            _ = write!(text, "{}{magnitude}", if value.number() < 0 { "-" } else { "" });
        }
        Kind::Float { scale, fixed, .. } => *text += &decimal(value.number(), *scale, *fixed),
        Kind::Choice(words) => text.extend(words.get(value.number() as usize).map(String::as_str)),
        Kind::Char(_) => text.extend(character(value)),
        Kind::Text { .. } => text.extend(value.items().iter().filter_map(character)),
    }
}

/// A number of units of 10^-`scale` in decimal notation, with trailing zeros only if `fixed`.
pub fn decimal(units: i128, scale: u32, fixed: bool) -> String {
    let digits = format!("{:01$}", units.unsigned_abs(), scale as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale as usize);
    let fraction = if fixed { fraction } else { fraction.trim_end_matches('0') };
    let sign = if units < 0 { "-" } else { "" };
    format!("{sign}{whole}.{fraction}").trim_end_matches('.').into()
}
