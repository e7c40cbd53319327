//! The languages that the judge knows. Each is a row of `languages.toml`.

mod row;
mod table;
mod template;

pub use row::Language;
pub use table::Languages;
pub use template::{Template, Values};
