//! Which program some files are, whose it is, and which problem it is for.

mod authors;
mod nearest;
mod neighbours;
mod problem_names;
pub mod program_files;
mod random_classes;
