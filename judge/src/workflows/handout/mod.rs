//! A problem set for solvers. `contents` lists what may go in, and refuses what is on that list
//! but hidden too.

mod contents;
mod folder;

pub use folder::export_handout;
