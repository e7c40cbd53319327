//! `sum(a) == total`.

use super::draft::Draft;
use crate::input_spec::interval::Interval;

/// How far the cells fall short of the total.
fn lack(cells: &[i128], total: i128) -> i128 {
    total.saturating_sub(cells.iter().sum())
}

pub(super) fn construct(draft: &mut Draft, total: i128) {
    let places = draft.free_places();
    add_up(draft.cells, &places, total, draft.range);
}

/// The cells that are nearly simple give way first, as the others are more likely to matter.
pub(super) fn repair(cells: &mut [i128], total: i128, range: Interval) {
    let (target, mut lack) = (range.simplest(), lack(cells, total));
    let mut nearest: Vec<_> = cells.iter_mut().collect();
    nearest.sort_by_key(|cell| cell.abs_diff(target));
    for cell in nearest {
        let step = target.saturating_sub(*cell).clamp(lack.min(0), lack.max(0));
        *cell += step;
        lack -= step;
    }
    add_up(cells, &Vec::from_iter(0..cells.len()), total, range);
}

/// Moves the cells at `places` towards one end of their range until all add up to `total`.
/// Each moves its share, which keeps the list's form.
fn add_up(cells: &mut [i128], places: &[usize], total: i128, range: Interval) {
    let lack = lack(cells, total);
    let end = if lack > 0 { range.high } else { range.low };
    let mut room: i128 = places.iter().map(|&place| (end - cells[place]).abs()).sum();
    let mut left = lack.saturating_abs().min(room);
    for &place in places {
        let own = (end - cells[place]).abs();
        let share = (own as f64 * (left as f64 / room.max(1) as f64)).round() as i128;
        room -= own;
        let step = share.min(own).min(left).max(left - room);
        cells[place] += step * lack.signum();
        left -= step;
    }
}
