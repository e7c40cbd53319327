//! The judge's side of a running program. Reading from it gives the program's standard output.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, PipeReader, Read};
use std::os::fd::AsFd;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::ioctl_fionbio;
use tempfile::TempDir;

use super::pool::{Keeper, failure};
use super::wire::{self, Reply, poll_files};
use super::{Execution, Job, Sandbox, Stdin, Stop, named_streams, platform};
use crate::model::{Cancelled, Result};

const STDERR_KEPT: usize = 128 << 10;
const SMALLEST_PIPE_BYTES: u64 = 4 << 10;
const DEFAULT_PIPE_BYTES: u64 = 64 << 10;
/// How often a wait looks up to see if it is cancelled.
const TICK: Timespec = Timespec { tv_sec: 0, tv_nsec: 20_000_000 };
/// Most programs end this soon, and then the judge need not wake for each thing that they write.
const QUIET_START: Timespec = Timespec { tv_sec: 0, tv_nsec: 5_000_000 };

pub struct Running<'a> {
    sandbox: &'a Sandbox,
    /// Given back when the program has ended.
    keeper: Option<Keeper>,
    /// Each is `None` once it has ended.
    stdout: Option<PipeReader>,
    stderr: Option<PipeReader>,
    stderr_end: Vec<u8>,
    /// Where the streams lie, if they have names.
    streams_folder: Option<TempDir>,
    /// Where the keeper copies the job's output file.
    output_file: Option<File>,
    written: u64,
    output_limit: u64,
    cancelled: Cancelled<'a>,
    stop: Option<Stop>,
    ended: Option<Execution>,
    listening: bool,
}

impl Sandbox {
    /// Starts `job`. It is stopped soon after `cancelled` first says so.
    pub fn start<'a>(
        &'a self,
        job: &Job,
        stdin: Stdin,
        cancelled: Cancelled<'a>,
    ) -> Result<Running<'a>> {
        let mut running = Running {
            sandbox: self,
            streams_folder: job.named_streams.then(|| self.temporary_folder()).transpose()?,
            keeper: Some(self.borrow()?),
            stdout: None,
            stderr: None,
            stderr_end: Vec::new(),
            output_file: None,
            written: 0,
            output_limit: job.limits.output,
            cancelled,
            stop: None,
            ended: None,
            listening: false,
        };
        running.order(Cow::Borrowed(job), stdin).map_err(failure)?;
        Ok(running)
    }
}

