//! Text as people save it, in; text that is safe to show, out.

mod clean;
mod names;
mod visible;
mod words;

pub use clean::*;
pub use names::*;
pub use visible::{lossy, printable, printable_lines, visible};
pub use words::*;
