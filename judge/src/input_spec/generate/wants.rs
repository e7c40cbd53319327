//! Bends a random list to the rules about it. Where rules clash, checking them afterwards tells.

use std::collections::HashSet;
use std::hash::Hash;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::draw::window;
use crate::input_spec::description::{Field, Want};
use crate::input_spec::env::Env;

/// The cells that rules fix, counted row by row, each with its value.
pub(in crate::input_spec) fn pinned_cells(
    field: &Field,
    dims: &[usize],
    env: &Env,
) -> Vec<(usize, i128)> {
    let (low, high) = field.kind.range(env);
    let pin = |want: &Want| {
        let Want::Cell { index, value } = want else { return None };
        let place = index.iter().zip(dims).try_fold(0, |place, (part, &length)| {
            let at = usize::try_from(env.eval(part)).ok()?;
            (at < length).then(|| place * length + at)
        })?;
        Some((place, env.eval(value))).filter(|(_, value)| (low..=high).contains(value))
    };
    field.wants.iter().filter_map(pin).collect()
}

/// How often a symbol may occur.
pub(super) struct Quota {
    pub symbol: i128,
    least: i128,
    pub most: i128,
}

pub(super) fn quotas(field: &Field, env: &Env) -> Vec<Quota> {
    let quota = |want: &Want| {
        let Want::Count { symbol, times: Some(times) } = want else { return None };
        let (least, most) = times.at(env);
        Some(Quota { symbol: *symbol, least, most })
    };
    field.wants.iter().filter_map(quota).collect()
}

/// `cells` holds numbers, characters or choices, row by row, and is not empty.
pub(super) fn meet(
    field: &Field,
    cells: &mut [i128],
    dims: &[usize],
    env: &Env,
    rng: &mut ChaCha8Rng,
) {
    let range = field.kind.range(env);
    let mut settled = vec![false; cells.len()];
    let pins = pinned_cells(field, dims, env);
    for &(place, value) in &pins {
        (cells[place], settled[place]) = (value, true);
    }
    if field.wants.contains(&Want::Distinct) {
        let mut unused = unused_values(cells, range);
        unused.shuffle(rng);
        let pinned = pins.iter().map(|&(place, _)| cells[place]).collect();
        let free = cells.iter_mut().zip(&settled).filter(|(_, settled)| !**settled);
        separate(free.map(|(cell, _)| cell), pinned, unused.into_iter().rev());
    }
    let quotas = quotas(field, env);
    let is_capped =
        |value| quotas.iter().any(|quota| quota.symbol == value && quota.most < i128::MAX);
    let (low, high) = window(range, quotas.len() as i128 + 3);
    let fillers: Vec<i128> = (low..=high).filter(|&value| !is_capped(value)).collect();
    for &Quota { symbol, least, most } in &quotas {
        if !(range.0..=range.1).contains(&symbol) {
            continue;
        }
        let mut have = cells.iter().filter(|&&cell| cell == symbol).count() as i128;
        let mut kept = 0;
        for place in free_places(&settled, rng) {
            if cells[place] == symbol && have > most {
                let filler = fillers.choose(rng).copied();
                cells[place] = filler.unwrap_or_else(|| rng.random_range(low..=high));
                have -= i128::from(cells[place] != symbol);
            } else if cells[place] != symbol && have < least {
                (cells[place], have) = (symbol, have + 1);
            }
            if cells[place] == symbol && kept < least {
                (settled[place], kept) = (true, kept + 1);
            }
        }
    }
    if let Some(lack) = lack(field, cells, env) {
        add_up(cells, &free_places(&settled, rng), lack, range);
    }
    if field.wants.contains(&Want::Sorted) {
        cells.sort_unstable();
        for &(place, value) in &pins {
            cells[place] = value;
        }
    }
}

/// In random order.
fn free_places(settled: &[bool], rng: &mut ChaCha8Rng) -> Vec<usize> {
    let mut places: Vec<usize> = (0..settled.len()).filter(|&place| !settled[place]).collect();
    places.shuffle(rng);
    places
}

/// How far the cells fall short of their total, if a rule wants one.
pub(in crate::input_spec) fn lack(field: &Field, cells: &[i128], env: &Env) -> Option<i128> {
    field.wants.iter().find_map(|want| {
        let Want::Total(total) = want else { return None };
        Some(env.eval(total).saturating_sub(cells.iter().sum()))
    })
}

/// Moves the cells at `places` towards one end of their range until they make up for `lack`.
/// Each moves its share, which keeps the list's form.
pub(in crate::input_spec) fn add_up(
    cells: &mut [i128],
    places: &[usize],
    lack: i128,
    (low, high): (i128, i128),
) {
    let end = if lack > 0 { high } else { low };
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

/// Enough of the simplest values that no cell has to make them all distinct, if the range allows.
pub(in crate::input_spec) fn unused_values(cells: &[i128], range: (i128, i128)) -> Vec<i128> {
    let used: HashSet<&i128> = cells.iter().collect();
    let (low, high) = window(range, cells.len() as i128);
    (low..=high).filter(|value| !used.contains(value)).collect()
}

/// Replaces each item that is `taken`, or an earlier one again, with a spare. None if those run out.
pub(in crate::input_spec) fn separate<'i, T: Clone + Eq + Hash + 'i>(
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
