//! All that starting one program takes, made ready beforehand: the child may only make system calls.

use std::ffi::{CString, OsStr, c_char};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::execution::{Job, OPEN_FILES, SCRATCH_BYTES};

pub struct Plan {
    arguments: CStrings,
    environment: CStrings,
    folder: CString,
    streams: [OwnedFd; 3],
    core: Option<usize>,
    limits: [(Resource, Rlimit); 5],
}

/// A list as `execve` takes it.
struct CStrings {
    _strings: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CStrings {
    fn new(items: impl Iterator<Item = impl AsRef<OsStr>>) -> io::Result<Self> {
        let strings = items.map(|item| CString::new(item.as_ref().as_bytes()));
        let strings = strings.collect::<Result<Vec<_>, _>>()?;
        let pointers =
            strings.iter().map(|string| string.as_ptr()).chain([std::ptr::null()]).collect();
        Ok(Self { _strings: strings, pointers })
    }
}

impl Plan {
    pub fn new(job: &Job, scratch: &Path, streams: [OwnedFd; 3]) -> io::Result<Self> {
        let is_given = |name: &&str| {
            job.environment.iter().any(|line| line.as_bytes().starts_with(name.as_bytes()))
        };
        let places = ["HOME=", "TMPDIR="].into_iter().filter(|name| !is_given(name));
        let mut places: Vec<_> =
            places.map(|name| [name.as_ref(), scratch.as_os_str()].join(OsStr::new(""))).collect();
        // HackerRank's templates write their answers there.
        places.extend((!is_given(&"OUTPUT_PATH=")).then(|| "OUTPUT_PATH=/dev/stdout".into()));
        let limit = |resource, wanted: u64, fixed: bool| {
            let ceiling = getrlimit(resource).maximum;
            let current = Some(wanted.min(ceiling.unwrap_or(u64::MAX)));
            (resource, Rlimit { current, maximum: if fixed { current } else { ceiling } })
        };
        Ok(Self {
            arguments: CStrings::new(job.arguments.iter())?,
            environment: CStrings::new(job.environment.iter().chain(&places))?,
            folder: CString::new(job.folder.as_deref().unwrap_or(scratch.as_os_str()).as_bytes())?,
            streams,
            core: job.core,
            limits: [
                // Programs that raise it themselves still can.
                limit(Resource::Stack, job.stack_bytes(), false),
                // A backstop: the keeper stops the program long before.
                limit(Resource::Cpu, job.cutoff.as_secs() + 2, true),
                limit(Resource::Fsize, job.writable_bytes.max(SCRATCH_BYTES), true),
                limit(Resource::Nofile, OPEN_FILES, true),
                // Unlike 0, 1 also keeps Linux from piping a dump to a slow crash reporter.
                limit(Resource::Core, 1, true),
            ],
        })
    }

    #[cfg(target_os = "linux")]
    pub fn streams(&self) -> &[OwnedFd; 3] {
        &self.streams
    }

    /// In seconds.
    #[cfg(target_os = "linux")]
    pub fn cpu_limit(&self) -> u64 {
        let cpu = self.limits.iter().find(|(resource, _)| *resource == Resource::Cpu);
        cpu.and_then(|(_, limit)| limit.current).unwrap_or(u64::MAX)
    }

    /// Turns the calling process, a new child, into the program. It returns only with an error.
    pub fn become_program(&self) -> io::Error {
        for (resource, limit) in self.limits {
            // macOS refuses some stack sizes; the program then has the default.
            let _ = setrlimit(resource, limit);
        }
        self.core.into_iter().for_each(super::cores::stay_on);
        // SAFETY: every pointer is to a string, or a null-ended list of them, that `self` owns.
        unsafe {
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            let mut streams = self.streams.iter().zip(0..);
            if streams.all(|(stream, number)| libc::dup2(stream.as_raw_fd(), number) >= 0)
                && libc::chdir(self.folder.as_ptr()) == 0
            {
                let arguments = &self.arguments.pointers;
                libc::execve(arguments[0], arguments.as_ptr(), self.environment.pointers.as_ptr());
            }
        }
        io::Error::last_os_error()
    }
}
