//! Tests through the real binary, with real compilers and real processes.

mod agreement;
mod cache;
mod cargo;
mod checkers;
#[cfg(target_os = "linux")]
mod child_time;
mod compile_errors;
#[cfg(target_os = "linux")]
mod confined_builds;
mod descriptions;
mod docs;
mod editors;
mod failed_builds;
mod faults;
mod finding;
mod grading;
#[cfg(target_os = "linux")]
mod growth;
mod hidden_cases;
#[cfg(target_os = "linux")]
mod host_faults;
#[cfg(target_os = "linux")]
mod host_limits;
#[cfg(target_os = "linux")]
mod hosts;
mod idioms;
mod importing;
#[cfg(target_os = "linux")]
mod interrupted_writes;
#[cfg(target_os = "linux")]
mod kernels;
mod languages;
mod layers;
mod library_reach;
#[cfg(target_os = "linux")]
mod limits;
mod points;
mod problem_files;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod screens;
mod setter;
mod shared_parts;
mod shipped;
mod solving;
mod stale_results;
mod standard_streams;
mod support;
mod terminal;
#[cfg(target_os = "linux")]
mod toolchains;
mod verdicts;
mod watch;
