//! The keeper's side of one fork server. `sitecustomize.py` is the other.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::{FdFlags, fcntl_setfd, ioctl_fionread};

use super::super::files::{self, Rules};
use super::super::filter::trusted_call;
use super::super::procfs::own_children;
use super::super::spawn::{Group, spawn};
use super::super::system::kill;
use crate::sandbox::Job;
use crate::sandbox::plan::Plan;
use crate::sandbox::process::wait_for;
use crate::sandbox::wire::{poll_files, send_bytes, send_frame};

const PATIENCE: Duration = Duration::from_secs(5);
const TICK: Timespec = Timespec { tv_sec: 1, tv_nsec: 0 };
const READY: &[u8; 5] = b"ready";

/// What a server needs of its keeper.
pub struct Surroundings<'a> {
    pub landlock: u32,
    pub scratch: &'a Path,
    /// The broker's.
    pub requests: Option<BorrowedFd<'a>>,
}

pub struct Server {
    pub process: i32,
    control: UnixStream,
    _rules: Rules,
}

/// A fork that waits for its job.
pub struct Fork {
    process: i32,
    socket: UnixStream,
}

impl Server {
    /// Fails unless the interpreter starts in silence, and does nothing that needs the broker.
    pub fn start(job: &Job, reads_pipe: bool, around: &Surroundings) -> io::Result<Self> {
        let rules = files::rules(around.landlock, job, around.scratch)?;
        let ((control, other_end), (output, to_output)) = (UnixStream::pair()?, io::pipe()?);
        fcntl_setfd(&other_end, FdFlags::empty())?;
        let mut job = job.clone();
        job.arguments.insert(2, other_end.as_raw_fd().to_string().into());
        let input: OwnedFd =
            if reads_pipe { io::pipe()?.0.into() } else { File::open("/dev/null")?.into() };
        let streams = [input, to_output.try_clone()?.into(), to_output.into()];
        let plan = Plan::new(&job, around.scratch, streams)?;
        // No program can signal the keeper's group, or join it.
        let process = spawn(&plan, Some(&rules), Group::Keepers)?;
        drop(other_end);

        let server = Self { process, control, _rules: rules };
        // Without the list of children, a server could not be told from what a program leaves behind.
        if hear(&server.control, around.requests).is_ok_and(|said| said == *READY)
            && ioctl_fionread(output) == Ok(0)
            && own_children().contains(&process)
        {
            return Ok(server);
        }
        server.end();
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Returns when the fork is the keeper's child.
    pub fn fork(&self, requests: Option<BorrowedFd>) -> io::Result<Fork> {
        let (socket, other_end) = UnixStream::pair()?;
        send_bytes(&self.control, b".", &[other_end.as_fd()])?;
        drop(other_end);
        // The fork says its id, and the server 0 when the process between them has ended.
        let said = [hear(&socket, requests)?, hear(&socket, requests)?].map(i32::from_le_bytes);
        Ok(Fork { process: said[0].max(said[1]), socket })
    }

    pub fn end(self) {
        kill(self.process);
        let _ = wait_for(self.process);
    }
}

impl Fork {
    /// Gives its process id, once it is confined by `rules`. It ends by itself if that fails.
    pub fn start(self, job: &Job, plan: &Plan, rules: &Rules) -> io::Result<i32> {
        let process = self.process.into();
        let limit = plan.cpu_limit();
        let limit = libc::rlimit { rlim_cur: limit, rlim_max: limit };
        // SAFETY: the only pointer is to a local `rlimit`.
        unsafe {
            trusted_call(libc::SYS_setpgid, [process, process, 0, 0, 0])?;
            let cpu = libc::RLIMIT_CPU.into();
            trusted_call(libc::SYS_prlimit64, [process, cpu, &raw const limit as i64, 0, 0])?;
        }
        job.core.into_iter().for_each(|core| self.keep_on(core));

        let words: Vec<_> = job.arguments[1..].iter().map(|word| word.as_encoded_bytes()).collect();
        let files: Vec<_> = plan.streams().iter().map(AsFd::as_fd).chain([rules.as_fd()]).collect();
        send_frame(&self.socket, &words.join(&0), &files)?;
        (&self.socket).read_exact(&mut [0]).map_err(|_| io::Error::other("its fork has died"))?;
        Ok(self.process)
    }

    fn keep_on(&self, core: usize) {
        let mut cores = rustix::thread::CpuSet::new();
        cores.set(core);
        let arguments =
            [self.process.into(), size_of_val(&cores) as i64, &raw const cores as i64, 0, 0];
        // SAFETY: the kernel is given the set and its size.
        let _ = unsafe { trusted_call(libc::SYS_sched_setaffinity, arguments) };
    }
}

/// Gives up if the other side takes too long, or waits for the broker, whose `requests` nobody answers yet.
fn hear<const N: usize>(
    mut socket: &UnixStream,
    requests: Option<BorrowedFd>,
) -> io::Result<[u8; N]> {
    let files = [socket.as_fd()].into_iter().chain(requests);
    let mut watched: Vec<_> =
        files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN)).collect();
    let began = Instant::now();
    loop {
        // The end of any child interrupts the wait.
        match poll_files(&mut watched, &TICK)? {
            [true, ..] => break,
            [_, true, _] => return Err(io::ErrorKind::Unsupported.into()),
            _ if began.elapsed() > PATIENCE => return Err(io::ErrorKind::TimedOut.into()),
            _ => {}
        }
    }
    let mut said = [0; N];
    socket.read_exact(&mut said).map(|()| said)
}
