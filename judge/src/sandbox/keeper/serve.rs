//! A keeper's life: set up, run jobs until the judge has gone, clean up.
//!
//! It is two processes. The inner one is confined and does the work. The outer one only waits for
//! it, and then removes whatever it left.

use std::ffi::OsString;
use std::io;
use std::os::fd::{FromRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::Path;

use super::super::plan::Plan;
use super::super::platform::{self, Confinement};
use super::super::wire::{self, KEEPER_FLAG, Reply};
use super::super::{Execution, Job};
use super::watch::{self, Watch};
use super::{disk, named_files, own_files};

/// Never returns if this process was started as a keeper. Call it first, before any thread exists.
pub fn serve_if_keeper() {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).take(5).collect();
    let [flag, scratch, confine, private_shm] = &arguments[..] else { return };
    if flag != KEEPER_FLAG || rustix::net::sockopt::socket_type(io::stdin()).is_err() {
        return;
    }
    become_keeper(Path::new(scratch), confine == "true", private_shm == "true")
}

/// Standard input must be the socket to the judge, and this must be the process's only thread.
pub fn become_keeper(scratch: &Path, confine: bool, private_shm: bool) -> ! {
    // SAFETY: the judge gave a socket as standard input, and nothing else here uses it.
    let socket = unsafe { UnixStream::from_raw_fd(0) };
    forget_inheritance();

    if let Err(cause) = live(&socket, scratch, confine, private_shm)
        && cause.kind() != io::ErrorKind::NotFound
    {
        let _ = wire::send(&socket, &Reply::Failed(format!("the sandbox failed: {cause}")), &[]);
    }
    std::process::exit(0);
}

/// Programs start with no stray file and with ordinary signals, however the judge was started.
fn forget_inheritance() {
    platform::close_inherited_files();
    // SAFETY: plain calls on a local signal set, before any handler of ours is installed.
    unsafe {
        for signal in 1..32 {
            // Passing the file size limit then fails the write, instead of killing the program.
            let ignored = matches!(signal, libc::SIGPIPE | libc::SIGXFSZ);
            libc::signal(signal, if ignored { libc::SIG_IGN } else { libc::SIG_DFL });
        }
        let mut none = std::mem::zeroed();
        libc::sigemptyset(&mut none);
        libc::sigprocmask(libc::SIG_SETMASK, &none, std::ptr::null_mut());
        libc::umask(0o022);
    }
}

fn live(socket: &UnixStream, scratch: &Path, confine: bool, private_shm: bool) -> io::Result<()> {
    // Once confined, it would ask itself before it changed what SIGCHLD does.
    let (child_ended, on_child_end) = UnixStream::pair()?;
    child_ended.set_nonblocking(true)?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, on_child_end)?;
    let Some(mut confinement) = platform::split(scratch, confine, private_shm)? else {
        watch::kill_all(None, &mut Vec::new(), |_, _, _| {});
        return crate::disk::remove(scratch);
    };
    wire::send(socket, &Reply::Ready(confinement.features()), &[])?;

    loop {
        let (Some::<Job>(job), streams) = wire::receive(socket)? else { continue };
        // Freeing a large input takes a while, which neither the program nor the judge should wait for.
        let is_sealed = streams.len() == 3;
        let _input = streams.first().filter(|_| is_sealed).map(OwnedFd::try_clone);
        let reply = match run(socket, &child_ended, scratch, &mut confinement, &job, streams) {
            Ok(execution) => Reply::Ended { execution, reusable: disk::empty(scratch).is_ok() },
            Err(cause) => Reply::Failed(cause.to_string()),
        };
        wire::send(socket, &reply, &[])?;
    }
}

fn run(
    socket: &UnixStream,
    child_ended: &UnixStream,
    scratch: &Path,
    confinement: &mut Confinement,
    job: &Job,
    mut streams: Vec<OwnedFd>,
) -> io::Result<Execution> {
    let mut pulse = streams.split_off(streams.len().min(3)).pop();
    let output = pulse.take_if(|_| job.files.output.is_some());
    let too_few = |_| io::Error::other("too few file descriptors; raise `ulimit -n`");
    let streams: [_; 3] = streams.try_into().map_err(too_few)?;
    confinement.prepare(job, pulse.is_some())?;
    own_files::give(job, scratch)?;
    named_files::give_input(job, scratch, &streams[0])?;
    let began = std::time::Instant::now();
    let program = spawn(job, Plan::new(job, scratch, streams)?, confinement).map_err(|cause| {
        io::Error::other(format!("cannot start {}: {cause}", job.arguments[0].display()))
    })?;
    let watch = Watch { socket, child_ended, scratch, confinement, job, program, began, pulse };
    let mut fork_servers = watch.confinement.fork_servers();
    let mut execution = watch.until_it_ends(&mut fork_servers)?;
    confinement.retain_fork_servers(&fork_servers);
    output.map(|copy| named_files::take_output(job, scratch, copy, &mut execution)).transpose()?;
    Ok(execution)
}

/// Gives the program's process id, which is its process group's too.
fn spawn(job: &Job, plan: Plan, confinement: &mut Confinement) -> io::Result<i32> {
    // Another process may hold a new binary open for a moment, between its fork and its exec.
    for _ in 0..50 {
        match confinement.spawn(job, &plan) {
            Err(cause) if cause.raw_os_error() == Some(libc::ETXTBSY) => {
                std::thread::sleep(std::time::Duration::from_millis(10))
            }
            result => return result,
        }
    }
    confinement.spawn(job, &plan)
}
