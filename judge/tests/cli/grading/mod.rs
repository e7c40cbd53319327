//! `judge grade` and `judge merge`.

mod browser;
mod class;
pub mod fixtures;
mod formats;
mod html;
mod lone;
mod reuse;
mod shards;
mod workflow;
mod zips;
