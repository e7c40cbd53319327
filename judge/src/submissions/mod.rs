//! Which files are one program, whose it is, and for which problem.
//!
//! `needs` and `main_file` hold the rules for a program's files. A folder given to `run` and an
//! author's folder in a class both go by them.

mod attempts;
mod author;
mod blackboard;
mod candidate;
pub mod cargo;
mod class;
mod contents;
mod found;
mod gradescope;
mod item;
mod lms;
mod main_file;
mod needs;
mod scope;
mod search;
mod sections;
mod settle;
mod sources;
mod uploads;
mod words;
mod zips;

pub use candidate::{Candidate, ProgramFiles};
pub use class::Class;
pub use found::FoundSubmission;
pub use main_file::{Names, has_main_name};
pub use needs::{Needs, is_module_file};
pub use scope::Scope;
pub use sources::{Files, Role, Sources};
