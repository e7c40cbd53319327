//! Decides the system calls that a filter alone cannot judge, while the program waits.
//!
//! Landlock does not cover a file's mode and times, yet linkers and `cp` must set them in their own
//! folder. So the keeper opens the file itself, checks where it lies, and makes the change through
//! that same descriptor, which leaves the program no moment to swap it.
//!
//! Landlock's ABI 1 refuses every move or link into another folder, which `rustc` needs. There the
//! keeper makes those too, in the same way.

use std::ffi::{CString, OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{c_int, c_long, seccomp_notif};
use rustix::fs::{Mode, OFlags};

use super::filter::trusted_call;

pub struct SyscallBroker<'a> {
    pub listener: BorrowedFd<'a>,
    /// The process group of the running program.
    pub program: i32,
    pub scratch: &'a Path,
    pub writable: &'a [OsString],
    pub namespaces: bool,
    pub fork_servers: &'a [i32],
}

enum Decision {
    /// The kernel may carry out the call. What a pointer leads to can change, so a call that has one must be
    /// left to Landlock's own check.
    Proceed,
    /// The call has been carried out for the program, with this result.
    Done(i64),
}

/// A name in one of the program's own folders.
struct OwnName {
    folder: OwnedFd,
    name: CString,
}

fn forbidden() -> io::Error {
    io::Error::from_raw_os_error(libc::EPERM)
}

/// From Linux 6.6, a caller and the keeper can take turns on one core, so that neither waits to be woken.
pub fn hand_over_directly(listener: &OwnedFd) {
    const SYNC_WAKE_UP: c_long = 1;
    let command = libc::SECCOMP_IOCTL_NOTIF_SET_FLAGS as c_long;
    let arguments = [listener.as_raw_fd().into(), command, SYNC_WAKE_UP, 0, 0];
    // SAFETY: no pointers are involved.
    let _ = unsafe { trusted_call(libc::SYS_ioctl, arguments) };
}

