//! Turns a candidate's files, on disk or in memory, into a program that can be run.

mod builder;
mod cargo;
mod command;
mod compile;
mod compiler;
mod dispatch;
mod hints;
mod java;
mod program;
mod toolchain;

pub use builder::{Build, BuildOptions, Builder};
pub use program::Program;
