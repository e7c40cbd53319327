//! Ends a grading in time, without letting what hangs take the time of what comes after it.
//!
//! Half of the time is kept in reserve, in equal parts for the programs, and each program's part
//! in equal parts for its cases. Whatever runs may use all the time but the parts of those that
//! still wait. So nothing is cut short until time is really scarce.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::model::{Cancelled, Cause, Outcome, Result};

#[derive(Clone, Copy)]
pub struct Deadline {
    end: Instant,
    reserve: Duration,
}

/// One program's time, and what it has got done.
pub struct Turn {
    deadline: Deadline,
    /// By the index of their case. A second turn does not run these again.
    finished: Mutex<BTreeMap<usize, Outcome>>,
    was_cut: AtomicBool,
}

impl Deadline {
    pub fn after(time: Duration) -> Self {
        Self { end: Instant::now() + time, reserve: time / 2 }
    }

    /// Whether only the reserve is left.
    pub fn is_near(self) -> bool {
        self.left() <= self.reserve
    }

    pub(super) fn has_passed(self) -> bool {
        self.left().is_zero()
    }

    /// For the one at `index` of `count`, which starts now.
    pub(super) fn part(self, index: usize, count: usize) -> Self {
        let waiting = (count - index - 1) as u32;
        let reserve = (self.reserve / count as u32).min(self.left() / (waiting + 1));
        Self { end: self.end - reserve * waiting, reserve }
    }

    fn left(self) -> Duration {
        self.end.saturating_duration_since(Instant::now())
    }
}

impl Turn {
    pub(super) fn until(deadline: Deadline) -> Self {
        Self { deadline, finished: Mutex::default(), was_cut: false.into() }
    }

    /// If anything was cut short, a second turn for it. That keeps no reserve, as all have had theirs.
    pub(super) fn again(self, Deadline { end, .. }: Deadline) -> Option<Self> {
        let deadline = Deadline { end, reserve: Duration::ZERO };
        self.was_cut.into_inner().then(|| Self { finished: self.finished, ..Self::until(deadline) })
    }

    /// None if the build was cut short.
    pub(super) fn build<T>(&self, build: impl FnOnce(Cancelled) -> T) -> Option<T> {
        self.within(self.deadline, build)
    }

    /// What the case at `index` got in the first turn.
    pub(super) fn finished(&self, index: usize) -> Option<Outcome> {
        self.finished.lock().get(&index).cloned()
    }

    /// Runs the case at `index` of `count`.
    pub(super) fn case(
        &self,
        index: usize,
        count: usize,
        run: impl FnOnce(Cancelled) -> Result<Outcome>,
    ) -> Result<Outcome> {
        let run = |is_late: Cancelled| (!is_late()).then(|| run(is_late));
        let Some(outcome) = self.within(self.deadline.part(index, count), run).flatten() else {
            return Ok(Outcome::new(Cause::OutOfTime));
        };
        outcome.inspect(|outcome| _ = self.finished.lock().insert(index, outcome.clone()))
    }

    /// None if `work` was told to stop, as what it then makes of a stopped program proves nothing.
    fn within<T>(&self, deadline: Deadline, work: impl FnOnce(Cancelled) -> T) -> Option<T> {
        let was_told = AtomicBool::new(false);
        let result = work(&|| {
            was_told.fetch_or(deadline.has_passed(), Relaxed);
            was_told.load(Relaxed)
        });
        let was_told = was_told.into_inner();
        self.was_cut.fetch_or(was_told, Relaxed);
        (!was_told).then_some(result)
    }
}
