//! Tests through the real binary, with real compilers and real processes.

mod agreement;
mod cache;
mod cargo;
#[cfg(target_os = "linux")]
mod confined_builds;
mod descriptions;
mod docs;
mod editors;
mod failed_builds;
mod faults;
mod grading;
#[cfg(target_os = "linux")]
mod hosts;
mod idioms;
mod importing;
#[cfg(target_os = "linux")]
mod kernels;
mod languages;
mod layers;
#[cfg(target_os = "linux")]
mod limits;
mod one_verdict;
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
mod support;
mod terminal;
#[cfg(target_os = "linux")]
mod toolchains;
mod verdicts;
mod watch;
