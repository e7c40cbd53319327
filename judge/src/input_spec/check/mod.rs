//! From a syntax tree to a checked description: resolves names, types and bounds.

mod arithmetic;
mod big;
mod block;
mod checker;
mod edges;
mod field;
mod rule;
mod values;

pub use arithmetic::constant;
pub use block::{Checked, check};
