//! `distinct`: no value, or row of values, comes twice.

use std::collections::HashSet;
use std::hash::Hash;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use crate::input_spec::interval::Interval;

/// The check: the place of the first item that is an earlier one again.
pub(super) fn first_repeat(mut items: impl ExactSizeIterator<Item: Eq + Hash>) -> Option<usize> {
    let mut seen = HashSet::with_capacity(items.len());
    items.position(|item| !seen.insert(item))
}

/// Gives each repeated cell a random value that is free.
pub(super) fn construct(draft: &mut Draft) {
    let mut unused = unused_values(draft.cells, draft.range);
    unused.shuffle(draft.rng);
    let cells = draft.cells.iter_mut().zip(&draft.settled);
    let (settled, free): (Vec<_>, Vec<_>) = cells.partition(|(_, is_settled)| **is_settled);
    let taken = settled.into_iter().map(|(cell, _)| *cell).collect();
    separate(free.into_iter().map(|(cell, _)| cell), taken, unused.into_iter().rev());
}

/// The same for rows, with a range for each column. None if there are too few different rows.
pub fn construct_rows(
    rows: &mut [Vec<i128>],
    ranges: &[Interval],
    rng: &mut ChaCha8Rng,
) -> Option<()> {
    // The spare rows come from a box that is just large enough.
    let count = rows.len() as i128;
    let windows = |reach| ranges.iter().map(move |range| range.window(reach));
    let volume = |reach| windows(reach).map(Interval::count).fold(1, i128::saturating_mul);
    let reach = (0..64).map(|power| 1 << power).find(|&reach| volume(reach) >= count)?;
    let row_at = |mut code: i128| {
        let digit = |window: Interval| {
            let digit = window.low + code % window.count();
            code /= window.count();
            digit
        };
        Vec::from_iter(windows(reach).map(digit))
    };
    let mut spare: Vec<i128> = (0..volume(reach).min(4 * count)).collect();
    spare.shuffle(rng);
    separate(&mut *rows, HashSet::new(), spare.into_iter().rev().map(row_at))?;
    rows.shuffle(rng);
    Some(())
}

/// Gives each repeated cell the simplest value that is free.
pub fn repair(cells: &mut [i128], range: Interval) {
    let mut unused = unused_values(cells, range);
    unused.sort_by_key(|value| value.abs());
    separate(cells, HashSet::new(), unused.into_iter());
}

/// Enough of the simplest values that no cell has to make them all distinct, if the range allows.
fn unused_values(cells: &[i128], range: Interval) -> Vec<i128> {
    let used: HashSet<&i128> = cells.iter().collect();
    range.window(cells.len() as i128).values().filter(|value| !used.contains(value)).collect()
}

/// Replaces each item that is `taken`, or an earlier one again, with a spare. None if those run out.
fn separate<'i, T: Clone + Eq + Hash + 'i>(
    items: impl IntoIterator<Item = &'i mut T>,
    mut taken: HashSet<T>,
    mut spares: impl Iterator<Item = T>,
) -> Option<()> {
    for item in items {
        while !taken.insert(item.clone()) {
            *item = spares.next()?;
        }
    }
    Some(())
}
