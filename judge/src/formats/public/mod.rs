//! What solvers may be given of a problem: in a handout, on a page or in a package's statement.

mod leaks;
mod links;
mod needed;
mod prose;
mod secrets;

pub use leaks::{check_tests_and_statement, leak, withhold};
pub use links::{
    LeftOut, PICTURES, find_picture, goes_down, is_picture, linked_file, linked_files,
};
pub use needed::files_of;
pub use prose::{Formula, Picture, Piece, note_on_link, prose};
pub use secrets::Secrets;
