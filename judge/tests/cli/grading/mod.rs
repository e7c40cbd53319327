//! `judge grade` and `judge merge`.

mod aliases;
mod assignment;
mod attempts;
mod browser;
mod class;
mod classmates;
mod collect;
mod disputed;
mod feedback;
pub mod fixtures;
mod formats;
mod gradebook;
mod html;
mod html_grades;
mod keep;
mod lone;
mod names;
mod reuse;
mod rosters;
mod saved;
mod shards;
mod sites;
mod standings;
mod tars;
mod teams;
mod workflow;
mod zips;
