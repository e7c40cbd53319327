//! What one run of a program may use.

use std::time::Duration;

use serde::{Deserialize, Serialize};

pub const KIB: u64 = 1 << 10;
pub const MIB: u64 = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// CPU time, over all threads and children.
    pub time: Duration,
    /// Peak resident memory, in bytes.
    pub memory: u64,
    /// Standard output, in bytes.
    pub output: u64,
}

/// The least that a checker, an interactor, an input validator or a generator gets. Zero promises nothing.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct ValidationLimits {
    pub time: Duration,
    pub memory: u64,
}

/// What a Kattis package that states none may count on.
pub const KATTIS_VALIDATION_TIME: Duration = Duration::from_secs(60);

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: 256 * MIB, output: 64 * MIB }
    }
}

impl Limits {
    pub fn with_time_factor(self, factor: f64) -> Self {
        Self { time: self.time.mul_f64(factor), ..self }
    }

    /// Time spent running or asleep. Time spent waiting for a free core does not count.
    pub fn wall_time(&self) -> Duration {
        self.time * 3
    }
}

/// A time as reports hold it: to the microsecond.
pub fn in_milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e3
}

/// `0.8 ms`, `250 ms`, `1.5 s`.
pub fn show_time(time: Duration) -> String {
    match time.as_secs_f64() * 1e3 {
        ms if ms < 9.95 => format!("{ms:.1} ms"),
        ms if ms < 999.5 => format!("{ms:.0} ms"),
        ms => format!("{} s", (ms / 10.0).round() / 100.0),
    }
}

/// `512 B`, `1.8 MiB`, `256 MiB`.
pub fn show_bytes(bytes: u64) -> String {
    let units = [("GiB", 1 << 30), ("MiB", MIB), ("KiB", KIB)];
    let (unit, size) = units.into_iter().find(|&(_, size)| bytes >= size).unwrap_or(("B", 1));
    match bytes as f64 / size as f64 {
        amount if amount < 9.95 => format!("{} {unit}", (amount * 10.0).round() / 10.0),
        amount => format!("{amount:.0} {unit}"),
    }
}

/// A limit that the judge inherited and cannot lift, below what it promises a program.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum HostLimit {
    Stack(u64),
    AddressSpace(u64),
    Data(u64),
    FileSize(u64),
    CpuSeconds(u64),
    OpenFiles(u64),
    Tasks(u64),
}
