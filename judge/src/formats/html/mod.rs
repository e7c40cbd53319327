//! Writes problems' statements as one page, which needs no network and no script.

mod maths;
mod page;
mod prose;
mod samples;
mod text;

pub use page::{Sheet, is_page, page};
