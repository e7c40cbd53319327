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
mod java;
mod javascript;
mod preamble;
mod python;
mod routine;
mod rust;
mod table;
mod typescript;

pub(super) use attach::{Attached, attach};
pub use binding::Binding;
pub(super) use driver::DRIVER;
pub(super) use java::{JAVA_DRIVER, JAVA_DRIVER_FILE};
pub(super) use python::PYTHON_IMPORTS;
pub use table::starter;