impl SyscallBroker<'_> {
    pub fn answer_one(&self) {
        // SAFETY: the kernel wants a zeroed request, and fills it in.
        let mut request: seccomp_notif = unsafe { std::mem::zeroed() };
        if self.control(libc::SECCOMP_IOCTL_NOTIF_RECV, &mut request).is_err() {
            return; // The caller has died.
        }
        let (val, error, flags) = match self.rule(&request) {
            Ok(Decision::Proceed) => (0, 0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Ok(Decision::Done(result)) => (result, 0, 0),
            Err(cause) => (0, -cause.raw_os_error().unwrap_or(libc::EPERM), 0),
        };
        let mut answer = libc::seccomp_notif_resp { id: request.id, val, error, flags };
        let _ = self.control(libc::SECCOMP_IOCTL_NOTIF_SEND, &mut answer);
    }

    fn control<T>(&self, command: libc::Ioctl, data: &mut T) -> io::Result<c_long> {
        let arguments =
            [self.listener.as_raw_fd().into(), command as c_long, data as *mut T as c_long, 0, 0];
        // SAFETY: each command is given the structure that it names.
        unsafe { trusted_call(libc::SYS_ioctl, arguments) }
    }

    fn rule(&self, request: &seccomp_notif) -> io::Result<Decision> {
        let (caller, [a, b, c, d, e, _]) = (Caller(request.pid), request.data.args);
        let at = |folder: u64, name| caller.path(folder as c_int, Some(name));
        #[cfg(target_arch = "x86_64")]
        let here = |name| caller.path(libc::AT_FDCWD, Some(name));
        match c_long::from(request.data.nr) {
            #[cfg(target_arch = "x86_64")]
            libc::SYS_chmod => self.set_mode(&here(a)?, b),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_rename => self.rename(&here(a)?, &here(b)?, 0),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_link => self.link(&here(a)?, &here(b)?, 0),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_open => self.temporary_file(request, b),
            libc::SYS_fchmod => self.set_mode(&caller.path(a as c_int, None)?, b),
            libc::SYS_fchmodat => self.set_mode(&at(a, b)?, c),
            libc::SYS_renameat => self.rename(&at(a, b)?, &at(c, d)?, 0),
            libc::SYS_renameat2 => self.rename(&at(a, b)?, &at(c, d)?, e as u32),
            libc::SYS_linkat => self.link(&at(a, b)?, &at(c, d)?, e as c_int),
            libc::SYS_openat => self.temporary_file(request, c),
            libc::SYS_rt_sigaction => {
                // Shells cannot work without this call, so it goes ahead even if it cannot be read.
                let _ = caller.keep_ended_children(b);
                Ok(Decision::Proceed)
            }
            libc::SYS_utimensat => {
                let path = caller.path(a as c_int, (b != 0).then_some(b))?;
                let length = 2 * size_of::<libc::timespec>();
                let times = (c != 0).then(|| caller.memory(c, length)).transpose()?;
                let follow = d as c_int & libc::AT_SYMLINK_NOFOLLOW == 0;
                let times = times.as_ref().map_or(std::ptr::null(), |times| times.as_ptr());
                self.change(&path, follow, libc::SYS_utimensat, times as c_long)
            }
            _ => self.check_target(a as i32),
        }
    }

    /// A program may signal or adjust its own processes only.
    fn check_target(&self, target: i32) -> io::Result<Decision> {
        // SAFETY: no pointers are involved.
        let group_of = |process| unsafe { libc::getpgid(process) };
        let is_own = match target {
            // All else in sight is the program's own. -1 stands for every process.
            _ if self.namespaces => {
                target.unsigned_abs() != 1 && !self.fork_servers.contains(&target)
            }
            0 => true,
            ..0 => target == -self.program,
            _ if group_of(target) < 0 => return Err(io::Error::last_os_error()),
            _ => group_of(target) == self.program,
        };
        if is_own { Ok(Decision::Proceed) } else { Err(forbidden()) }
    }

    fn set_mode(&self, path: &Path, mode: u64) -> io::Result<Decision> {
        self.change(path, true, libc::SYS_fchmodat, (mode & 0o777) as c_long)
    }

    /// Makes `call(AT_FDCWD, file, argument, 0)`, if the file is one of the program's own.
    fn change(
        &self,
        path: &Path,
        follow: bool,
        call: c_long,
        argument: c_long,
    ) -> io::Result<Decision> {
        let file = self.own_file(path, follow)?;
        let handle = CString::new(handle(&file))?;
        let arguments = [libc::AT_FDCWD.into(), handle.as_ptr() as c_long, argument, 0, 0];
        // SAFETY: `handle` is a C string, and `argument` is a mode or points to two `timespec`s.
        unsafe { trusted_call(call, arguments) }.map(Decision::Done)
    }

    fn rename(&self, from: &Path, to: &Path, flags: u32) -> io::Result<Decision> {
        if from.parent() == to.parent() {
            return Ok(Decision::Proceed);
        }
        if flags & libc::RENAME_WHITEOUT != 0 {
            return Err(forbidden());
        }
        let (from, to) = (self.own_name(from)?, self.own_name(to)?);
        let ([a, b], [c, d]) = (from.arguments(), to.arguments());
        // SAFETY: both names are C strings.
        unsafe { trusted_call(libc::SYS_renameat2, [a, b, c, d, flags.into()]) }.map(Decision::Done)
    }

    fn link(&self, from: &Path, to: &Path, flags: c_int) -> io::Result<Decision> {
        if from.parent() == to.parent() {
            return Ok(Decision::Proceed);
        }
        let file = self.own_file(from, flags & libc::AT_SYMLINK_FOLLOW != 0)?;
        let (from, to) = (CString::new(handle(&file))?, self.own_name(to)?);
        let ([a, b], [c, d]) = ([libc::AT_FDCWD.into(), from.as_ptr() as c_long], to.arguments());
        // SAFETY: both names are C strings.
        unsafe { trusted_call(libc::SYS_linkat, [a, b, c, d, libc::AT_SYMLINK_FOLLOW.into()]) }
            .map(Decision::Done)
    }

    /// Opens a file that lies inside one of the program's own folders.
    fn own_file(&self, path: &Path, follow: bool) -> io::Result<OwnedFd> {
        let (file, real) = open(path, follow)?;
        if real.parent().is_some_and(|it| self.owns(it)) { Ok(file) } else { Err(forbidden()) }
    }

    fn own_name(&self, path: &Path) -> io::Result<OwnName> {
        let (folder, name) = path.parent().zip(path.file_name()).ok_or_else(forbidden)?;
        let ((folder, real), name) = (open(folder, true)?, CString::new(name.as_bytes())?);
        if self.owns(&real) { Ok(OwnName { folder, name }) } else { Err(forbidden()) }
    }

    fn owns(&self, folder: &Path) -> bool {
        self.writable.iter().map(Path::new).chain([self.scratch]).any(|own| folder.starts_with(own))
    }

    /// C's `tmpfile` ignores `TMPDIR`, so a file without a name is always made in the scratch folder.
    fn temporary_file(&self, request: &seccomp_notif, flags: u64) -> io::Result<Decision> {
        let file = tempfile::NamedTempFile::new_in(self.scratch)?.into_file();
        let mut handover = libc::seccomp_notif_addfd {
            id: request.id,
            flags: 0,
            srcfd: file.as_raw_fd() as u32,
            newfd: 0,
            newfd_flags: flags as u32 & libc::O_CLOEXEC as u32,
        };
        self.control(libc::SECCOMP_IOCTL_NOTIF_ADDFD, &mut handover).map(Decision::Done)
    }
}

