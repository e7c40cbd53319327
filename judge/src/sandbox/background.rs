//! A second judge that goes on with some work after this one has ended.

use std::ffi::OsString;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};

use super::platform;

/// It is out of Ctrl-C's reach. Nothing depends on it, so a failure to start is dropped.
pub fn start_in_background(arguments: impl IntoIterator<Item = OsString>) {
    let Ok(judge) = platform::own_binary() else { return };
    let mut command = Command::new(judge);
    command.arg0("judge").args(arguments).current_dir("/").process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    if let Ok(mut child) = command.spawn() {
        // Under `--watch` this judge outlives it, and would keep its zombie.
        let _ = std::thread::Builder::new().spawn(move || child.wait());
    }
}

/// Lets go of the caller's pipes, and gives way to other work. Call it before any file is opened.
pub fn detach() {
    platform::close_inherited_files();
    let _ = rustix::process::nice(10);
}
