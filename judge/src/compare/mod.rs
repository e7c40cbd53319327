//! Decides whether two outputs agree, reading each once and in bounded memory.

mod cursor;
mod mismatch;
mod modes;
mod number;
#[cfg(test)]
mod tests;

pub use mismatch::compare;
pub use modes::Mode;
