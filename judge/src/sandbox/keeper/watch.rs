//! Watches a running program, stops it at a limit, and adds up what it used.

use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::super::platform::{self, Confinement};
use super::super::wire::poll_files;
use super::super::{Execution, Job, SCRATCH_BYTES, Stop, Usage};
use super::{disk, named_files};
use crate::model::{Exit, MIB};

const INTERVAL: Duration = Duration::from_millis(10);
const LONGEST_INTERVAL: Duration = Duration::from_millis(100);
/// The kernel counts resident pages only roughly.
const PEAK_SLACK: u64 = MIB;

pub struct Watch<'a> {
    pub socket: &'a UnixStream,
    pub child_ended: &'a UnixStream,
    pub scratch: &'a Path,
    pub confinement: &'a Confinement,
    pub job: &'a Job,
    pub program: i32,
    pub began: Instant,
    /// See `Stdin`.
    pub pulse: Option<OwnedFd>,
}

#[derive(Default)]
struct Totals {
    exit: Option<Exit>,
    /// Of the processes that have ended.
    ended_cpu: Duration,
    /// The most seen by looking. It covers children that nobody waits for.
    seen_cpu: Duration,
    memory: u64,
    /// What several processes held together at the last look.
    last_shared: u64,
    asleep: Duration,
}

impl Watch<'_> {
    /// `fork_servers` are no part of the program. Any that ends is taken off that list.
    pub fn until_it_ends(&self, fork_servers: &mut Vec<i32>) -> io::Result<Execution> {
        let mut totals = Totals::default();
        let stop = self.watch(&mut totals, fork_servers);
        let wall = self.began.elapsed();
        kill_all(Some(self.program), fork_servers, |process, status, usage| {
            totals.add(process == self.program, status, usage)
        });
        // The kernel starts a child's peak from the keeper's, so one no higher shows no excess.
        let is_keepers =
            || platform::own_peak().is_some_and(|own| totals.memory <= own + PEAK_SLACK);
        if totals.memory > self.job.limits.memory && is_keepers() {
            totals.memory = self.job.limits.memory;
        }
        Ok(Execution {
            exit: totals.exit.unwrap_or(Exit::Signal(libc::SIGKILL)),
            stop: stop?,
            cpu: totals.ended_cpu.max(totals.seen_cpu),
            wall,
            memory: totals.memory,
            stderr: Vec::new(),
            may_have_blocked: false,
            lacks_output_file: false,
            bad_result: None,
        })
    }

    fn watch(&self, totals: &mut Totals, fork_servers: &mut Vec<i32>) -> io::Result<Option<Stop>> {
        let shortest = if self.job.roughly_limited { LONGEST_INTERVAL } else { INTERVAL };
        let (mut looked, mut interval, mut next_disk_look) = (self.began, shortest, self.began);
        let sockets = [self.socket, self.child_ended].map(AsFd::as_fd);
        let files = sockets.into_iter().chain(self.confinement.requests());
        let mut watched: Vec<_> =
            files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN)).collect();
        loop {
            let patience = Timespec::try_from(interval.saturating_sub(looked.elapsed()))
                .map_err(io::Error::other)?;
            watched.iter_mut().for_each(PollFd::clear_revents);
            let [judge_spoke, _, has_request] = poll_files(&mut watched, &patience)?;

            let _ = { self.child_ended }.read(&mut [0; 64]);
            while let Reaped::One(process, status, usage) = reap(fork_servers) {
                totals.add(process == self.program, status, &usage);
                if totals.exit.is_some() {
                    return Ok(None);
                }
            }
            // The judge has asked for a stop, or has died. The main loop finds out which.
            if judge_spoke {
                return Ok(Some(Stop::Cancelled));
            }
            if has_request {
                self.confinement.answer_request(self.program, self.job);
            }
            if looked.elapsed() < interval {
                continue;
            }

            let now = Instant::now();
            let usage = platform::usage(self.program, fork_servers);
            if let Some(pulse) = &self.pulse {
                let _ = rustix::io::write(pulse, &[usage.runnable.into()]);
            }
            if let Some(stop) = self.look(&usage, now - looked, totals) {
                return Ok(Some(stop));
            }
            // Looking must stay cheap beside the program's own work.
            (looked, interval) = (now, (now.elapsed() * 10).clamp(shortest, LONGEST_INTERVAL));
            if named_files::is_too_large(self.job, self.scratch) {
                return Ok(Some(Stop::Output));
            }
            if now >= next_disk_look {
                if self.fills_disk(&usage) {
                    return Ok(Some(Stop::Disk));
                }
                next_disk_look = now + (now.elapsed() * 10).min(LONGEST_INTERVAL * 5);
            }
        }
    }

    fn look(&self, usage: &Usage, since_last: Duration, totals: &mut Totals) -> Option<Stop> {
        totals.seen_cpu = totals.seen_cpu.max(totals.ended_cpu + usage.cpu);
        if !usage.runnable {
            totals.asleep += since_last.min(LONGEST_INTERVAL);
        }
        // Shared pages are slow to count, and of a rough job only the limit matters.
        let notable = if self.job.roughly_limited { self.job.limits.memory } else { totals.memory };
        if usage.processes.len() == 1 {
            totals.memory = totals.memory.max(usage.resident);
        } else if usage.resident > notable {
            // Between vfork and exec two processes show the same memory, so it must be seen twice.
            let shared = platform::shared_memory(&usage.processes).unwrap_or(usage.resident);
            totals.memory = totals.memory.max(shared.min(totals.last_shared));
            totals.last_shared = shared;
        } else {
            totals.last_shared = 0;
        }

        let (limits, wall_limit) = (self.job.limits, self.job.limits.wall_time());
        // A program that wakes all the time can look runnable for ever while using little CPU.
        let overdue = self.began.elapsed() > wall_limit * 20 + Duration::from_secs(30);
        [
            (totals.memory > limits.memory, Stop::Memory),
            (usage.tasks > self.job.tasks, Stop::Tasks),
            (totals.seen_cpu > self.job.cutoff, Stop::Cpu),
            (totals.seen_cpu + totals.asleep > wall_limit || overdue, Stop::Wall),
        ]
        .into_iter()
        .find_map(|(passed, stop)| passed.then_some(stop))
    }

    fn fills_disk(&self, usage: &Usage) -> bool {
        // In a namespace, the scratch folder is a file system of the right size.
        let watches_scratch = !self.confinement.features().namespaces;
        if !watches_scratch && self.job.writable.is_empty() {
            return false;
        }
        let room =
            if self.job.writable.is_empty() { SCRATCH_BYTES } else { self.job.writable_bytes };
        let folders =
            self.job.writable.iter().map(Path::new).chain(watches_scratch.then_some(self.scratch));
        let unnamed = platform::unnamed_bytes(&usage.processes);
        room.checked_sub(unnamed).is_none_or(|room| disk::holds_more_than(folders, room))
    }
}

