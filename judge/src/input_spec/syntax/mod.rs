//! From a description's text to its syntax tree. Nothing here knows what a name stands for.

mod arithmetic;
mod block;
mod kind;
mod lexer;
mod parser;
mod rule;
pub mod tree;

pub use block::parse;
pub use rule::{Clause, clauses};
