//! How a class list is read, and which of its students an author is.

mod canvas;
mod claims;
mod index;
mod matching;
mod moodle;
mod names;
mod plain;
mod read;
mod table;

pub use canvas::choose_assignment;
pub use index::Index;
pub use matching::match_authors;
pub use read::read;
