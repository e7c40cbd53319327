//! Text as people save it, in; text that is safe to show, out.

mod clean;
mod formula;
mod names;
mod visible;
mod words;

pub use clean::*;
pub use formula::{formula_as_text, signs, take_tex_piece};
pub use names::*;
pub use visible::{lossy, printable, printable_lines, visible};
pub use words::*;
