//! Tells whether the kernel has killed for want of memory, which looks like any other SIGKILL.

use crate::model::Exit;

/// How many processes it had killed at some moment, be it for the machine's sake or a cgroup's.
pub struct OomKills(Option<u64>);

impl OomKills {
    pub fn so_far() -> Self {
        let counters = std::fs::read_to_string("/proc/vmstat").unwrap_or_default();
        Self(counters.lines().find_map(|line| line.strip_prefix("oom_kill ")?.parse().ok()))
    }

    /// Whether a program that has ended so since that moment may have been a victim.
    pub fn may_explain(&self, exit: Exit) -> bool {
        // A shell passes its child's signal on as a code.
        let was_killed = [Exit::Signal(libc::SIGKILL), Exit::Code(128 + libc::SIGKILL)];
        was_killed.contains(&exit) && Self::so_far().0 > self.0
    }
}
