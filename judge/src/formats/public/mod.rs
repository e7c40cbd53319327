//! What solvers may be given of a problem, in a handout or in a package's statement.

mod links;
mod needed;
mod secrets;

pub use links::{
    LeftOut, PICTURES, find_picture, goes_down, html_addresses, is_picture, linked_file,
    linked_files,
};
pub use needed::files_of;
pub use secrets::Secrets;
