//! Checks a problem itself: its cases, its checker, its known programs and its time limit.

mod bounds;
mod cases;
mod checks;
mod commands;
mod groups;
mod junk;
mod margin;
mod programs;
mod subject;
mod tolerance;
mod update;

pub use checks::verify;
pub use subject::VerifyOptions;
