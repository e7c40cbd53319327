//! What goes into the sandbox, and what comes out.

use std::ffi::OsString;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::model::{BadResult, Enforcement, Exit, Failure, Limits, MIB, NamedFiles};

/// The size of the scratch folder.
pub const SCRATCH_BYTES: u64 = 256 * MIB;

/// The most that each of a job's named files may hold, so that both fit into the scratch folder.
pub const NAMED_FILE_BYTES: u64 = 120 * MIB;

/// The most processes and threads of a case.
pub const CASE_TASKS: u64 = 256;
pub(super) const OPEN_FILES: u64 = 1024;
const LARGEST_STACK: u64 = 1 << 30;

/// The name and the text of the file that makes a fork server of a Python.
pub const FORK_SERVER_HOOK: (&str, &str) =
    ("sitecustomize.py", include_str!("linux/fork_server/sitecustomize.py"));
/// What a forked Python calls its script until that is compiled, and so in a `SyntaxWarning`.
pub const FORKED_SCRIPT: &str = "/proc/self/fd/99";

/// One start of one program. Paths are `OsString`s, which serde carries even if they are not UTF-8.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// The first is the program's absolute path.
    pub arguments: Vec<OsString>,
    /// `NAME=value`. Unless they are given here, `HOME` and `TMPDIR` name the scratch folder, and
    /// `OUTPUT_PATH` standard output.
    pub environment: Vec<OsString>,
    /// From `readable`.
    pub readable: Vec<OsString>,
    /// Jobs of one series read the very same files, so their rules are made once.
    pub series: Option<u64>,
    /// Folders that it may write and that outlive it, such as a build's.
    pub writable: Vec<OsString>,
    /// The most that `writable` may hold.
    pub writable_bytes: u64,
    /// Where it starts, if not in the scratch folder.
    pub folder: Option<OsString>,
    pub limits: Limits,
    /// The CPU time at which it is stopped. Above the limit, so that a near miss can be told.
    pub cutoff: Duration,
    /// The most processes and threads at once.
    pub tasks: u64,
    /// Whether standard error joins standard output.
    pub merge_stderr: bool,
    /// Whether standard output joins standard error, as it is only for debugging.
    pub merge_stdout: bool,
    /// Whether its standard streams must be files with names; see `named_streams.rs`.
    pub named_streams: bool,
    /// Whether its limits need hold only roughly, as a build's do. It is then looked at less often.
    pub roughly_limited: bool,
    /// The only core that it runs on.
    pub core: Option<usize>,
    /// In the scratch folder. Not for a dialogue.
    pub files: NamedFiles,
    /// A folder that it may read anyway, whose plain files are copied into the scratch folder.
    pub own_files: Option<OsString>,
    /// Only if `arguments` are a Python, a script and the script's arguments.
    pub fork_server: Option<ForkServer>,
}

/// Lets a job start as a fork of a Python that is already running; see `linux/fork_server`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ForkServer {
    /// A folder that holds `FORK_SERVER_HOOK`.
    pub hook: OsString,
    /// Jobs share a server if the paths in which they differ lie in these.
    pub shared_folders: Vec<OsString>,
    /// Standard modules that the script imports before anything else.
    pub imports: Vec<OsString>,
    /// Changes with the user's libraries, which Python's start-up may import from.
    pub libraries: String,
}

/// Why a program was stopped before it ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stop {
    Cpu,
    Wall,
    Memory,
    Output,
    Tasks,
    Disk,
    Cancelled,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Execution {
    pub exit: Exit,
    pub stop: Option<Stop>,
    pub cpu: Duration,
    pub wall: Duration,
    /// Peak resident bytes.
    pub memory: u64,
    /// The end of standard error.
    pub stderr: Vec<u8>,
    /// Whether it wrote enough to fill a pipe, and so may have waited for a busy or paused judge.
    pub may_have_blocked: bool,
    /// Whether it left no regular file under the name of its output file.
    pub lacks_output_file: bool,
    /// Of a function. The sandbox leaves it to whoever reads the results.
    pub bad_result: Option<BadResult>,
}

/// What a keeper could set up on this machine.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Features {
    /// The kernel's Landlock ABI; 0 for none.
    pub landlock: u32,
    pub seccomp: bool,
    /// Whether the keeper can rule on single calls; see `linux/broker.rs`.
    pub broker: bool,
    pub namespaces: bool,
}

impl Job {
    pub fn new(arguments: Vec<OsString>, limits: Limits) -> Self {
        let (cutoff, writable_bytes, tasks) = (limits.time, SCRATCH_BYTES, CASE_TASKS);
        Self { arguments, limits, cutoff, writable_bytes, tasks, ..Self::default() }
    }

    /// Deep recursion may use the memory limit.
    pub(super) fn stack_bytes(&self) -> u64 {
        self.limits.memory.clamp(1 << 20, LARGEST_STACK) & !0xFFFF
    }

    /// The limit of this job that `stop` stands for.
    pub fn failure(&self, stop: Stop) -> Failure {
        match stop {
            Stop::Cpu => Failure::CpuTime(self.limits.time),
            Stop::Wall => Failure::WallTime(self.limits.wall_time()),
            Stop::Memory => Failure::Memory(self.limits.memory),
            Stop::Output => Failure::Output(self.limits.output),
            Stop::Tasks => Failure::Tasks(self.tasks),
            Stop::Disk => Failure::Disk(self.writable_bytes),
            Stop::Cancelled => Failure::Cancelled,
        }
    }
}

impl Execution {
    pub fn succeeded(&self) -> bool {
        self.exit == Exit::Code(0) && self.stop.is_none()
    }
}

impl Features {
    pub fn enforcement(self) -> Enforcement {
        let files = self.landlock > 0 && self.seccomp;
        let signals_contained = self.namespaces || self.broker || self.landlock >= 6;
        Enforcement { files, network: self.seccomp, processes: files && signals_contained }
    }

    /// Whether no program could signal, adjust or look into a fork server.
    pub fn protects_fork_servers(self) -> bool {
        self.enforcement().files && (self.broker || self.landlock >= 6)
    }

    /// What both have.
    pub fn meet(self, other: Self) -> Self {
        Self {
            landlock: self.landlock.min(other.landlock),
            seccomp: self.seccomp && other.seccomp,
            broker: self.broker && other.broker,
            namespaces: self.namespaces && other.namespaces,
        }
    }
}

/// One look at all of a program's living processes.
#[derive(Default)]
pub struct Usage {
    pub processes: Vec<i32>,
    pub tasks: u64,
    pub cpu: Duration,
    pub resident: u64,
    /// Whether any thread is running or waiting for a core.
    pub runnable: bool,
}
