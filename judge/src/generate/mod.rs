//! Checks, draws and shrinks a problem's inputs, with its description, its input validator and its generator.

mod check;
mod draw;
mod fresh;
mod groups;
mod print;
mod shrink;

pub use check::{GroupRule, Inputs, InvalidInput, description, undescribed};
pub use draw::{Draw, IfHard, random_seed};
pub use fresh::FreshCases;
pub use groups::grouped;
pub use shrink::{Patience, Retried, Shrinking};
