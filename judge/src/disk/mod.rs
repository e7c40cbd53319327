//! Files and folders: listing them, telling when they change, and writing them safely.

mod durable;
mod files;
mod owned;
mod remove;
mod snapshot;

pub use durable::{Lock, create_file, create_folder, replace};
pub use files::*;
pub use owned::OwnedFolder;
pub use remove::remove;
pub use snapshot::Snapshot;
