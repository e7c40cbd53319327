//! Any other Unix, macOS above all: programs are limited and measured, but not confined.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::BorrowedFd;
use std::path::{Path, PathBuf};

use super::plan::Plan;
use super::process::{fork, wait_for};
use super::{Features, Job, Usage};

pub const WAIT_FOR_ALL: i32 = 0;

pub struct Confinement;

impl Confinement {
    pub fn features(&self) -> Features {
        Features::default()
    }

    pub fn prepare(&mut self, _: &Job, _reads_pipe: bool) -> io::Result<()> {
        Ok(())
    }

    pub fn spawn(&mut self, _: &Job, plan: &Plan) -> io::Result<i32> {
        spawn(plan)
    }

    pub fn fork_servers(&self) -> Vec<i32> {
        Vec::new()
    }

    pub fn retain_fork_servers(&mut self, _living: &[i32]) {}

    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        None
    }

    pub fn answer_request(&self, _program: i32, _: &Job) {}
}

/// Returns at once in the inner process, and with `None` in the outer when the inner has ended.
pub fn split(
    _scratch: &Path,
    _confine: bool,
    _private_shm: bool,
) -> io::Result<Option<Confinement>> {
    match fork()? {
        Some(inner) => wait_for(inner).map(|_| None),
        None => Ok(Some(Confinement)),
    }
}

fn spawn(plan: &Plan) -> io::Result<i32> {
    let (mut failure, mut to_failure) = io::pipe()?;
    let Some(program) = fork()? else {
        let _ = rustix::process::setpgid(None, None);
        let _ =
            to_failure.write_all(&plan.become_program().raw_os_error().unwrap_or(0).to_le_bytes());
        // SAFETY: ends the child without running the parent's destructors.
        unsafe { libc::_exit(127) }
    };
    drop(to_failure);
    let mut code = [0; 4];
    match failure.read_exact(&mut code) {
        Ok(()) => {
            wait_for(program).and(Err(io::Error::from_raw_os_error(i32::from_le_bytes(code))))
        }
        Err(_) => Ok(program),
    }
}

/// Sees the first process only. The rest are counted when they end.
#[cfg(target_os = "macos")]
pub fn usage(program: i32, _others: &[i32]) -> Usage {
    // SAFETY: all zeroes is a valid `proc_taskinfo`, and the kernel is told its size.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        let size = size_of_val(&task) as i32;
        libc::proc_pidinfo(program, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        task
    };
    let (tasks, resident) = (task.pti_threadnum as u64, task.pti_resident_size);
    Usage {
        processes: vec![program],
        tasks,
        resident,
        runnable: task.pti_numrunning > 0,
        ..Usage::default()
    }
}

#[cfg(not(target_os = "macos"))]
pub fn usage(program: i32, _others: &[i32]) -> Usage {
    Usage { processes: vec![program], ..Usage::default() }
}

pub fn shared_memory(_processes: &[i32]) -> Option<u64> {
    None
}

pub fn own_peak() -> Option<u64> {
    None
}

pub fn unnamed_bytes(_processes: &[i32]) -> u64 {
    0
}

pub fn kill(target: i32) {
    // SAFETY: no pointers are involved.
    unsafe { libc::kill(target, libc::SIGKILL) };
}

/// Only the process group can be found here, and the caller kills that.
pub fn kill_descendants() {}

pub fn children_but(_others: &[i32]) -> Vec<i32> {
    Vec::new()
}

pub fn close_inherited_files() {
    for file in 3..256 {
        // SAFETY: each caller does this first, and never returns to code that owns such a file.
        unsafe { libc::close(file) };
    }
}

/// It cannot be told here.
pub fn has_one_thread() -> bool {
    false
}

pub fn own_binary() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub fn unnamed_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub fn seal(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn widen_pipe(_: &PipeReader) {}
