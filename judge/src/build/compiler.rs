//! Runs one compiler, confined and limited, and tells the candidate's failure from the machine's.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::hints;
use super::program::without_cache_paths;
use super::recipe::Recipe;
use crate::disk::{Snapshot, is_full, remove};
use crate::model::{AtPath, BuildFailure, Error, Exit, Failure, Hint, MIB, NEVER, Result};
use crate::sandbox::{Job, Stdin, Stop};
use crate::text::read_at_most;

const BUILD_DISK_BYTES: u64 = 1024 * MIB;
const BUILD_TASKS: u64 = 1024;
const LOG_BYTES: usize = 32 << 10;
/// How a shell ends when it cannot start a program, as a shim does in the sandbox.
pub(super) const CANNOT_START: [Exit; 2] = [Exit::Code(126), Exit::Code(127)];

impl Recipe<'_> {
    /// Adds the language, and the hints that follow from the log.
    pub fn explained(&self, mut failure: BuildFailure, lone_file: Option<&Path>) -> BuildFailure {
        if failure.log.len() > LOG_BYTES {
            failure.log.replace_range(failure.log.floor_char_boundary(LOG_BYTES).., "\n…");
        }
        let confined = self.builder.sandbox.is_confining();
        failure.hints.extend(hints::from_errors(&failure.log, self.language, lone_file, confined));
        BuildFailure { language: self.language.id.clone(), ..failure }
    }

    /// Gives what the compiler printed.
    pub fn run_compiler(&self, mut job: Job, entry: &Path) -> Result<Result<String, BuildFailure>> {
        // An object file may be larger than the scratch folder, so it counts with the build's results.
        let temporary = entry.join("tmp");
        fs::create_dir_all(&temporary).at_path("create", &temporary)?;
        let still_there = Snapshot::of([temporary.clone()]);
        job.environment
            .push([OsString::from("TMPDIR="), temporary.clone().into()].into_iter().collect());
        job.writable.push(temporary.clone().into());
        let writable_bytes = job.writable_bytes.max(BUILD_DISK_BYTES);
        job.roughly_limited = true;
        let job = Job { tasks: BUILD_TASKS, merge_stderr: true, writable_bytes, ..job };

        let cancelled = self.options.map_or(NEVER, |options| options.cancelled);
        let no_input = Stdin::sealed(std::io::empty())?;
        let mut running = self.builder.sandbox.start(&job, no_input, cancelled)?;
        let log = without_cache_paths(&read_at_most(&mut running, 4 * MIB)?, entry);
        let execution = running.finish()?;
        still_there.check()?;
        remove(&temporary).at_path("remove", &temporary)?;
        let hints = Vec::from_iter(job.host_limits().into_iter().map(Hint::HostLimit));
        let ending = match execution.stop {
            None if execution.succeeded() => return Ok(Ok(log)),
            None if is_full(entry) || is_full(&std::env::temp_dir()) => {
                let cache = self.builder.cache.root().display();
                let error = Error::new(format!("the disk ran full during a build in {cache}"));
                return Err(error.help("free some space, or run `judge cache --clear`"));
            }
            // The kernel refuses a single file past the limit, and only the compiler can say so.
            None if log.contains("File too large") && hints.is_empty() => {
                Some(job.failure(Stop::Disk))
            }
            None if CANNOT_START.contains(&execution.exit) => Some(Failure::Exit(execution.exit)),
            None if matches!(execution.exit, Exit::Code(_)) && !log.trim().is_empty() => None,
            None => Some(Failure::Exit(execution.exit)),
            Some(Stop::Cancelled) => return Err(Error::new("the build was cancelled")),
            Some(stop) => Some(job.failure(stop)),
        };
        Ok(Err(BuildFailure { log, ending, hints, language: String::new() }))
    }
}
