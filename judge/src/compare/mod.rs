//! Decides whether two outputs agree, reading each once and in bounded memory.

mod cursor;
mod likely;
mod mismatch;
mod modes;
mod number;
#[cfg(test)]
mod tests;
mod values;

pub use likely::likely_cause;
pub use mismatch::compare;
