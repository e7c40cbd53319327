//! Confinement on Linux. Landlock and seccomp are the baseline; namespaces are added where allowed.

mod broker;
mod confinement;
mod files;
mod filter;
mod fork_server;
mod namespaces;
mod procfs;
mod spawn;
mod system;

pub use confinement::{Confinement, split};
pub use procfs::{children_but, kill_descendants, shared_memory, unnamed_bytes, usage};
pub use system::{
    WAIT_FOR_ALL, close_inherited_files, has_one_thread, kill, own_binary, seal, unnamed_file,
    widen_pipe,
};
