//! Looks for a small input on which a candidate fails: random inputs first, then shrinking.

mod duel;
mod report;
mod search;

pub use duel::StressOptions;
pub use report::stress;
