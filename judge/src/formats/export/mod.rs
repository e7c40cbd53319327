//! Writes one of our problems as a Kattis package, of version 2025-09 or legacy.

mod current;
mod data;
mod draft;
mod input_validators;
mod interaction;
mod latex;
mod legacy;
mod maths;
mod package;
mod programs;
mod statement;
mod validator;
mod wrapper;

pub use draft::Version;
pub use package::KattisExport;
