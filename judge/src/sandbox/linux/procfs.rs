//! What `/proc` says about a keeper's descendants. Orphans come back to the keeper, so none is missed.

use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;

use super::super::Usage;
use super::kill;

/// A look stops here, far past any job's limit.
const MOST_TASKS: u64 = 5000;

/// `others` are the keeper's children that do not count.
pub fn usage(program: i32, others: &[i32]) -> Usage {
    let mut usage = Usage::default();
    let mut pending = children_but(others);
    if pending.is_empty() {
        pending.push(program); // A kernel may be built without the lists of children.
    }
    let mut ticks = 0;
    while usage.tasks < MOST_TASKS
        && let Some(process) = pending.pop()
    {
        // A child is listed twice if it passes to another parent during the look.
        let is_new = !usage.processes.contains(&process);
        let Some(whole) = Status::read(&format!("/proc/{process}/stat")).filter(|_| is_new) else {
            continue;
        };
        usage.processes.push(process);
        usage.tasks += whole.threads.max(1);
        usage.runnable |= whole.runnable;
        ticks += whole.ticks;
        let mut pages = whole.pages;
        for thread in threads(process, whole.threads) {
            pending.extend(children(&thread));
            // A process whose first thread has ended shows no memory of its own.
            if whole.threads > 1
                && (!usage.runnable || pages == 0)
                && let Some(part) = Status::read(&format!("{thread}/stat"))
            {
                usage.runnable |= part.runnable;
                pages = pages.max(part.pages);
            }
        }
        usage.resident += pages * rustix::param::page_size() as u64;
    }
    usage.cpu = Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
    usage
}

/// What the processes hold together, with each page that they share counted once.
pub fn shared_memory(processes: &[i32]) -> Option<u64> {
    let share = |process| match fs::read_to_string(format!("/proc/{process}/smaps_rollup")) {
        Ok(totals) => bytes_after("Pss:", &totals),
        Err(cause) if cause.kind() == std::io::ErrorKind::PermissionDenied => None,
        Err(_) => Some(0), // It has ended.
    };
    processes.iter().map(share).sum()
}

/// The most resident bytes that this process has had.
pub fn own_peak() -> Option<u64> {
    bytes_after("VmHWM:", &fs::read_to_string("/proc/self/status").ok()?)
}

/// Reads a line such as `Pss: 120 kB`.
fn bytes_after(key: &str, text: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(key))?;
    value.split_whitespace().next()?.parse::<u64>().ok().map(|kib| kib << 10)
}

/// The size of the files that are open for writing but have no name, which no folder shows.
pub fn unnamed_bytes(processes: &[i32]) -> u64 {
    let open =
        processes.iter().filter_map(|process| fs::read_dir(format!("/proc/{process}/fd")).ok());
    let is_memfd = |name: PathBuf| name.to_string_lossy().starts_with("/memfd:");
    let mut files: Vec<_> = (open.flatten().flatten())
        .filter(|entry| !fs::read_link(entry.path()).is_ok_and(is_memfd))
        .filter_map(|entry| fs::metadata(entry.path()).ok())
        .filter(|file| file.is_file() && file.nlink() == 0)
        .map(|file| (file.dev(), file.ino(), file.blocks() * 512))
        .collect();
    files.sort_unstable();
    files.dedup_by_key(|&mut (device, number, _)| (device, number));
    files.iter().map(|&(_, _, bytes)| bytes).sum()
}

/// Kills the children. Theirs then become the keeper's, for the next call.
pub fn kill_descendants() {
    match std::process::id() {
        // The first process of a namespace can name all the others at once.
        1 => kill(-1),
        _ => own_children().into_iter().for_each(kill),
    }
}

/// The keeper's children, less `others`.
pub fn children_but(others: &[i32]) -> Vec<i32> {
    own_children().into_iter().filter(|child| !others.contains(child)).collect()
}

pub fn own_children() -> Vec<i32> {
    children("/proc/thread-self")
}

fn children(thread: &str) -> Vec<i32> {
    let list = fs::read_to_string(format!("{thread}/children")).unwrap_or_default();
    list.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

fn threads(process: i32, count: u64) -> Vec<String> {
    if count <= 1 {
        return vec![format!("/proc/{process}/task/{process}")];
    }
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    entries.map(|entry| entry.path().display().to_string()).collect()
}

struct Status {
    runnable: bool,
    /// CPU time, with that of the children that it has waited for.
    ticks: u64,
    threads: u64,
    pages: u64,
}

impl Status {
    fn read(file: &str) -> Option<Self> {
        let line = fs::read(file).ok()?;
        // The program chooses its name, the second field, so counting starts after it.
        let after_name = std::str::from_utf8(&line[memchr::memrchr(b')', &line)? + 1..]).ok()?;
        // Numbered as in proc_pid_stat(5), from 3 to 24.
        let fields: Vec<_> = after_name.split_ascii_whitespace().take(22).collect();
        let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        Some(Self {
            runnable: fields.first() == Some(&"R"),
            ticks: (14..=17).map(field).sum::<Option<u64>>()?,
            threads: field(20)?,
            pages: field(24)?,
        })
    }
}
