//! The command line: one file a command. Arguments in, one call, print.

mod add;
mod app;
mod bundle;
mod cache;
mod candidate;
mod comparison;
mod completions;
mod doctor;
mod export;
mod grade;
mod harden;
mod import;
mod interrupt;
mod list;
mod man;
mod merge;
mod new;
mod options;
mod output;
mod progress;
mod repeat;
mod reports;
mod run;
mod schema;
mod show;
mod stress;
mod stub;
mod verify;
mod watch;

pub use app::main;
