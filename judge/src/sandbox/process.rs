//! Child processes of a process that has one thread.

use std::io;

/// Gives the child's id in the parent, and `None` in the child.
pub fn fork() -> io::Result<Option<i32>> {
    // SAFETY: every caller has one thread, so the child may do anything.
    match unsafe { libc::fork() } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        child => Ok(Some(child)),
    }
}

/// The child's exit code, if it had one.
pub fn wait_for(child: i32) -> io::Result<Option<i32>> {
    use rustix::process::{Pid, WaitOptions, waitpid};
    let ended = rustix::io::retry_on_intr(|| waitpid(Pid::from_raw(child), WaitOptions::empty()))?;
    Ok(ended.and_then(|(_, status)| status.exit_status()))
}
