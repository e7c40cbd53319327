//! Results go to standard output; progress and errors go to standard error.

use std::io::{self, Write};
use std::os::fd::AsFd;

use super::progress;
use crate::model::{Error, Event, Result, Verdict};
use crate::report::plain::defuse;
use crate::report::terminal::style::Screen;
use crate::report::terminal::{render_error, render_warning};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success = 0,
    /// A candidate failed, or a fault was found.
    Failure = 1,
    /// The judge could not do the job.
    Trouble = 2,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::JudgeError => Self::Trouble,
            _ if verdict.is_failure() => Self::Failure,
            _ => Self::Success,
        }
    }
}

/// Prints a report for people, without its colours in a pipe or under `NO_COLOR`.
pub fn print(text: &str) -> Result<()> {
    write_result(anstream::stdout().lock(), defuse(text).as_bytes())
}

/// Prints exactly this text.
pub fn print_data(text: &str) -> Result<()> {
    print_bytes(text.as_bytes())
}

/// Prints exactly these bytes.
pub fn print_bytes(bytes: &[u8]) -> Result<()> {
    write_result(io::stdout().lock(), bytes)
}

fn write_result(mut out: impl Write, bytes: &[u8]) -> Result<()> {
    progress::clear();
    match out.write_all(bytes).and_then(|()| out.flush()) {
        // A reader that has seen enough, as `head` has, is no error.
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write the result: {cause}")))
        }
        _ => Ok(()),
    }
}

/// Prints to standard error.
pub fn note(text: &str) {
    progress::clear();
    let _ = anstream::stderr().write_all(defuse(text).as_bytes());
}

pub fn error(error: &Error) {
    note(&render_error(error, size_of_screen(io::stderr())));
}

pub fn warn(message: &str) {
    note(&render_warning(message));
}

/// Shows what a workflow tells on its way.
pub fn follow(event: Event) {
    match event {
        Event::Warning(message) => warn(message),
        _ => progress::follow(event),
    }
}

/// The room on standard output.
pub fn screen() -> Screen {
    size_of_screen(io::stdout())
}

fn size_of_screen(stream: impl AsFd) -> Screen {
    match rustix::termios::tcgetwinsize(stream).map(|it| (it.ws_col.into(), it.ws_row.into())) {
        Ok((width @ 1.., height @ 1..)) => Screen { width, height },
        _ => Screen::default(),
    }
}
