//! Small things that Linux does its own way.

use std::fs::File;
use std::io::{self, PipeReader};
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, SealFlags, fcntl_add_seals, memfd_create};

use super::filter::trusted_call;

/// Waits for children that report their end by an unusual signal too.
pub const WAIT_FOR_ALL: i32 = libc::__WALL;

pub fn kill(target: i32) {
    // SAFETY: no pointers are involved.
    let _ = unsafe { trusted_call(libc::SYS_kill, [target.into(), libc::SIGKILL.into(), 0, 0, 0]) };
}

pub fn close_inherited_files() {
    // SAFETY: each caller does this first, and never returns to code that owns such a file.
    unsafe {
        if libc::syscall(libc::SYS_close_range, 3, u32::MAX, 0) != 0 {
            (3..1024).for_each(|file| _ = libc::close(file));
        }
    }
}

pub fn has_one_thread() -> bool {
    // The folder has a link for each thread, and two more.
    rustix::fs::stat("/proc/self/task").is_ok_and(|threads| threads.st_nlink == 3)
}

/// This very binary, even if it has been rebuilt or removed since it started.
pub fn own_binary() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

pub fn unnamed_file() -> io::Result<File> {
    Ok(memfd_create(c"input", MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING)?.into())
}

pub fn seal(file: &File) -> io::Result<()> {
    let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK | SealFlags::SEAL;
    Ok(fcntl_add_seals(file, seals)?)
}

/// A wide pipe lets the program and the judge work at the same time. A wider one is slower, as its
/// pages leave the processor's cache.
pub fn widen_pipe(pipe: &PipeReader) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 256 << 10);
}
