//! Our types, from those of Python, Java, C++ and the site's `metaData`.

use serde_json::Value;

use super::pattern::Pattern;
use crate::model::Type;
use crate::text::is_among;

const MOST_DEPTH: usize = 4;
const LISTS: &str = "[] list vector arraylist sequence";
/// Words that leave the values as they are.
const DECORATIONS: &str = "optional none const final std typing java util public private \
    protected static inline virtual explicit constexpr synchronized";

static PIECE: Pattern = Pattern::new(r"\w+|\[\]");

/// A type as it was written, which is none of ours.
pub struct Unknown(pub String);

/// `None` for `void`.
pub fn read_type(written: &str) -> Result<Option<Type>, Unknown> {
    let lower = written.to_lowercase();
    let (lists, mut words): (Vec<_>, Vec<_>) =
        PIECE.all(&lower).into_iter().partition(|piece| is_among(LISTS, piece));
    words.retain(|word| !is_among(DECORATIONS, word));
    let plain = match words[..] {
        _ if lists.len() > MOST_DEPTH => return Err(Unknown(written.into())),
        [] | ["void"] if lists.is_empty() => return Ok(None),
        ["int" | "integer"] => Type::Int,
        ["long" | "int64_t" | "uint32_t"] | ["long", "long"] | ["long", "long", "int"] => {
            Type::Long
        }
        ["float" | "double"] => Type::Float,
        ["bool" | "boolean"] => Type::Bool,
        ["char" | "character"] => Type::Char,
        ["str" | "string"] => Type::String,
        ["listnode"] => Type::ListNode,
        ["treenode"] => Type::TreeNode,
        _ => return Err(Unknown(written.into())),
    };
    Ok(Some(lists.iter().fold(plain, |item, _| Type::list_of(item))))
}

/// Makes `new` the innermost type, if that is `old`.
pub fn replace_innermost(kind: &mut Type, old: &Type, new: &Type) {
    match kind {
        Type::List(item) => replace_innermost(item, old, new),
        plain if plain == old => *plain = new.clone(),
        _ => {}
    }
}

/// How many indices lead to one value. The nodes of a linked list or a tree count as a list.
pub fn depth(kind: &Type) -> usize {
    match kind {
        Type::List(item) => 1 + depth(item),
        Type::ListNode | Type::TreeNode => 1,
        _ => 0,
    }
}

/// The values in it that are no lists.
pub fn leaves(value: &Value) -> Vec<&Value> {
    match value {
        Value::Array(items) => items.iter().flat_map(leaves).collect(),
        plain => vec![plain],
    }
}
