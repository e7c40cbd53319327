//! The keeper process. It is single-threaded, and small, since a child's peak memory starts from
//! its parent's.

mod disk;
mod named_files;
mod own_files;
mod serve;
mod watch;

pub use serve::{become_keeper, serve_if_keeper};
