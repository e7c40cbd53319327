//! The one parallel loop. Its result is that of a sequential one, whatever the number of workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::Judge;
use crate::model::{Cancelled, Result};

impl Judge {
    /// Does `work` for the indexes below `count`, starting with the sorted ones in `first`, and gives what it
    /// finds in order. An error, or a finding that `is_last`, cancels every later index. A worker
    /// that has nothing left to do joins a loop inside `work`.
    pub fn in_order<T: Send>(
        &self,
        count: usize,
        first: &[usize],
        work: impl Fn(usize, Cancelled) -> Result<Option<T>> + Sync,
        is_last: impl Fn(&T) -> bool + Sync,
    ) -> Result<Vec<(usize, T)>> {
        let last = AtomicUsize::new(usize::MAX);
        let one = |index: usize| {
            let cancelled = || index > last.load(Relaxed);
            let found = (!cancelled()).then(|| work(index, &cancelled))?.transpose()?;
            if found.as_ref().map_or(true, &is_last) {
                last.fetch_min(index, Relaxed);
            }
            Some((index, found))
        };
        let rest = (0..count).filter(|index| first.binary_search(index).is_err());
        let order =
            first.iter().copied().chain(rest.take_while(|&index| index < last.load(Relaxed)));
        let mut found: Vec<_> =
            self.workers.install(|| order.par_bridge().filter_map(one).collect());
        found.retain(|&(index, _)| index <= last.load(Relaxed));
        found.sort_unstable_by_key(|&(index, _)| index);
        found.into_iter().map(|(index, found)| Ok((index, found?))).collect()
    }

    /// The first index below `count` at which `work` finds something.
    pub fn find_first<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, Cancelled) -> Result<Option<T>> + Sync,
    ) -> Result<Option<(usize, T)>> {
        Ok(self.in_order(count, &[], work, |_| true)?.pop())
    }

    /// Does both at once.
    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        self.workers.join(a, b)
    }

    /// `work` on each of `items`.
    pub fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let done =
            self.in_order(items.len(), &[], |index, _| work(&items[index]).map(Some), |_| false)?;
        Ok(done.into_iter().map(|(_, value)| value).collect())
    }
}
