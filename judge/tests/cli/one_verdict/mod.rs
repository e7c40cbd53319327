//! A program's verdict is its own: the command, the layout of its files and the host change nothing.

mod builds;
#[cfg(target_os = "linux")]
mod cost;
mod dialogues;
mod files;
#[cfg(target_os = "linux")]
mod host;
mod imported_data;
#[cfg(target_os = "linux")]
mod losses;
mod neighbours;
mod quotes;
mod secrets;
