//! Checks, draws and shrinks a problem's inputs, with its description, its input validator and its generator.

mod check;
mod draw;
mod fresh;
mod print;
mod shrink;

pub use check::{Inputs, InvalidInput};
pub use draw::{Draw, IfHard, random_seed};
pub use fresh::FreshCases;
pub use print::NoInput;
pub use shrink::{Patience, Retried, Shrinking};
