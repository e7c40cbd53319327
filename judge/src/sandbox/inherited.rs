//! What the judge inherits from its parent, and every program would inherit in turn.

use std::path::Path;

use rustix::process::Resource::{self, As, Cpu, Data, Fsize, Nofile, Nproc, Stack};
use rustix::process::{Rlimit, getrlimit, setrlimit};

use super::execution::{Job, OPEN_FILES, SCRATCH_BYTES};
use crate::model::{Error, HostLimit, Result};

/// Runtimes reserve this much address space beside the memory that they use.
const RESERVED_BYTES: u64 = 16 << 30;
/// With fewer open files, programs would fail through no fault of theirs.
const FEWEST_FILES: u64 = 128;
const FILES_PER_PROGRAM: u64 = 16;
/// macOS refuses more open files.
const PLENTY_OF_FILES: u64 = 10_240;

/// Lifts every limit as far as the judge may, and lets it wait for its children. Call it first.
pub fn reset_inherited() {
    // SAFETY: no handler is involved.
    unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
    for resource in [As, Cpu, Data, Fsize, Nofile, Nproc, Stack] {
        let Rlimit { current, maximum } = getrlimit(resource);
        // Root may raise the ceiling itself.
        let is_raised =
            maximum.is_some() && setrlimit(resource, Rlimit { current, maximum: None }).is_ok();
        let maximum = maximum.filter(|_| !is_raised);
        let current = match resource {
            Stack => continue, // Each program gets a size of its own.
            Nofile => current.max(Some(maximum.unwrap_or(u64::MAX).min(PLENTY_OF_FILES))),
            _ => maximum,
        };
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
}

impl Job {
    /// The machine's limits that are below what this job is promised.
    pub fn host_limits(&self) -> Vec<HostLimit> {
        let below = |resource, needed: u64| Some(ceiling(resource)).filter(|&most| most < needed);
        let reserved = self.limits.memory + RESERVED_BYTES;
        let limits = [
            below(Stack, self.stack_bytes()).map(HostLimit::Stack),
            below(As, reserved).map(HostLimit::AddressSpace),
            below(Data, reserved).map(HostLimit::Data),
            below(Fsize, self.writable_bytes.max(SCRATCH_BYTES)).map(HostLimit::FileSize),
            below(Cpu, self.cutoff.as_secs() + 1).map(HostLimit::CpuSeconds),
            below(Nofile, OPEN_FILES).map(HostLimit::OpenFiles),
            Some(task_ceiling()).filter(|&most| most < self.tasks).map(HostLimit::Tasks),
        ];
        limits.into_iter().flatten().collect()
    }
}

/// The most processes and threads that the judge and all its programs may have together.
pub fn task_ceiling() -> u64 {
    let groups = std::fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let of_groups = groups.lines().filter_map(|line| {
        let (controller, group) = line.split_once(':')?.1.split_once(':')?;
        let file =
            |group: &Path| format!("/sys/fs/cgroup/{controller}{}/pids.max", group.display());
        let most = |group| std::fs::read_to_string(file(group)).ok()?.trim().parse().ok();
        ["", "pids"]
            .contains(&controller)
            .then(|| Path::new(group).ancestors().filter_map(most).min())?
    });
    let is_exempt = rustix::process::getuid().is_root();
    of_groups.fold(if is_exempt { u64::MAX } else { ceiling(Nproc) }, u64::min)
}

/// How many programs the judge has enough open files for.
pub fn most_programs() -> Result<usize> {
    match ceiling(Nofile) {
        ..FEWEST_FILES => Err(Error::new("too few file descriptors are allowed")
            .help("raise the limit with `ulimit -n 1024`")),
        files => Ok((files / FILES_PER_PROGRAM) as usize),
    }
}

fn ceiling(resource: Resource) -> u64 {
    getrlimit(resource).maximum.unwrap_or(u64::MAX)
}
