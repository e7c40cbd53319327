//! How results are worded and drawn: one file, or one folder, for each output format.

mod csv;
mod doubts;
pub mod feedback;
mod format;
mod github;
pub mod gradebook;
mod gradescope;
mod groups;
mod html;
pub mod json;
pub mod junit;
pub mod markdown;
mod notes;
mod outcome;
pub mod plain;
pub mod scores;
mod statement;
pub mod terminal;
pub mod unplaced;
pub mod words;

pub use format::Format;
pub use groups::groups_table;
pub use statement::parse_statement;
