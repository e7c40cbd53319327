//! Shared parts: what many builds would each work out again, such as a precompiled header.
//!
//! The judge makes a part by building a source of its own with the language's own command, so it
//! holds nothing of any candidate's. Builds may only read it.

mod background;
mod driver;
mod go;
mod offer;
mod part;

pub use background::make_part_if_asked;
pub(super) use offer::Offer;
