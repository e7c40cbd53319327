//! The files of a Cargo candidate.
//!
//! Cargo obeys files in a package's folder and above it, so it never runs there. The package is
//! copied, with a manifest that stands alone.

mod manifest;
mod target;

pub use manifest::{CopyError, copy};
pub use target::{MANIFEST, Target};
