//! Compares two outputs as JSON values.

use std::cmp::Ordering;

use serde_json::{Deserializer, Value};

use super::number;
use crate::model::{Difference, Quote, Unordered, ValueRules};
use crate::text::visible;

/// The most characters of each side in the message.
const QUOTE_WIDTH: usize = 40;

/// An output's values, in the order in which they are compared. None if it is not JSON.
pub fn read(text: &[u8], rules: ValueRules) -> Option<Vec<Value>> {
    let values = Deserializer::from_slice(text).into_iter().collect::<Result<Vec<Value>, _>>();
    let mut values = values.ok()?;
    for value in &mut values {
        rules.unordered.iter().for_each(|&levels| sort(value, levels));
    }
    Some(values)
}

/// The first place where they differ.
pub fn difference(expected: &Value, actual: &Value, rules: ValueRules) -> Option<Difference> {
    let mut path = Vec::new();
    let [expected, got] = first_unequal(expected, actual, rules, &mut path)?.map(quote);
    let place = path.iter().map(|place| format!("[{place}]")).collect();
    Some(Difference::Value { place, expected, got, is_sorted: rules.unordered.is_some() })
}

/// A side is None where its list has ended.
fn first_unequal<'a>(
    expected: &'a Value,
    actual: &'a Value,
    rules: ValueRules,
    path: &mut Vec<usize>,
) -> Option<[Option<&'a Value>; 2]> {
    let are_alike = match (expected, actual) {
        (Value::Array(wanted), Value::Array(given)) => {
            for place in 0..wanted.len().max(given.len()) {
                path.push(place);
                let found = match (wanted.get(place), given.get(place)) {
                    (Some(wanted), Some(given)) => first_unequal(wanted, given, rules, path),
                    (wanted, given) => Some([wanted, given]),
                };
                if found.is_some() {
                    return found;
                }
                path.pop();
            }
            true
        }
        // Two integers are never merely close.
        (Value::Number(wanted), Value::Number(given)) if wanted.is_f64() || given.is_f64() => {
            let [wanted, given] = [wanted, given].map(ToString::to_string);
            number::within(wanted.as_bytes(), given.as_bytes(), rules.tolerance)
        }
        _ => expected == actual,
    };
    (!are_alike).then_some([Some(expected), Some(actual)])
}

fn sort(value: &mut Value, levels: Unordered) {
    let Value::Array(items) = value else { return };
    if levels == Unordered::All {
        items.iter_mut().for_each(|item| sort(item, levels));
    }
    items.sort_by(order);
}

fn order(a: &Value, b: &Value) -> Ordering {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            let first = a.iter().zip(b).map(|(a, b)| order(a, b)).find(|order| order.is_ne());
            first.unwrap_or(a.len().cmp(&b.len()))
        }
        (Value::Number(a), Value::Number(b)) => {
            let [x, y] = [a, b].map(|number| number.as_f64().unwrap_or_default());
            // Floats cannot tell large integers apart.
            x.total_cmp(&y).then(a.as_i64().cmp(&b.as_i64()))
        }
        (Value::String(a), Value::String(b)) => a.cmp(b),
        _ => rank(a).cmp(&rank(b)),
    }
}

fn rank(value: &Value) -> u8 {
    match value {
        Value::Null => 0,
        Value::Bool(truth) => 1 + u8::from(*truth),
        Value::Number(_) => 3,
        Value::String(_) => 4,
        Value::Array(_) => 5,
        Value::Object(_) => 6,
    }
}

fn quote(value: Option<&Value>) -> Quote {
    let Some(text) = value.map(Value::to_string) else { return Quote::ListEnd };
    let shown: String = text.chars().take(QUOTE_WIDTH).collect();
    Quote::Text(visible(&shown) + if shown.len() < text.len() { "…" } else { "" })
}
