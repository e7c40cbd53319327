//! One call that a driver is to make.

use serde_json::Value;

use crate::model::Type;

pub struct Invocation {
    pub target: Target,
    /// As the problem spells it.
    pub name: String,
    pub arguments: Vec<(Value, Type)>,
    pub result: Option<Type>,
    /// The place of the argument that is the answer after the call.
    pub changes: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Target {
    /// It stands alone, or is a method of a new `Solution`.
    Function,
    /// The constructor of the problem's class.
    New,
    /// A method of the object that was made last.
    Method,
}
