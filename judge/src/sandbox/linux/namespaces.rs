//! A keeper's own process ids and mounts. When it ends, the kernel kills all that it started.

use std::ffi::CString;
use std::fs;
use std::io;
use std::path::Path;

use rustix::mount::{MountFlags, MountPropagationFlags, mount, mount_bind, mount_change};
use rustix::process::{getegid, geteuid};
use rustix::thread::{CapabilitySet, capabilities};

use super::super::SCRATCH_BYTES;

/// A hard ceiling above any job's own limit, which is only checked at intervals.
const MOST_PROCESS_IDS: &str = "2400";
const MOST_FILES: u64 = 65_536;

/// The ids of a user and a group.
type Identity = (u32, u32);

/// Who the keeper is, if it needs a user namespace.
pub fn identity_to_keep() -> Option<Identity> {
    let is_administrator =
        capabilities(None).is_ok_and(|sets| sets.effective.contains(CapabilitySet::SYS_ADMIN));
    (!is_administrator).then(|| (geteuid().as_raw(), getegid().as_raw()))
}

/// As `fork`, with the child as the first process of new namespaces.
pub fn fork(identity: Option<Identity>) -> io::Result<Option<i32>> {
    let user = if identity.is_some() { libc::CLONE_NEWUSER } else { 0 };
    let flags = user | libc::CLONE_NEWPID | libc::CLONE_NEWNS | libc::SIGCHLD;
    // SAFETY: with no stack given this is a fork, and a keeper has one thread.
    match unsafe { libc::syscall(libc::SYS_clone, flags, 0usize, 0usize, 0usize, 0usize) } {
        -1 => Err(io::Error::last_os_error()),
        0 => Ok(None),
        child => Ok(Some(child as i32)),
    }
}

pub fn set_up(identity: Option<Identity>, scratch: &Path, private_shm: bool) -> io::Result<()> {
    if let Some((user, group)) = identity {
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{user} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{group} {group} 1"))?;
    }
    mount_change("/", MountPropagationFlags::DOWNSTREAM | MountPropagationFlags::REC)?;
    let plain = MountFlags::NOSUID | MountFlags::NODEV;
    mount("proc", "/proc", "proc", plain | MountFlags::NOEXEC, None)?;
    let options = CString::new(format!("size={SCRATCH_BYTES},nr_inodes={MOST_FILES},mode=700"))?;
    mount("scratch", scratch, "tmpfs", plain, options.as_c_str())?;
    if private_shm {
        let _ = mount_bind(scratch, "/dev/shm");
    }
    // Before Linux 6.14 this file sets the limit of the whole machine.
    if kernel_version() >= (6, 14) {
        let _ = fs::write("/proc/sys/kernel/pid_max", MOST_PROCESS_IDS);
    }
    Ok(())
}

fn kernel_version() -> (u32, u32) {
    let release = fs::read_to_string("/proc/sys/kernel/osrelease").unwrap_or_default();
    let mut numbers =
        release.split(|c: char| !c.is_ascii_digit()).map(|part| part.parse().unwrap_or(0));
    (numbers.next().unwrap_or(0), numbers.next().unwrap_or(0))
}
