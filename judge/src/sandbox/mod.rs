//! Starts one confined process, limits it and measures it. All `unsafe` code lives here.
//!
//! The judge never starts a candidate itself. Each worker borrows a keeper: a small second process
//! of this binary that does the costly set-up once, then starts and watches one program at a time.

#![allow(unsafe_code)]

mod background;
mod cores;
mod execution;
mod inherited;
mod input;
mod keeper;
#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
mod linux;
mod named_streams;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
mod plain;
mod plan;
mod pool;
mod process;
mod readable;
mod running;
mod shortage;
mod wire;

#[cfg(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")))]
use linux as platform;
#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
use plain as platform;

pub use background::{detach, start_in_background};
pub use cores::{core_for, stay_on};
use execution::Usage;
pub use execution::{
    CASE_TASKS, Execution, FORK_SERVER_HOOK, FORKED_SCRIPT, Features, ForkServer, Job,
    NAMED_FILE_BYTES, SCRATCH_BYTES, Stop,
};
pub use inherited::{most_programs, reset_inherited, task_ceiling};
pub use input::Stdin;
pub use keeper::serve_if_keeper;
pub use pool::Sandbox;
pub use readable::{is_system, readable};
pub use running::Running;
pub use shortage::OomKills;
