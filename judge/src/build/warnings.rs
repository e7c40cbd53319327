//! The few warnings of a compiler's that point at a real bug.

use std::path::Path;

use super::Program;
use super::drivers::DRIVER;
use crate::disk::write_new;
use crate::model::{Hint, Result};

/// In a build's folder, with one warning to a line.
const FILE: &str = "warnings";
const MOST: usize = 3;
const LONGEST: usize = 240;
/// The likeliest causes come first.
const TELLING: [&str; 26] = [
    // GCC and Clang
    "[-Wuninitialized]",
    "[-Wreturn-type]",
    "uninitialized]",
    "[-Wformat=]",
    "[-Wformat]",
    "[-Waggressive-loop-optimizations]",
    "[-Warray-bounds",
    "[-Woverflow]",
    "[-Wshift-count-overflow]",
    "[-Wdiv-by-zero]",
    "[-Wreturn-local-addr]",
    "[-Wsequence-point]",
    "[-Wsizeof-pointer-memaccess]",
    "[-Wsizeof-array-argument]",
    "[-Waddress]",
    "in an 'if' statement [-Wempty-body]",
    "comparisons like 'X<=Y<=Z'",
    // Free Pascal: a variable or a result that is never set. Its globals start at zero.
    "Warning: Local variable",
    "Warning: Function result",
    // C#: an empty statement, and a variable that is assigned to itself or compared with itself
    "warning CS0642",
    "warning CS1717",
    "warning CS1718",
    // Java and Kotlin
    "division by zero",
    "empty statement after if",
    // Rust and Haskell
    "cannot return without recursing",
    "Pattern match is redundant",
];
/// On a 64-bit machine the first three do no harm, and Pascal starts strings and arrays empty.
const HARMLESS: [[&str; 2]; 4] = [
    ["type 'long long", "has type 'long int"],
    ["type 'long int", "has type 'long long"],
    ["type 'int',", "long unsigned int'"],
    ["Warning: ", "of a managed type"],
];

/// Keeps those of `log` that concern the author's own files.
pub(super) fn keep(log: &str, entry: &Path) -> Result<()> {
    let log = log.replace(['‘', '’'], "'");
    let lines: Vec<_> = log.lines().collect();
    let mut found: Vec<_> = (0..lines.len()).filter_map(|index| ranked(&lines, index)).collect();
    found.sort_by_key(|(rank, _)| *rank);
    let mut kept: Vec<String> = Vec::new();
    for (_, line) in found {
        if kept.len() < MOST && !kept.contains(&line) {
            kept.push(line);
        }
    }
    if kept.is_empty() { Ok(()) } else { write_new(&entry.join(FILE), kept.join("\n").as_bytes()) }
}

/// The warning at `index` with its place in `TELLING`, if it is worth showing.
fn ranked(lines: &[&str], index: usize) -> Option<(usize, String)> {
    let line = lines[index];
    let rank = TELLING.iter().position(|sign| line.contains(sign))?;
    let is_harmless = HARMLESS.iter().any(|signs| signs.iter().all(|sign| line.contains(sign)));
    // Rust names the place on the next line, and Haskell on the one before.
    let after = lines.get(index + 1).and_then(|next| next.trim_start().strip_prefix("--> "));
    let whole = match (after, lines[..index].last()) {
        (Some(place), _) => format!("{place}: {line}"),
        (_, Some(before)) if line.starts_with(' ') && before.contains(": warning:") => {
            format!("{} {}", before.split(" warning").next()?, line.trim())
        }
        _ => line.into(),
    };
    let is_own =
        !whole.starts_with(['/', ' ']) && !whole.contains(": note: ") && !whole.contains(DRIVER);
    (is_own && !is_harmless).then(|| (rank, shorten(&whole)))
}

/// Without the word "warning" and the name of its flag.
fn shorten(line: &str) -> String {
    let line = line.split(" [-W").next().unwrap_or(line);
    let line = line.replacen("warning: ", "", 1).replacen("Warning: ", "", 1);
    line.chars().take(LONGEST).collect()
}

impl Program {
    pub(super) fn warnings(&self) -> Vec<Hint> {
        let kept =
            self.entry.as_ref().and_then(|it| std::fs::read_to_string(it.path().join(FILE)).ok());
        kept.unwrap_or_default().lines().map(|line| Hint::Warning(line.into())).collect()
    }
}
