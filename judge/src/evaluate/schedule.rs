//! The one parallel loop. Its result is that of a sequential one, whatever the number of workers.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::prelude::*;

use super::{Deadline, Judge, Turn};
use crate::model::{Cancelled, Result};

impl Judge {
    /// Does `work` for the indexes below `count`, starting with the sorted ones in `first`, and gives what it
    /// finds in order. An error, or a finding that `is_last`, cancels every later index. A worker
    /// that has nothing left to do joins a loop inside `work`.
    ///
    /// It takes `dyn` closures so that it is compiled once for each `T`, not for each caller.
    pub(super) fn in_order<T: Send>(
        &self,
        count: usize,
        first: &[usize],
        work: &(dyn Fn(usize, Cancelled) -> Result<Option<T>> + Sync),
        is_last: &(dyn Fn(&T) -> bool + Sync),
    ) -> Result<Vec<(usize, T)>> {
        let (last, found) = (AtomicUsize::new(usize::MAX), Mutex::new(Vec::new()));
        self.deal_out(count, first, &last, &|index| {
            let cancelled = || index > last.load(Relaxed);
            if !cancelled()
                && let Some(finding) = work(index, &cancelled).transpose()
            {
                if finding.as_ref().map_or(true, is_last) {
                    last.fetch_min(index, Relaxed);
                }
                found.lock().push((index, finding));
            }
        });
        let mut found = found.into_inner();
        found.retain(|&(index, _)| index <= last.load(Relaxed));
        found.sort_unstable_by_key(|&(index, _)| index);
        found.into_iter().map(|(index, found)| Ok((index, found?))).collect()
    }

    /// Gives the workers the indexes in `first`, then the others below `count` and `last`. It is not
    /// generic, as rayon's loop is slow to compile.
    fn deal_out(
        &self,
        count: usize,
        first: &[usize],
        last: &AtomicUsize,
        work: &(dyn Fn(usize) + Sync),
    ) {
        let rest = (0..count).filter(|index| first.binary_search(index).is_err());
        let rest = rest.take_while(|&index| index < last.load(Relaxed));
        self.workers.install(|| first.iter().copied().chain(rest).par_bridge().for_each(work));
    }

    /// The first index below `count` at which `work` finds something.
    pub fn find_first<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize, Cancelled) -> Result<Option<T>> + Sync,
    ) -> Result<Option<(usize, T)>> {
        Ok(self.in_order(count, &[], &work, &|_| true)?.pop())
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
        let on_item = |index: usize, _: Cancelled| work(&items[index]).map(Some);
        let done = self.in_order(items.len(), &[], &on_item, &|_| false)?;
        Ok(done.into_iter().map(|(_, value)| value).collect())
    }

    /// As `map`, for `work` that evaluates one program. Under a deadline each gets a turn, and those
    /// that were cut short get another while time remains.
    pub fn map_in_turns<I: Sync, T: Send>(
        &self,
        deadline: Option<Deadline>,
        items: &[I],
        work: impl Fn(&I, Option<&Turn>) -> T + Sync,
    ) -> Result<Vec<T>> {
        let Some(deadline) = deadline else { return self.map(items, |item| Ok(work(item, None))) };
        let first_turn = |&index: &usize| {
            let turn = Turn::until(deadline.part(index, items.len()));
            let result = work(&items[index], Some(&turn));
            Ok((result, turn.again(deadline).map(|turn| (index, turn))))
        };
        let (mut results, unfinished): (Vec<_>, Vec<_>) =
            self.map(&Vec::from_iter(0..items.len()), first_turn)?.into_iter().unzip();
        let second_turn = |(index, turn): &(usize, Turn)| {
            Ok((!deadline.has_passed()).then(|| (*index, work(&items[*index], Some(turn)))))
        };
        let unfinished: Vec<_> = unfinished.into_iter().flatten().collect();
        for (index, result) in self.map(&unfinished, second_turn)?.into_iter().flatten() {
            results[index] = result;
        }
        Ok(results)
    }
}