impl OwnName {
    fn arguments(&self) -> [c_long; 2] {
        [self.folder.as_raw_fd().into(), self.name.as_ptr() as c_long]
    }
}

/// Gives the file, and where it really lies.
fn open(path: &Path, follow: bool) -> io::Result<(OwnedFd, PathBuf)> {
    let mut flags = OFlags::PATH | OFlags::CLOEXEC;
    flags.set(OFlags::NOFOLLOW, !follow);
    let file = rustix::fs::open(path, flags, Mode::empty())?;
    fs::read_link(handle(&file)).map(|real| (file, real))
}

/// A path that leads to this very file, whatever happens to its name.
fn handle(file: &OwnedFd) -> String {
    format!("/proc/self/fd/{}", file.as_raw_fd())
}

/// The thread that made a call.
struct Caller(u32);

impl Caller {
    fn memory(&self, address: u64, length: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; length];
        File::open(format!("/proc/{}/mem", self.0))?.read_at(&mut bytes, address)?;
        Ok(bytes)
    }

    /// Edits a new action for SIGCHLD. If it ignored the signal, the kernel would discard each child
    /// that ends, and its CPU time with it. By default the signal does nothing either.
    fn keep_ended_children(&self, action: u64) -> io::Result<()> {
        let memory =
            File::options().read(true).write(true).open(format!("/proc/{}/mem", self.0))?;
        let mut words = [[0; 8]; 2];
        memory.read_exact_at(words.as_flattened_mut(), action)?;
        let [handler, flags] = words.map(usize::from_ne_bytes);
        let handler = if handler == libc::SIG_IGN { libc::SIG_DFL } else { handler };
        let edited = [handler, flags & !(libc::SA_NOCLDWAIT as usize)].map(usize::to_ne_bytes);
        if edited == words { Ok(()) } else { memory.write_all_at(edited.as_flattened(), action) }
    }

    /// The file that the caller means by a descriptor and perhaps a name, as the keeper can reach it.
    fn path(&self, folder: c_int, name: Option<u64>) -> io::Result<PathBuf> {
        let base = match folder {
            libc::AT_FDCWD => PathBuf::from(format!("/proc/{}/cwd", self.0)),
            _ => PathBuf::from(format!("/proc/{}/fd/{folder}", self.0)),
        };
        let Some(address) = name else { return Ok(base) };
        let bytes = self.memory(address, libc::PATH_MAX as usize)?;
        let name =
            Path::new(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next().unwrap_or_default()));
        Ok(match name.strip_prefix("/proc/self") {
            Ok(own) => Path::new("/proc").join(self.0.to_string()).join(own),
            Err(_) => base.join(name),
        })
    }
}
