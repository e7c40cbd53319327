//! The bytes between the judge and a driver. They need no parsing, so that drivers stay small and fast.
//!
//! A value is a tag and what follows it. Numbers are little-endian, and a count has 32 bits.
//!
//! | Tag | Then | Means |
//! |---|---|---|
//! | `n`, `t`, `f` | | null, true, false |
//! | `i`, `d` | 64 bits | an integer, a float |
//! | `s` | a count, and so many bytes of UTF-8 | a string or a character |
//! | `l` | a count, and so many values | a list |
//! | `I` | a count, and so many times 64 bits | a list of integers |
//! | `L` | an `I` | a linked list; only to a driver |
//! | `T` | an `l` of `i` and `n`, in level order | a tree; only to a driver |
//! | `c` | | a list or a tree with a cycle; only from a driver |
//! | `?` | an `s` with its type's name | anything else; only from a driver |
//!
//! A driver reads a count of calls from standard input. Each call is an `s` with its `Target`, an `s`
//! with its name as the source spells it, an `i` with the place of the argument that it changes or
//! -1, and an `l` of its arguments. After each call the driver adds the result, or `n`, to the file
//! `result`, and then that argument. It writes linked lists and trees as plain lists.

use serde_json::Value;

use super::invocation::Invocation;
use crate::model::Type;

/// Of lists in lists. A driver sends `c` for a list that holds itself.
const MOST_DEPTH: usize = 64;

/// What a driver reads. `spelled` gives a function's name as the source has it.
pub fn request<'a>(calls: &'a [Invocation], spelled: impl Fn(&'a str) -> &'a str) -> Vec<u8> {
    let mut bytes = (calls.len() as u32).to_le_bytes().to_vec();
    for call in calls {
        put_text(&mut bytes, call.target.into());
        put_text(&mut bytes, spelled(&call.name));
        put(&mut bytes, &call.changes.map_or(-1, |place| place as i64).into(), &Type::Int);
        put_count(&mut bytes, b'l', call.arguments.len());
        call.arguments.iter().for_each(|(value, kind)| put(&mut bytes, value, kind));
    }
    bytes
}

/// `value` has the type `kind`.
fn put(bytes: &mut Vec<u8>, value: &Value, kind: &Type) {
    let integer = |value: &Value| value.as_i64().unwrap_or_default().to_le_bytes();
    match (value, kind) {
        (Value::Array(items), Type::List(item)) if matches!(**item, Type::Int | Type::Long) => {
            put_count(bytes, b'I', items.len());
            bytes.extend(items.iter().flat_map(integer));
        }
        (Value::Array(items), Type::List(kind)) => {
            put_count(bytes, b'l', items.len());
            items.iter().for_each(|item| put(bytes, item, kind));
        }
        (Value::Array(_), Type::ListNode) => {
            bytes.push(b'L');
            put(bytes, value, &Type::list_of(Type::Int));
        }
        (Value::Array(items), _) => {
            bytes.push(b'T');
            put_count(bytes, b'l', items.len());
            items.iter().for_each(|item| put(bytes, item, &Type::Int));
        }
        (Value::Number(number), Type::Float) => {
            bytes.push(b'd');
            bytes.extend(number.as_f64().unwrap_or_default().to_le_bytes());
        }
        (Value::Number(_), _) => {
            bytes.push(b'i');
            bytes.extend(integer(value));
        }
        (Value::String(text), _) => put_text(bytes, text),
        (Value::Bool(truth), _) => bytes.push(if *truth { b't' } else { b'f' }),
        (Value::Null | Value::Object(_), _) => bytes.push(b'n'),
    }
}

fn put_count(bytes: &mut Vec<u8>, tag: u8, count: usize) {
    bytes.push(tag);
    bytes.extend((count as u32).to_le_bytes());
}

fn put_text(bytes: &mut Vec<u8>, text: &str) {
    put_count(bytes, b's', text.len());
    bytes.extend(text.as_bytes());
}

/// What a driver wrote. The candidate can write there too, so nothing in it is trusted.
pub struct Reply<'a> {
    rest: &'a [u8],
    /// Whether a value so far had a cycle.
    pub has_cycle: bool,
}

impl<'a> Reply<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, has_cycle: false }
    }

    /// None at the end. What JSON cannot hold comes as an object, which has none of our types.
    pub fn next_value(&mut self) -> Option<Value> {
        self.value(0)
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        let other = |what: Value| serde_json::json!({ "other": what });
        Some(match self.take::<1>().filter(|_| depth < MOST_DEPTH)? {
            [b'n'] => Value::Null,
            [b't'] => true.into(),
            [b'f'] => false.into(),
            [b'i'] => self.integer()?,
            [b'd'] => match f64::from_le_bytes(self.take()?) {
                number if number.is_finite() => number.into(),
                number => other(number.to_string().into()),
            },
            [b's'] => {
                let count = self.count()?;
                String::from_utf8_lossy(self.rest.split_off(..count)?).into()
            }
            [b'l'] => (0..self.count()?).map(|_| self.value(depth + 1)).collect::<Option<_>>()?,
            [b'I'] => (0..self.count()?).map(|_| self.integer()).collect::<Option<_>>()?,
            [b'c'] => {
                self.has_cycle = true;
                other("cycle".into())
            }
            [b'?'] => other(self.value(depth + 1)?),
            _ => return None,
        })
    }

    fn take<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.rest.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.take()?) as usize)
    }

    fn integer(&mut self) -> Option<Value> {
        Some(i64::from_le_bytes(self.take()?).into())
    }
}
