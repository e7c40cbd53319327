//! Stores folders and small notes by hash. Any number of judges may share it, and nothing that is
//! damaged or half written is ever handed out.

mod entry;
mod notes;
mod seal;
mod store;
mod trim;

pub use entry::Entry;
pub use store::{Cache, Key};
