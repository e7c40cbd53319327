//! Turns what a driver wrote into the text that is compared, checked or stored.

use serde_json::Value;

use super::invocation::{Invocation, Target};
use super::types::{Origin, check};
use super::wire::Reply;
use crate::model::{BadResult, Type};

#[derive(Clone, Copy)]
pub enum Notation<'a> {
    Json,
    /// A line for each call, as a whole program would print it, with these words for false and true.
    Lines([&'a str; 2]),
}

pub struct Results {
    /// A bad result is in it too, as far as it can be written.
    pub text: String,
    pub fault: Option<BadResult>,
}

pub fn write_results(reply: &[u8], calls: &[Invocation], notation: Notation) -> Results {
    let (mut reply, mut values, mut fault) = (Reply::new(reply), Vec::new(), None);
    for call in calls {
        let Some((value, own_fault)) = answer(&mut reply, call) else {
            fault = Some(BadResult::Missing);
            break;
        };
        values.push(value);
        fault = own_fault;
        if fault.is_some() {
            break;
        }
    }
    let is_class = calls.first().is_some_and(|call| call.target == Target::New);
    let text = match notation {
        Notation::Json if is_class && !values.is_empty() => format!("{}\n", Value::from(values)),
        Notation::Json => values.iter().map(|value| format!("{value}\n")).collect(),
        Notation::Lines(truths) => values.iter().map(|value| words(value, truths) + "\n").collect(),
    };
    Results { text, fault }
}

fn answer(reply: &mut Reply, call: &Invocation) -> Option<(Value, Option<BadResult>)> {
    let returned = reply.next_value()?;
    let (mut value, kind) = match (call.changes, &call.result) {
        (None, None) => return Some((Value::Null, None)),
        (None, Some(kind)) => (returned, kind),
        (Some(place), None) => (reply.next_value()?, &call.arguments[place].1),
        (Some(place), Some(_)) => {
            let mut changed = reply.next_value()?;
            match (&mut changed, returned.as_u64()) {
                (Value::Array(items), Some(length)) if length as usize <= items.len() => {
                    items.truncate(length as usize)
                }
                _ => return Some((returned, Some(BadResult::Length))),
            }
            (changed, &call.arguments[place].1)
        }
    };
    settle(&mut value, kind);
    let fault = check(&value, kind, Origin::Result).err().map(|stray| match stray.is_null {
        _ if reply.has_cycle => BadResult::Cycle,
        true => BadResult::Null,
        false => BadResult::Type,
    });
    Some((value, fault))
}

/// Gives one spelling to what the languages return in several.
fn settle(value: &mut Value, kind: &Type) {
    match (kind, &mut *value) {
        (Type::List(item), Value::Array(items)) => {
            items.iter_mut().for_each(|own| settle(own, item))
        }
        (Type::ListNode | Type::TreeNode, Value::Null) => *value = Value::Array(Vec::new()),
        (Type::TreeNode, Value::Array(items)) => {
            while items.pop_if(|last| last.is_null()).is_some() {}
        }
        (Type::Float, Value::Number(number)) => *value = number.as_f64().into(),
        (Type::Bool, Value::Number(number)) => {
            if let Some(bit @ (0 | 1)) = number.as_u64() {
                *value = (bit == 1).into();
            }
        }
        // Go has no type for a character.
        (Type::Char, Value::Number(code)) => {
            let character = code.as_u64().and_then(|code| char::from_u32(code.try_into().ok()?));
            character.into_iter().for_each(|character| *value = character.to_string().into());
        }
        _ => {}
    }
}

fn words(value: &Value, truths: [&str; 2]) -> String {
    match value {
        Value::Bool(truth) => truths[usize::from(*truth)].into(),
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            items.iter().map(|item| words(item, truths)).collect::<Vec<_>>().join(" ")
        }
        other => other.to_string(),
    }
}
