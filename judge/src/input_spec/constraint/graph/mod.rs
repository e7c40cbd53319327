//! The rules about graphs.

mod check;
mod construct;
mod repair;

pub use check::{Edge, has_directed_cycle, parts, renumbered, repeated};
pub use construct::{GraphShape, build};
pub use repair::remove_vertices;
