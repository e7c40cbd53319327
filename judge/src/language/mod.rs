//! The languages that the judge knows. Each is a row of `languages.toml`.

mod table;
mod template;

pub use table::{Language, Languages};
pub use template::{Template, Values};
