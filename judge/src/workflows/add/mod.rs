//! Adds cases, once they have been checked in every way that the problem allows.

mod check;
mod folder;
mod one;
mod store;

pub use folder::add_folder;
pub use one::{NewCase, Source, add};
pub use store::{check_name, numbered, save};
