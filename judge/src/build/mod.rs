//! Turns a candidate's files, on disk or in memory, into a program that can be run.

mod builder;
mod cargo;
mod clues;
mod command;
mod compile;
mod compiler;
mod demand;
mod dependencies;
mod dispatch;
mod drivers;
mod failures;
mod fork_server;
mod hints;
mod installation;
mod java;
mod library;
mod program;
mod recipe;
mod retries;
mod shared;
mod shared_libraries;
mod toolchain;
mod trial;
mod units;
mod warnings;

pub use builder::{Build, BuildOptions, Builder};
pub use drivers::{Binding, starter};
pub use library::{COLLECTED_LIST, Includes};
pub use program::Program;
pub use shared::make_part_if_asked;
