//! Checks a problem itself: its cases, its checker, its known programs and its time limit.

mod cases;
mod checks;
mod margin;
mod options;
mod programs;
mod update;

pub use checks::verify;
pub use options::VerifyOptions;
