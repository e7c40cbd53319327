//! Tells whether a shared part would pay for itself within this command.

use std::collections::{BTreeSet, HashMap};

use parking_lot::Mutex;

use crate::cache::Key;

/// Making a part takes about as long as this many builds save by it.
const PAYBACK_BUILDS: usize = 5;

#[derive(Default)]
pub struct Demand(Mutex<Counts>);

#[derive(Default)]
struct Counts {
    expected: usize,
    started: usize,
    /// For each part, the builds that have wanted it; none once one of them is making it.
    wanted: HashMap<String, Option<usize>>,
    postponed: BTreeSet<Postponed>,
}

/// The builds whose part is to be made afterwards.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Postponed {
    pub language: String,
    pub debug: bool,
    pub retried: Vec<String>,
}

#[derive(PartialEq)]
pub(super) enum Plan {
    MakeNow,
    /// Another worker is making it.
    GoWithout,
    /// It would not pay yet.
    Wait,
}

impl Demand {
    /// Tells that at least so many builds are to come.
    pub fn expect(&self, builds: usize) {
        let mut counts = self.0.lock();
        (counts.expected, counts.started) = (builds, 0);
    }

    pub(super) fn count_build(&self) {
        self.0.lock().started += 1;
    }

    /// A build wants a part that is not there. The builds to come are taken to be like those so far.
    pub(super) fn want(&self, part: &Key) -> Plan {
        let Counts { expected, started, wanted, .. } = &mut *self.0.lock();
        let slot = wanted.entry(part.name()).or_insert(Some(0));
        let Some(count) = slot else { return Plan::GoWithout };
        *count += 1;
        if *count < 2 || *count * expected.saturating_sub(*started) < PAYBACK_BUILDS * *started {
            return Plan::Wait;
        }
        *slot = None;
        Plan::MakeNow
    }

    pub(super) fn postpone(&self, part: Postponed) {
        self.0.lock().postponed.insert(part);
    }

    pub(super) fn take_postponed(&self) -> BTreeSet<Postponed> {
        std::mem::take(&mut self.0.lock().postponed)
    }
}
