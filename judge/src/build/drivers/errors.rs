//! Takes the driver out of a compiler's errors.

use std::path::{Path, PathBuf};

use super::driver::DRIVER;
use super::preamble::without_preambles;

/// Faults of the author's that come to light only in the driver.
const LATE_FAULTS: [&str; 3] = ["undefined reference", "at end of input", "expected '}'"];

pub struct Errors {
    /// The author's main file.
    pub main: PathBuf,
    /// What is said if the author's code is sound, but the driver cannot call it.
    pub wrong_signature: String,
}

/// A line at the margin of a compiler's log, and the lines that belong to it.
struct Message<'a> {
    lines: &'a [&'a str],
}

impl Errors {
    pub fn reword(&self, log: &str) -> String {
        let log = without_preambles(log);
        if !log.contains(DRIVER) {
            return log;
        }
        let lines: Vec<_> = log.lines().collect();
        let messages = lines.chunk_by(|_, next| continues(next)).map(|lines| Message { lines });
        let (mut kept, mut is_authors_fault, mut has_driver_error) = (String::new(), false, false);
        for message in messages {
            if !message.place().contains(DRIVER) {
                is_authors_fault |= message.is_error() && message.is_in_own_file();
                kept.extend(message.without_driver());
            } else if let Some(fault) = message.late_fault(&self.main) {
                is_authors_fault = true;
                kept += &fault;
            } else {
                has_driver_error |= message.is_error();
            }
        }
        if has_driver_error && !is_authors_fault { self.wrong_signature.clone() } else { kept }
    }
}

/// Rust quotes a source with the line's number at the margin.
fn continues(line: &str) -> bool {
    let after_number = line.trim_start_matches(|digit: char| digit.is_ascii_digit());
    after_number.is_empty() || after_number.starts_with([' ', '\t']) || line.starts_with("...")
}

impl Message<'_> {
    fn headline(&self) -> &str {
        self.lines.first().copied().unwrap_or_default()
    }

    /// The text that starts with its file. Rust has that on a line of its own.
    fn place(&self) -> &str {
        let marked = self.lines.iter().find_map(|line| line.trim_start().strip_prefix("--> "));
        marked.unwrap_or(self.headline())
    }

    /// Go has no warnings, and no word for an error.
    fn is_error(&self) -> bool {
        let headline = self.headline();
        headline.starts_with("error") || headline.contains(" error: ") || headline.contains(".go:")
    }

    fn is_in_own_file(&self) -> bool {
        let mut parts = self.place().split(':');
        let is_relative = parts.next().is_some_and(|file| !file.starts_with('/'));
        is_relative && parts.next().is_some_and(|line| line.parse::<u32>().is_ok())
    }

    fn without_driver(&self) -> impl Iterator<Item = String> {
        self.lines.iter().filter(|line| !line.contains(DRIVER)).map(|line| format!("{line}\n"))
    }

    fn late_fault(&self, main: &Path) -> Option<String> {
        let headline = self.headline();
        LATE_FAULTS.iter().find(|sign| headline.contains(**sign))?;
        let (_, fault) = headline.rsplit_once(": ")?;
        Some(format!("{}: error: {fault}\n", main.display()))
    }
}