impl Running<'_> {
    /// Makes the program's streams, and sends them to the keeper with the job.
    fn order(&mut self, mut job: Cow<Job>, mut stdin: Stdin) -> io::Result<()> {
        let ((stdout, to_stdout), (stderr, to_stderr)) = match &self.streams_folder {
            Some(folder) => {
                stdin = named_streams::input(stdin, &folder.path().join("stdin"), job.to_mut())?;
                let mut pipe = |name| named_streams::pipe(&folder.path().join(name), job.to_mut());
                (pipe("stdout")?, pipe("stderr")?)
            }
            None => (io::pipe()?, io::pipe()?),
        };
        ioctl_fionbio(&stdout, true)?;
        ioctl_fionbio(&stderr, true)?;
        (self.stdout, self.stderr) = (Some(stdout), Some(stderr));
        if job.files.output.is_some() {
            self.output_file = Some(platform::unnamed_file()?);
        }
        let to_stdout = if job.merge_stdout { &to_stderr } else { &to_stdout };
        let to_stderr = if job.merge_stderr { to_stdout } else { &to_stderr };
        let mut streams = vec![stdin.file.as_fd(), to_stdout.as_fd(), to_stderr.as_fd()];
        streams.extend(stdin.pulse.as_ref().map(AsFd::as_fd));
        streams.extend(self.output_file.as_ref().map(AsFd::as_fd));
        let Some(keeper) = &self.keeper else { return Ok(()) };
        wire::send(&keeper.socket, &Some(&job), &streams).map_err(|cause| {
            match cause.kind() {
                // A keeper that could not set itself up has said why before leaving.
                io::ErrorKind::BrokenPipe => self.hear_keeper().err().unwrap_or(cause),
                _ => cause,
            }
        })
    }

    /// For a dialogue, where the first words are awaited.
    pub fn listen_at_once(&mut self) {
        self.listening = true;
    }

    /// The job's output file, if it has one. It is filled once `finish` has returned.
    pub fn take_output_file(&mut self) -> Option<File> {
        self.output_file.take()
    }

    /// How the program ended, if it does so within a moment of closing its output.
    pub fn ending(&mut self) -> io::Result<Option<&Execution>> {
        for _ in 0..3 {
            if self.ended.is_none() {
                self.wait()?;
            }
        }
        Ok(self.ended.as_ref())
    }

    /// Drops what is left of the output, and waits for the program and all its children to end.
    pub fn finish(mut self) -> Result<Execution> {
        let mut wait = || -> io::Result<Execution> {
            io::copy(&mut self, &mut io::sink())?;
            loop {
                if let Some(execution) = self.ended.take() {
                    self.drain_stderr()?;
                    return Ok(execution);
                }
                self.wait()?;
            }
        };
        let execution = wait().map_err(failure)?;
        Ok(Execution {
            stop: execution.stop.filter(|&stop| stop != Stop::Cancelled).or(self.stop),
            may_have_blocked: self.written.max(self.stderr_end.len() as u64) >= SMALLEST_PIPE_BYTES,
            stderr: std::mem::take(&mut self.stderr_end),
            ..execution
        })
    }

    /// Waits until something happens, and deals with all but standard output.
    fn wait(&mut self) -> io::Result<()> {
        let Some(keeper) = &self.keeper else { return Err(io::ErrorKind::UnexpectedEof.into()) };
        let mut watched = vec![PollFd::new(&keeper.socket, PollFlags::IN)];
        if self.listening {
            let pipes = [&self.stderr, &self.stdout].into_iter().flatten();
            watched.extend(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        }

        let patience = if self.listening { &TICK } else { &QUIET_START };
        let [keeper_spoke, stderr_ready, _] = poll_files(&mut watched, patience)?;

        self.listening = true;
        if stderr_ready {
            self.drain_stderr()?;
        }
        if keeper_spoke { self.hear_keeper() } else { Ok(()) }?;
        if self.ended.is_none() && (self.cancelled)() {
            self.request_stop(Stop::Cancelled);
        }
        Ok(())
    }

    fn hear_keeper(&mut self) -> io::Result<()> {
        let Some(keeper) = &self.keeper else { return Ok(()) };
        match wire::receive(&keeper.socket)?.0 {
            Reply::Ready(features) => _ = self.sandbox.note(features),
            Reply::Failed(why) => return Err(io::Error::other(why)),
            Reply::Ended { execution, reusable } => {
                self.ended = Some(execution);
                if let Some(keeper) = self.keeper.take_if(|_| reusable) {
                    self.sandbox.release(keeper);
                }
            }
        }
        Ok(())
    }

    fn request_stop(&mut self, why: Stop) {
        if self.stop.is_none()
            && let Some(keeper) = &self.keeper
        {
            // If the keeper has gone, the next wait finds out.
            let _ = wire::send(&keeper.socket, &None::<Job>, &[]);
        }
        self.stop.get_or_insert(why);
    }

    /// Reads one pipeful at most, so that a flood cannot hold the judge here.
    fn drain_stderr(&mut self) -> io::Result<()> {
        let Some(pipe) = &self.stderr else { return Ok(()) };
        const LARGEST_PIPE: u64 = 1 << 20;
        match pipe.take(LARGEST_PIPE).read_to_end(&mut self.stderr_end) {
            Ok(count) if (count as u64) < LARGEST_PIPE => self.stderr = None,
            Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => return Err(cause),
            _ => {}
        }
        if self.stderr_end.len() > 2 * STDERR_KEPT {
            self.stderr_end.drain(..self.stderr_end.len() - STDERR_KEPT);
        }
        Ok(())
    }
}

impl Read for Running<'_> {
    /// Ends when the program has ended or closed its output, or has passed the output limit.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !self.listening {
            self.wait()?;
        }
        while let Some(pipe) = &mut self.stdout {
            match pipe.read(buffer) {
                Ok(0) => self.stdout = None,
                Ok(count) => {
                    let before = self.written;
                    self.written += count as u64;
                    if before < DEFAULT_PIPE_BYTES && self.written >= DEFAULT_PIPE_BYTES {
                        platform::widen_pipe(pipe);
                    }
                    if self.written <= self.output_limit {
                        return Ok(count);
                    }
                    self.request_stop(Stop::Output);
                    self.stdout = None;
                }
                Err(cause) if cause.kind() != io::ErrorKind::WouldBlock => return Err(cause),
                Err(_) if self.ended.is_some() => self.stdout = None,
                Err(_) => self.wait()?,
            }
        }
        Ok(0)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if let Some(keeper) = self.keeper.take() {
            keeper.shut_down();
        }
    }
}
