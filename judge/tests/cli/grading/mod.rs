//! `judge grade` and `judge merge`.

mod advice;
mod aliases;
mod attempts;
mod browser;
mod class;
mod collect;
mod disputed;
mod feedback;
pub mod fixtures;
mod formats;
mod gradebook;
mod html;
mod keep;
mod lone;
mod names;
mod reuse;
mod rosters;
mod saved;
mod shards;
mod sites;
mod workflow;
mod zips;
