//! Whether a JSON value has a type.

use serde_json::Value;

use crate::model::Type;

/// The part of a value that does not have its type. It holds none of the value.
pub struct Stray {
    /// Such as `[2][0]`; empty for the whole.
    pub path: String,
    pub wanted: String,
    pub is_null: bool,
}

/// Who made a value. A function's result is not held to 32 bits, as the comparison will find it wrong.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Argument,
    Result,
}

pub fn check(value: &Value, kind: &Type, origin: Origin) -> Result<(), Stray> {
    let each = |items: &[Value], check_item: &dyn Fn(&Value) -> Result<(), Stray>| {
        items.iter().enumerate().try_for_each(|(place, item)| {
            check_item(item)
                .map_err(|stray| Stray { path: format!("[{place}]{}", stray.path), ..stray })
        })
    };
    let fits = match (kind, value) {
        (Type::List(item), Value::Array(items)) => {
            return each(items, &|own| check(own, item, origin));
        }
        (Type::ListNode, Value::Array(items)) => {
            return each(items, &|own| check(own, &Type::Int, origin));
        }
        (Type::TreeNode, Value::Array(items)) if is_tree(items) => {
            return each(items, &|own| {
                if own.is_null() { Ok(()) } else { check(own, &Type::Int, origin) }
            });
        }
        (Type::Int, _) if origin == Origin::Argument => {
            value.as_i64().is_some_and(|number| i32::try_from(number).is_ok())
        }
        (Type::Int | Type::Long, _) => value.is_i64(),
        (Type::Float, _) => value.is_number(),
        (Type::Bool, _) => value.is_boolean(),
        (Type::Char, Value::String(text)) => text.chars().count() == 1,
        (Type::String, _) => value.is_string(),
        _ => false,
    };
    let stray = || Stray { path: String::new(), wanted: in_words(kind), is_null: value.is_null() };
    fits.then_some(()).ok_or_else(stray)
}

/// In level order, every node but the root needs a parent with a place for it.
fn is_tree(items: &[Value]) -> bool {
    let mut open_places = 1usize;
    items.iter().all(|item| {
        let has_place = open_places > 0;
        open_places = open_places.saturating_sub(1) + if item.is_null() { 0 } else { 2 };
        has_place || item.is_null()
    })
}

fn in_words(kind: &Type) -> String {
    match kind {
        Type::Int => "an `int`, of up to 32 bits".into(),
        Type::Long => "a `long`, of up to 64 bits".into(),
        Type::ListNode => "a `ListNode`, such as [1,2,3]".into(),
        Type::TreeNode => "a `TreeNode` in level order, such as [1,null,2]".into(),
        Type::List(_) => format!("a list, `{kind}`"),
        _ => format!("a `{kind}`"),
    }
}