impl Totals {
    fn add(&mut self, is_program: bool, status: i32, usage: &libc::rusage) {
        let time =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        self.ended_cpu += time(usage.ru_utime) + time(usage.ru_stime);
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        self.memory = self.memory.max(usage.ru_maxrss as u64 * unit);
        if is_program {
            self.exit.get_or_insert(match libc::WIFEXITED(status) {
                true => Exit::Code(libc::WEXITSTATUS(status)),
                false => Exit::Signal(libc::WTERMSIG(status)),
            });
        }
    }
}

enum Reaped {
    One(i32, i32, libc::rusage),
    NotYet,
    NoChildren,
}

fn reap(fork_servers: &mut Vec<i32>) -> Reaped {
    let mut status = 0;
    // SAFETY: all zeroes is a valid `rusage`, and both pointers are to locals.
    let (process, usage) = unsafe {
        let mut usage = std::mem::zeroed();
        (libc::wait4(-1, &mut status, libc::WNOHANG | platform::WAIT_FOR_ALL, &mut usage), usage)
    };
    match process {
        -1 => Reaped::NoChildren,
        0 => Reaped::NotYet,
        _ if fork_servers.contains(&process) => {
            fork_servers.retain(|&server| server != process);
            reap(fork_servers)
        }
        _ => Reaped::One(process, status, usage),
    }
}

/// Kills `group` and every other descendant but `fork_servers`, and returns when all have ended.
pub fn kill_all(
    group: Option<i32>,
    fork_servers: &mut Vec<i32>,
    mut ended: impl FnMut(i32, i32, &libc::rusage),
) {
    group.into_iter().for_each(|group| platform::kill(-group));
    let began = Instant::now();
    loop {
        match reap(fork_servers) {
            Reaped::One(process, status, usage) => {
                ended(process, status, &usage);
                continue;
            }
            Reaped::NoChildren => return,
            // Processes that keep forking are only caught all at once, and the servers with them.
            Reaped::NotYet if fork_servers.is_empty() || began.elapsed() > LONGEST_INTERVAL => {
                platform::kill_descendants()
            }
            Reaped::NotYet => {
                let strays = platform::children_but(fork_servers);
                if strays.is_empty() {
                    return;
                }
                strays.into_iter().for_each(platform::kill);
            }
        }
        std::thread::sleep(Duration::from_micros(500));
    }
}
