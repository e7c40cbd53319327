//! Landlock: what a program may read and write.
//!
//! Each program gets a domain of its own, which also keeps it from tracing any process outside, or
//! reading its memory, environment and open files through `/proc`.

use std::ffi::OsStr;
use std::io;
use std::num::NonZeroU32;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::Path;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope,
};
use rustix::fs::{FileType, Mode, OFlags};
use rustix::io::Errno;
use rustix::process::{Resource, getrlimit};

use super::super::Job;
use super::super::wire::ABI_VARIABLE;

const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// What a keeper needs for its other work.
const SPARE_DESCRIPTORS: u64 = 64;

pub struct Rules {
    ruleset: OwnedFd,
    /// A rule holds for an inode, and 9P (as under WSL's drives) gives a path a new one unless it is open.
    _pinned: Vec<OwnedFd>,
}

impl AsFd for Rules {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.ruleset.as_fd()
    }
}

/// The kernel's Landlock ABI, or an older one that the user asks for; 0 if it has none.
pub fn abi() -> u32 {
    const ASK_FOR_VERSION: u32 = 1;
    // SAFETY: with this flag the kernel reads no memory.
    let newest = unsafe {
        libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION)
    };
    let wanted = std::env::var(ABI_VARIABLE).ok().and_then(|it| it.parse::<NonZeroU32>().ok());
    (newest.max(0) as u32).min(wanted.map_or(u32::MAX, u32::from))
}

pub fn rules(abi: u32, job: &Job, scratch: &Path) -> io::Result<Rules> {
    let abi = ABI::from(abi as i32);
    let failed = |cause: RulesetError| io::Error::other(format!("Landlock failed: {cause}"));
    let (all, read) = (AccessFs::from_all(abi), AccessFs::from_read(abi));

    // Only what this ABI has is asked for, so nothing can be dropped in silence.
    let mut ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    if !Scope::from_all(abi).is_empty() {
        ruleset = ruleset.scope(Scope::from_all(abi)).map_err(failed)?;
    }
    let mut ruleset = ruleset.handle_access(all).and_then(Ruleset::create).map_err(failed)?;

    let readable = job.readable.iter().map(|path| path.as_os_str()).chain([OsStr::new("/proc")]);
    let folders = job.writable.iter().map(|path| path.as_os_str()).chain([scratch.as_os_str()]);
    let grants = (readable.map(|path| (path, read)))
        .chain(folders.map(|path| (path, all & !(AccessFs::MakeChar | AccessFs::MakeBlock))))
        .chain(DEVICES.map(|path| (OsStr::new(path), all)));
    let (mut pinned, descriptors) =
        (Vec::new(), getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX));
    for (path, mut access) in grants {
        let file = match rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            Ok(file) => file,
            Err(Errno::NOENT | Errno::ACCESS) => continue,
            Err(cause) => return Err(cause.into()),
        };
        if !FileType::from_raw_mode(rustix::fs::fstat(&file)?.st_mode).is_dir() {
            access &= AccessFs::from_file(abi);
        }
        ruleset = ruleset.add_rule(PathBeneath::new(&file, access)).map_err(failed)?;
        if pinned.len() as u64 + SPARE_DESCRIPTORS < descriptors {
            pinned.push(file);
        }
    }
    let ruleset = Option::from(ruleset).ok_or_else(|| io::Error::other("Landlock gave no ruleset"));
    Ok(Rules { ruleset: ruleset?, _pinned: pinned })
}

/// Binds the calling process for good.
pub fn restrict(rules: &Rules) -> io::Result<()> {
    // SAFETY: no pointers are involved.
    match unsafe { libc::syscall(libc::SYS_landlock_restrict_self, rules.ruleset.as_raw_fd(), 0) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}
