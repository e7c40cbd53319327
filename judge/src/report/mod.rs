//! How results are worded and drawn: one file, or one folder, for each output format.

mod csv;
pub mod feedback;
mod format;
mod github;
mod gradescope;
mod html;
pub mod json;
pub mod junit;
pub mod markdown;
mod outcome;
pub mod plain;
pub mod scores;
pub mod terminal;
pub mod words;

pub use format::Format;
