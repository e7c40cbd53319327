//! Which of a keeper's fork servers can start a job.

use std::ffi::OsString;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::Duration;

use rustix::process::{Resource, getrlimit};

use super::super::procfs::children_but;
use super::super::system::kill;
use super::server::{Server, Surroundings};
use crate::sandbox::execution::{FORKED_SCRIPT, ForkServer, Job};
use crate::sandbox::process::wait_for;

/// Enough for a candidate, a reference, a generator and a checker.
const MOST_SERVERS: usize = 4;
const NO_CUTOFF: Duration = Duration::from_secs(u32::MAX as u64);
const PATH_VARIABLE: &str = "PYTHONPATH=";

/// The one that was used last comes last.
#[derive(Default)]
pub struct ForkServers(Vec<Slot>);

struct Slot {
    start: Start,
    /// Absent if it would not start. Its jobs are then started plainly.
    server: Option<Server>,
}

/// All that a fork inherits from its server, and cannot change.
#[derive(PartialEq)]
struct Start {
    job: Job,
    /// Landlock's rules hold for these, and not for their paths.
    inodes: Vec<Option<(u64, u64)>>,
    libraries: String,
    /// Python finds out once whether it can seek in its input.
    reads_pipe: bool,
}

impl ForkServers {
    /// Starts a server for `job` if there is none yet. True if `current` is then the job's.
    pub fn choose(&mut self, job: &Job, reads_pipe: bool, around: &Surroundings) -> bool {
        let Some(start) = Start::of(job, reads_pipe) else { return false };
        let slot = match self.0.iter().position(|slot| slot.start == start) {
            Some(place) => self.0.remove(place),
            None => Slot { server: Server::start(&start.job, reads_pipe, around).ok(), start },
        };
        if self.0.len() == MOST_SERVERS {
            self.0.remove(0).server.into_iter().for_each(Server::end);
        }
        self.0.push(slot);
        self.current().is_some()
    }

    pub fn current(&self) -> Option<&Server> {
        self.0.last()?.server.as_ref()
    }

    /// Gives up on the current one, and ends any fork that it has half made.
    pub fn abandon(&mut self) {
        self.0.last_mut().and_then(|slot| slot.server.take()).into_iter().for_each(Server::end);
        let others = self.processes();
        while let Some(&stray) = children_but(&others).first() {
            kill(stray);
            let _ = wait_for(stray);
        }
    }

    pub fn processes(&self) -> Vec<i32> {
        self.0.iter().flat_map(|slot| &slot.server).map(|server| server.process).collect()
    }

    /// Forgets all but the `living`. The others have been waited for.
    pub fn retain(&mut self, living: &[i32]) {
        self.0.retain(|slot| slot.server.as_ref().is_none_or(|own| living.contains(&own.process)));
    }
}

impl Start {
    fn of(job: &Job, reads_pipe: bool) -> Option<Self> {
        let ForkServer { hook, shared_folders, imports, libraries } = job.fork_server.as_ref()?;
        // Each server's rules hold every one of their files open.
        let open_files = getrlimit(Resource::Nofile).current.unwrap_or(u64::MAX);
        if ((job.readable.len() + 16) * (MOST_SERVERS + 2)) as u64 > open_files {
            return None;
        }
        let mut environment = job.environment.clone();
        let path = environment.iter_mut().find_map(|line| {
            let folders = line.to_str()?.strip_prefix(PATH_VARIABLE)?.to_owned();
            Some((line, folders))
        });
        let (line, folders) = path?;
        *line = format!("{PATH_VARIABLE}{}:{folders}", hook.to_str()?).into();

        // A fork's domain lies within its server's, so that must cover each job's own folders.
        let widen = |path: &OsString| {
            let holds_it = |folder: &&OsString| Path::new(path).starts_with(folder);
            shared_folders.iter().find(holds_it).unwrap_or(path).clone()
        };
        let interpreter = job.arguments.first()?;
        let arguments = [interpreter.clone(), FORKED_SCRIPT.into()];
        let mut own = Job {
            environment,
            readable: job.readable.iter().chain([hook]).map(widen).collect(),
            writable: job.writable.iter().map(widen).collect(),
            writable_bytes: job.writable_bytes,
            cutoff: NO_CUTOFF,
            ..Job::new(arguments.into_iter().chain(imports.clone()).collect(), Default::default())
        };
        // The size of the stack follows from it.
        own.limits.memory = job.limits.memory;
        let inode = |path| std::fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
        let paths = own.readable.iter().chain(&own.writable).chain([interpreter]);
        Some(Self {
            inodes: paths.map(inode).collect(),
            job: own,
            libraries: libraries.clone(),
            reads_pipe,
        })
    }
}
