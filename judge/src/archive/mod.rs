//! Unpacks a stranger's zip or tar archive, within limits and never outside its target; and
//! writes a zip.

mod kinds;
mod tar;
mod target;
mod zip;

pub use kinds::{unpack, without_ending};
pub use target::Link;
pub use zip::pack;
