//! Puts the pieces together: once for a keeper, and then for each program.

use std::ffi::c_void;
use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::process::{Signal, getpid, set_child_subreaper, set_parent_process_death_signal};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::super::plan::Plan;
use super::super::process::{fork, wait_for};
use super::super::{Features, Job};
use super::broker::{self, SyscallBroker};
use super::files::{self, Rules};
use super::filter::{self, trusted_call};
use super::namespaces;

const CHILD_STACK_BYTES: usize = 64 << 10;
/// The exit code of an inner process whose namespaces turned out to be of no use.
const NO_NAMESPACES: i32 = 77;

pub struct Confinement {
    features: Features,
    scratch: PathBuf,
    listener: Option<OwnedFd>,
    /// The Landlock rules of the last job, with its series.
    rules: Option<(Rules, Option<u64>)>,
    child_stack: Vec<u128>,
}

/// Returns at once in the inner process, and with `None` in the outer when the inner has ended.
pub fn split(scratch: &Path, confine: bool, private_shm: bool) -> io::Result<Option<Confinement>> {
    // `pkill judge` must not hit the processes that clean up after the judge.
    rustix::thread::set_name(c"keeper")?;
    set_child_subreaper(Some(getpid()))?;
    let identity = namespaces::identity_to_keep();
    if confine && let Ok(forked) = namespaces::fork(identity) {
        // Ubuntu lets the fork succeed and forbids the set-up, so only trying it tells.
        match forked {
            None if namespaces::set_up(identity, scratch, private_shm).is_err() => {
                std::process::exit(NO_NAMESPACES)
            }
            None => return Confinement::enter(scratch, true, true).map(Some),
            Some(inner) if wait_for(inner)? != Some(NO_NAMESPACES) => return Ok(None),
            Some(_) => {}
        }
    }
    match fork()? {
        Some(inner) => wait_for(inner).map(|_| None),
        None => Confinement::enter(scratch, confine, false).map(Some),
    }
}

impl Confinement {
    fn enter(scratch: &Path, confine: bool, namespaces: bool) -> io::Result<Self> {
        set_child_subreaper(Some(getpid()))?;
        let (mut features, mut listener) = (Features::default(), None);
        if confine {
            drop_privileges()?;
            let landlock = files::abi();
            let installed = filter::install(namespaces, landlock);
            let seccomp = installed.is_ok();
            listener = installed.ok().flatten().inspect(broker::hand_over_directly);
            features = Features { landlock, seccomp, broker: listener.is_some(), namespaces };
        }
        let child_stack = Vec::with_capacity(CHILD_STACK_BYTES / size_of::<u128>());
        Ok(Self { features, scratch: scratch.into(), listener, rules: None, child_stack })
    }

    pub fn features(&self) -> Features {
        self.features
    }

    pub fn prepare(&mut self, job: &Job) -> io::Result<()> {
        // A rule holds for a file, not for its name, and writable folders come and go under the same names.
        let series = job.series.filter(|_| job.writable.is_empty());
        let unchanged = series.is_some() && self.rules.as_ref().is_some_and(|it| it.1 == series);
        if self.features.landlock > 0 && !unchanged {
            // The old rules hold files open.
            self.rules = None;
            self.rules = Some((files::rules(self.features.landlock, job, &self.scratch)?, series));
        }
        Ok(())
    }

    /// Becomes readable when a program waits for the broker.
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    pub fn answer_request(&self, program: i32, job: &Job) {
        if let Some(listener) = self.requests() {
            let (scratch, namespaces) = (&self.scratch, self.features.namespaces);
            SyscallBroker { listener, program, scratch, writable: &job.writable, namespaces }
                .answer_one();
        }
    }
}

/// Root keeps the one right that lets it reach a toolchain in another user's home; Landlock still
/// decides what it can read there.
fn drop_privileges() -> io::Result<()> {
    let is_root = rustix::process::geteuid().is_root();
    let wanted = if is_root { CapabilitySet::DAC_READ_SEARCH } else { CapabilitySet::empty() };
    let kept = capabilities(None)?.permitted & wanted;
    let inheritable = CapabilitySet::empty();
    set_capabilities(None, CapabilitySets { effective: kept, permitted: kept, inheritable })?;
    Ok(rustix::thread::set_no_new_privs(true)?)
}

/// As `vfork`: the child borrows the keeper's memory until it has become the program.
pub fn spawn(plan: &Plan, confinement: &mut Confinement) -> io::Result<i32> {
    struct Shared<'a> {
        plan: &'a Plan,
        rules: Option<&'a Rules>,
        failure: Option<io::Error>,
    }

    extern "C" fn child(shared: *mut c_void) -> i32 {
        // SAFETY: the pointer is to the parent's `Shared`, and the parent is suspended.
        let shared = unsafe { &mut *shared.cast::<Shared>() };
        let enter = || -> io::Result<()> {
            // SAFETY: no pointers are involved.
            unsafe { trusted_call(libc::SYS_setpgid, [0; 5]) }?;
            set_parent_process_death_signal(Some(Signal::KILL))?;
            shared.rules.map_or(Ok(()), files::restrict)
        };
        shared.failure = Some(enter().err().unwrap_or_else(|| shared.plan.become_program()));
        127
    }

    let rules = confinement.rules.as_ref().map(|(rules, _)| rules);
    let mut shared = Shared { plan, rules, failure: None };
    let stack_top = confinement.child_stack.spare_capacity_mut().as_mut_ptr_range().end;
    let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
    // SAFETY: the child runs on a stack of its own and allocates nothing, and this process waits
    // until the child has called `execve` or ended.
    let program = unsafe { libc::clone(child, stack_top.cast(), flags, (&raw mut shared).cast()) };
    match shared.failure {
        _ if program < 0 => Err(io::Error::last_os_error()),
        Some(failure) => wait_for(program).and(Err(failure)),
        None => Ok(program),
    }
}
