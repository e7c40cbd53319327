//! Builds a Cargo package.

mod package;
mod unchanged;
mod vendor;
