//! Files and folders: listing them, telling when they change, and writing them safely.

mod durable;
mod files;
mod snapshot;

pub use durable::{Lock, create_folder, replace};
pub use files::*;

pub use snapshot::Snapshot;
