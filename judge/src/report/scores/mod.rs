//! A grading, for a terminal.

mod attention;
mod class;
mod page;

pub use page::{render, render_warnings};
