//! CodinGame contributions, as JSON or as the pasted page.

mod contribution;
mod json;
mod markup;
mod page;
mod solution;
mod stub;

pub use json::read_json;
pub use page::{is_page, read_page};
