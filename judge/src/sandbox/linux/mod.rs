//! Confinement on Linux. Landlock and seccomp are the baseline; namespaces are added where allowed.
//!
//! Once, each keeper:
//!
//! - enters PID and mount namespaces, if it may, with a `tmpfs` of limited size. The kernel then ends
//!   every process when the keeper ends, and limits the scratch folder;
//! - drops its capabilities. Root keeps one, to reach a toolchain in another user's home folder;
//! - installs a seccomp filter, which programs inherit. It blocks the network and what Landlock does not
//!   cover. A system call that it does not know fails as it would on an older kernel.
//!
//! Each program then enters a Landlock domain, which restricts files, tracing and signals. The `broker`
//! checks single system calls, so that `chmod`, `utimensat`, `tmpfile` and signals work only on the
//! program's own files and processes. It keeps SIGCHLD from being ignored, as the kernel would then
//! discard the children's time. Before Linux 5.19 it also moves and links files, which Landlock would refuse.
//!
//! A keeper watches a socket to the judge. When that closes, it kills the program and removes the scratch folder.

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
pub use procfs::{children_but, kill_descendants, own_peak, shared_memory, unnamed_bytes, usage};
pub use system::{
    WAIT_FOR_ALL, close_inherited_files, has_one_thread, kill, own_binary, seal, unnamed_file,
    widen_pipe,
};
