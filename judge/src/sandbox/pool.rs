//! The judge's keepers: started when needed, kept for the next job.

use std::fs::{File, Permissions};
use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use parking_lot::Mutex;
use rustix::process::setpgid;
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};
use tempfile::TempDir;

use super::wire::{self, ABI_VARIABLE, KEEPER_FLAG, Reply};
use super::{Features, keeper, platform, process};
use crate::model::{AtPath, Error, Result};

pub struct Sandbox {
    confine: bool,
    /// Whether each keeper may lay its scratch folder over `/dev/shm`, where semaphores live.
    private_shm: bool,
    idle: Mutex<Vec<Keeper>>,
    /// What every keeper so far could set up.
    features: Mutex<Option<Features>>,
    /// Runs nothing. It is there to remove its folder, even if the judge is killed.
    cleaner: Mutex<Option<Keeper>>,
}

pub(super) struct Keeper {
    pub socket: UnixStream,
    process: i32,
    scratch: PathBuf,
}

impl Sandbox {
    /// Without `confine`, programs are still limited and measured. `in_use` are the places where
    /// programs may lie, which a keeper must not cover up.
    pub fn new(confine: bool, in_use: &[PathBuf]) -> Self {
        let temporary = std::env::temp_dir();
        let private_shm =
            !in_use.iter().chain([&temporary]).any(|path| path.starts_with("/dev/shm"));
        let (idle, features, cleaner) = Default::default();
        Self { confine, private_shm, idle, features, cleaner }
    }

    pub fn is_confining(&self) -> bool {
        self.confine
    }

    /// Starts keepers now, so that they set themselves up while the judge does something else.
    /// While the judge is still small and has one thread, a fork spares loading its binary again.
    pub fn warm_up(&self, count: usize) {
        let fork = platform::has_one_thread();
        while self.idle.lock().len() < count
            && let Ok(keeper) = self.spawn_keeper(self.confine, fork)
        {
            self.release(keeper);
        }
    }

    /// What has really been in force for every job so far; before the first, what would be.
    pub fn features(&self) -> Result<Features> {
        if let Some(features) = *self.features.lock() {
            return Ok(features);
        }
        let keeper = self.spawn_keeper(self.confine, false)?;
        match wire::receive(&keeper.socket).map_err(failure)?.0 {
            Reply::Ready(features) => {
                self.release(keeper);
                Ok(self.note(features))
            }
            Reply::Failed(why) => Err(Error::new(why)),
            Reply::Ended { .. } => Err(Error::new("the sandbox answered out of turn")),
        }
    }

    /// Whether a program's `chmod` does nothing, for want of a broker.
    pub fn ignores_chmod(&self) -> Result<bool> {
        Ok(self.confine && self.features().map(|it| it.seccomp && !it.broker)?)
    }

    /// A folder for the judge's own use that never outlives it. Its path has no symlinks.
    pub fn temporary_folder(&self) -> Result<TempDir> {
        let mut cleaner = self.cleaner.lock();
        let cleaner = match &mut *cleaner {
            Some(cleaner) => cleaner,
            none => none.insert(self.spawn_keeper(false, false)?),
        };
        TempDir::new_in(&cleaner.scratch).at_path("make a folder in", &cleaner.scratch)
    }

    /// An idle keeper, or else a new one.
    pub(super) fn borrow(&self) -> Result<Keeper> {
        let idle = self.idle.lock().pop();
        idle.map_or_else(|| self.spawn_keeper(self.confine, false), Ok)
    }

    pub(super) fn note(&self, features: Features) -> Features {
        let mut known = self.features.lock();
        let shared = known.map_or(features, |known| known.meet(features));
        *known.insert(shared)
    }

    pub(super) fn release(&self, keeper: Keeper) {
        self.idle.lock().push(keeper);
    }

    fn spawn_keeper(&self, confine: bool, fork: bool) -> Result<Keeper> {
        let temporary = std::env::temp_dir();
        let mut private = tempfile::Builder::new();
        private.prefix("judge-").permissions(Permissions::from_mode(0o700));
        let scratch = (temporary.canonicalize().and_then(|real| private.tempdir_in(real)))
            .at_path("make a scratch folder in", &temporary)
            .map_err(|error| error.help("set TMPDIR to a writable folder with free space"))?;
        let start = || {
            let (socket, other_end) = UnixStream::pair()?;
            Ok((socket, self.start_keeper(other_end, scratch.path(), confine, fork)?))
        };
        let (socket, process) = start().map_err(failure)?;
        Ok(Keeper { socket, process, scratch: scratch.keep() })
    }

    /// A keeper has a process group of its own, out of Ctrl-C's reach, so that it can clean up.
    fn start_keeper(
        &self,
        socket: UnixStream,
        scratch: &Path,
        confine: bool,
        fork: bool,
    ) -> io::Result<i32> {
        if fork {
            let nowhere = File::options().write(true).open("/dev/null")?;
            let Some(process) = process::fork()? else {
                let _ = setpgid(None, None);
                let _ = (dup2_stdin(&socket), dup2_stdout(&nowhere), dup2_stderr(&nowhere));
                keeper::become_keeper(scratch, confine, self.private_shm)
            };
            return Ok(process);
        }
        let mut command = Command::new(platform::own_binary()?);
        let flags = [confine, self.private_shm].map(|flag| flag.to_string());
        command.arg0("keeper").arg(KEEPER_FLAG).arg(scratch).args(flags).env_clear();
        command.envs(std::env::var_os(ABI_VARIABLE).map(|abi| (ABI_VARIABLE, abi)));
        command.stdin(OwnedFd::from(socket)).stdout(Stdio::null()).stderr(Stdio::null());
        Ok(command.process_group(0).spawn()?.id() as i32)
    }
}

impl Keeper {
    /// Lets go of a keeper that is not to be used again, once it has cleaned up.
    pub fn shut_down(self) {
        let _ = self.socket.shutdown(std::net::Shutdown::Both);
        let _ = process::wait_for(self.process);
        let _ = crate::disk::remove(&self.scratch);
    }
}

impl Drop for Sandbox {
    /// Idle keepers have empty folders and no children, so there is nothing to wait for.
    fn drop(&mut self) {
        for keeper in self.idle.lock().drain(..) {
            let _ = std::fs::remove_dir(&keeper.scratch);
        }
        self.cleaner.lock().take().into_iter().for_each(Keeper::shut_down);
    }
}

pub(super) fn failure(cause: io::Error) -> Error {
    let error = Error::new(format!("cannot run a program: {cause}"));
    match cause.raw_os_error() {
        Some(libc::EMFILE) => error.help("raise the limit with `ulimit -n 1024`, or lower -j"),
        Some(libc::EAGAIN | libc::ENOMEM) => {
            error.help("the machine is short of processes or memory; lower -j")
        }
        Some(_) => error,
        None if cause.kind() == io::ErrorKind::UnexpectedEof => {
            Error::new("the sandbox's keeper process died")
        }
        None => Error::new(cause.to_string()),
    }
}
