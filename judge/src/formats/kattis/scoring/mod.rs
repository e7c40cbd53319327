//! A scoring package's tree of folders, as our flat list of groups.

mod current;
mod folder;
mod groups;
mod legacy;

pub use folder::Folder;
pub use groups::add_groups;
