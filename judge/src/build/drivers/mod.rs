//! Makes a program of a function, by adding a driver: a small `main` that calls it.
//!
//! Each language has its driver as a file here, and a module that attaches it and writes starter code.
//! `function/wire.rs` says what a driver reads and writes.

mod attach;
mod binding;
mod cpp;
mod driver;
mod errors;
mod go;
mod go_source;
mod python;
mod routine;
mod rust;
mod table;

pub(super) use attach::attach;
pub use binding::Binding;
pub(super) use driver::DRIVER;
pub(super) use go::make_up_for_old_go;
pub use table::starter;
