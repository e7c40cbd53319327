//! Which files are one program, whose it is, and for which problem.
//!
//! A class goes through three steps, and each returns a value:
//!
//! 1. `layout` splits the files into uploads, each of one author.
//! 2. `programs` finds what could start a program in an upload, and the problem that each names.
//! 3. `choice` decides which of those are graded.
//!
//! Whatever a step leaves out has a `Reason`. A folder given to `run` goes through the last two steps.

mod archives;
mod attempts;
mod blackboard;
mod choice;
mod class;
mod download;
mod found;
mod given;
mod gradescope;
mod item;
mod layout;
mod leftovers;
mod lms;
mod modules;
mod people;
mod programs;
mod sections;
mod sorted;
mod upload;

pub use class::Class;
pub use found::FoundSubmission;
pub use given::read_program;
pub use people::Context;
