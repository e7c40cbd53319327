//! The languages that the judge knows. Each is a row of `languages.toml`.

mod retry;
mod row;
mod table;
mod template;

pub use retry::Retry;
pub use row::Language;
pub use table::Languages;
pub use template::{Template, Values};
