//! Checks and makes a problem's inputs, with its description, its input validator and its generator.

mod check;
mod fresh;
mod make;
mod print;

pub use check::{Inputs, InvalidInput};
pub use fresh::FreshCases;
pub use make::{MOST_RANDOM_SIZE, random_seed};
