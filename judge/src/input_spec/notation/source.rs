//! What a notation offers to the walk that checks an input.

use std::fmt;

use crate::input_spec::description::{Field, Repeat, Role};
use crate::input_spec::env::Env;
use crate::input_spec::expr::FieldId;
use crate::input_spec::value::Value;

/// The first place where an input departs from its description.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// Quotes only the description.
    pub expected: String,
    /// Quotes the input, with control characters escaped.
    pub found: String,
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, expected, found } = self;
        write!(f, "line {line}, column {column}: expected {expected}, found {found}")
    }
}

/// An input that gives its values in the order of the description.
pub trait Source {
    /// Later places are greater.
    type Place: Clone + Ord;

    /// How far it has been read.
    fn here(&self) -> Self::Place;

    /// Where the field's next value begins.
    fn start_of(&self, id: FieldId) -> Self::Place;

    fn error(&self, at: Self::Place, expected: String, found: String) -> InputError;

    /// The field's next value, which fits its type and has a length for each of its dimensions.
    fn field(&mut self, id: FieldId, lengths: &[i128], env: &Env) -> Result<Value, InputError>;

    /// Starts another round after so many, or else steps out of the repeat. `count` is how many
    /// rounds it must have, unless it runs until something.
    fn has_round(
        &mut self,
        repeat: &Repeat,
        done: i128,
        count: Option<i128>,
        env: &Env,
    ) -> Result<bool, InputError>;

    /// Makes sure that nothing is left.
    fn finish(&self) -> Result<(), InputError>;
}

impl Field {
    /// What an error says was expected: its one value, or that at this index of its list.
    pub(super) fn expectation(&self, index: Option<i128>) -> String {
        match index {
            None if self.role == Role::Word => format!("one of {}", self.written),
            Some(index) => format!("value {} of `{}` ({})", index + 1, self.name, self.written),
            None => format!("`{}` ({})", self.name, self.written),
        }
    }
}
