//! Looks for an input on which a candidate fails: random ones first, then the largest.

mod duel;
mod full_size;
mod growth;
mod ladder;
mod overflow;
mod report;
mod search;

pub use duel::StressOptions;
pub use report::stress;
