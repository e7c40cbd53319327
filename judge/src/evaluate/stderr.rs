//! Picks the part of standard error that is worth keeping.

pub const LAST_LINES: usize = 20;
const MORE_LINES: usize = 500;
const REPORT_LINES: usize = 7;
const LINE_CHARACTERS: usize = 300;
/// These start a crash report, whose first lines say more than its last. Earlier ones win.
const HEADLINES: [&str; 9] = [
    "panicked at",
    // Python's threads start alike, but without the quote, and its traces end in what matters.
    "Exception in thread \"",
    ": Assertion ",
    "runtime error:",
    "AddressSanitizer: ",
    "panic: ",
    "fatal error: ",
    "FATAL ERROR",
    "Error: ",
];
/// What runtimes add to a crash that says nothing about the program.
const NOISE: [&str; 15] = [
    "judge_driver",
    "(node:internal/",
    "at node:internal/",
    "Node.js v",
    "JAVA_OPTIONS: ",
    "JAVA_TOOL_OPTIONS: ",
    "RUST_BACKTRACE=",
    "at /rustc/",
    "==ABORTING",
    "AddressSanitizer:DEADLYSIGNAL",
    "AddressSanitizer: ABRT",
    "AddressSanitizer can not",
    "SUMMARY: AddressSanitizer",
    "==The signal is caused",
    "=================================================================",
];
/// Marks of a sanitizer's frame that lies in a library.
const LIBRARY_FRAMES: [&str; 8] =
    [" /usr/", " (/", " ../", "nptl/", "stdlib/", "assert/", " in _start", " in __"];
const RUST_LIBRARIES: [&str; 5] = ["std::", "core::", "alloc::", "__rust", "<"];

/// Which cases keep their standard error, and how much of it.
#[derive(Clone, Copy, PartialEq)]
pub enum KeepStderr {
    OfFailures,
    OfAll,
    /// Of all, and many more lines.
    AtLength,
}

impl KeepStderr {
    pub(super) fn lines(self) -> usize {
        if self == Self::AtLength { MORE_LINES } else { LAST_LINES }
    }
}

/// The end of the text; or, if it ends in a long crash report, that report's start.
pub fn worth_keeping(stderr: &str, most: usize) -> String {
    let stderr = stderr.split("Shadow bytes around").next().unwrap_or_default();
    let mut lines: Vec<_> = stderr.lines().filter_map(simplify).collect();
    while lines.pop_if(|line| line.trim().is_empty()).is_some() {}

    let mut kept: Vec<String> = Vec::new();
    for run in lines.chunk_by(|left, right| left == right) {
        let shown = if run.len() > 3 { 1 } else { run.len() };
        kept.extend_from_slice(&run[..shown]);
        kept.extend(
            (shown < run.len()).then(|| format!("  (repeated {} more times)", run.len() - 1)),
        );
    }
    let headline =
        HEADLINES.iter().find_map(|sign| kept.iter().rposition(|line| line.contains(sign)));
    match headline.filter(|&start| start + REPORT_LINES + 1 < kept.len()) {
        Some(start) => kept[start..start + REPORT_LINES].join("\n") + "\n…",
        None => kept[kept.len().saturating_sub(most)..].join("\n").trim_start_matches('\n').into(),
    }
}

/// Drops noise and library frames, and takes the addresses out of a sanitizer's report.
fn simplify(line: &str) -> Option<String> {
    if NOISE.iter().any(|noise| line.contains(noise)) {
        return None;
    }
    let indented = line.starts_with(' ').then(|| line.trim_start());
    if let Some((number, function)) = indented.and_then(|frame| frame.split_once(": "))
        && number.parse::<u32>().is_ok()
        && RUST_LIBRARIES.iter().any(|library| function.starts_with(library))
    {
        return None;
    }
    if let Some(frame) = indented.filter(|frame| frame.starts_with('#') && frame.contains(" 0x")) {
        let (_, place) = frame
            .split_once(" in ")
            .filter(|_| !LIBRARY_FRAMES.iter().any(|mark| frame.contains(mark)))?;
        return Some(format!("  in {}", shorten(place)));
    }
    if let Some((_, check)) = line.split_once(": Assertion ").filter(|_| line.starts_with("/usr/"))
    {
        return Some(format!("standard library: Assertion {}", shorten(check)));
    }
    match line.split_once("==ERROR: ") {
        Some((_, error)) if line.starts_with("==") => error.split(" on ").next().map(shorten),
        _ => Some(shorten(line)),
    }
}

fn shorten(line: &str) -> String {
    match line.char_indices().nth(LINE_CHARACTERS) {
        Some((cut, _)) => format!("{}…", &line[..cut]),
        None => line.into(),
    }
}
