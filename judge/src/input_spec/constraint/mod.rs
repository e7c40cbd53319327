//! The rules that chance would not meet. Each has one home, for how it is checked, how random
//! values are made to meet it, and how it is restored after a shrinking edit.

pub mod distinct;
mod draft;
mod flaw;
pub mod graph;
mod list;
mod quota;
mod total;

pub use list::{Constraint, Constraints};
