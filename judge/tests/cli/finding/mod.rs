//! Which program some files are, and which problem they mean.

mod neighbours;
pub mod program_files;
