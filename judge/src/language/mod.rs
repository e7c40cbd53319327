//! The languages that the judge knows. Each is a row of `languages.toml`.

mod code;
mod table;
mod template;

pub use code::Code;
pub use table::{Language, Languages};
pub use template::{Template, Values};
