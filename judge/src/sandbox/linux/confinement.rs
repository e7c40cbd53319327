//! Puts the pieces together: once for a keeper, and then for each program.

use std::io;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::process::{getpid, set_child_subreaper};
use rustix::thread::{CapabilitySet, CapabilitySets, capabilities, set_capabilities};

use super::super::plan::Plan;
use super::super::process::{fork, wait_for};
use super::super::{Features, Job};
use super::broker::{self, SyscallBroker};
use super::files::{self, Rules};
use super::fork_server::{ForkServers, Surroundings};
use super::spawn::{Group, spawn};
use super::{filter, namespaces};

/// The exit code of an inner process whose namespaces turned out to be of no use.
const NO_NAMESPACES: i32 = 77;

pub struct Confinement {
    features: Features,
    scratch: PathBuf,
    listener: Option<OwnedFd>,
    /// The Landlock rules of the last job, with its series.
    rules: Option<(Rules, Option<u64>)>,
    fork_servers: ForkServers,
    /// Whether the job that was prepared has a fork server.
    is_served: bool,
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
        let (rules, fork_servers, is_served) = Default::default();
        Ok(Self { features, scratch: scratch.into(), listener, rules, fork_servers, is_served })
    }

    pub fn features(&self) -> Features {
        self.features
    }

    /// The scratch folder must still be empty, as a fork server may start in it.
    pub fn prepare(&mut self, job: &Job, reads_pipe: bool) -> io::Result<()> {
        // A rule holds for a file, not for its name, and writable folders come and go under the same names.
        let series = job.series.filter(|_| job.writable.is_empty());
        let unchanged = series.is_some() && self.rules.as_ref().is_some_and(|it| it.1 == series);
        if self.features.landlock > 0 && !unchanged {
            // The old rules hold files open.
            self.rules = None;
            self.rules = Some((files::rules(self.features.landlock, job, &self.scratch)?, series));
        }
        let requests = self.listener.as_ref().map(AsFd::as_fd);
        let around =
            Surroundings { landlock: self.features.landlock, scratch: &self.scratch, requests };
        self.is_served = self.features.protects_fork_servers()
            && self.fork_servers.choose(job, reads_pipe, &around);
        Ok(())
    }

    /// Starts the job that was prepared. Gives its process id, which is its process group's too.
    pub fn spawn(&mut self, job: &Job, plan: &Plan) -> io::Result<i32> {
        let rules = self.rules.as_ref().map(|(rules, _)| rules);
        let server = self.fork_servers.current().filter(|_| self.is_served);
        if let Some((server, rules)) = server.zip(rules) {
            match server.fork(self.requests()) {
                Ok(fork) => return fork.start(job, plan, rules),
                Err(_) => self.fork_servers.abandon(),
            }
        }
        spawn(plan, rules, Group::Own)
    }

    /// The keeper's children that belong to no program.
    pub fn fork_servers(&self) -> Vec<i32> {
        self.fork_servers.processes()
    }

    pub fn retain_fork_servers(&mut self, living: &[i32]) {
        self.fork_servers.retain(living);
    }

    /// Becomes readable when a program waits for the broker.
    pub fn requests(&self) -> Option<BorrowedFd<'_>> {
        self.listener.as_ref().map(AsFd::as_fd)
    }

    pub fn answer_request(&self, program: i32, job: &Job) {
        if let Some(listener) = self.requests() {
            let (scratch, namespaces) = (&self.scratch, self.features.namespaces);
            let (writable, fork_servers) = (&job.writable, &self.fork_servers());
            SyscallBroker { listener, program, scratch, writable, namespaces, fork_servers }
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
