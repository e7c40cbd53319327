//! Tests through the real binary, with real compilers and real processes.

mod agreement;
mod allowed_languages;
mod building;
mod checkers;
mod docs;
mod editors;
mod exporting;
mod faults;
mod finding;
mod functions;
mod grading;
#[cfg(target_os = "linux")]
mod growth;
mod hidden_cases;
#[cfg(target_os = "linux")]
mod hosts;
mod importing;
#[cfg(target_os = "linux")]
mod interrupted_writes;
mod layers;
mod points;
mod problem_files;
#[cfg(target_os = "linux")]
mod sandbox;
#[cfg(target_os = "linux")]
mod screens;
mod setter;
mod shipped;
mod solving;
mod support;
mod terminal;
mod time_factors;
mod verdicts;
mod watch;
