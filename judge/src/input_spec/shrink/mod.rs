//! Makes a failing input smaller while keeping it valid.
//!
//! `survey` lists edits, boldest first. `edit` applies one, `repair` makes the rest of the input
//! agree with it, and `shrinker` offers the result if it is valid and really simpler.

mod cut;
mod edit;
mod repair;
mod shrinker;
mod survey;

pub(super) use edit::{Path, at};
pub(super) use repair::repair;
pub use shrinker::Shrinker;
