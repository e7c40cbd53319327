//! Recognises the patterns of some values, and the shapes of a graph.

use std::collections::HashSet;

use super::constraint::Constraints;
use super::constraint::graph::{self, Edge};
use super::description::Field;
use super::expr::FieldId;
use super::feature::{Feature, Pattern, Ranks};
use super::generate::End;
use super::interval::Interval;

/// Of two or more values that may lie in `range`. So many `exceptions` may be fixed by rules.
pub(super) fn of_values(
    values: &[i128],
    range: Interval,
    is_ordered: bool,
    exceptions: usize,
) -> Vec<Pattern> {
    let count = |test: &dyn Fn(i128) -> bool| values.iter().filter(|&&value| test(value)).count();
    let all =
        |test: &dyn Fn(i128) -> bool| count(test) >= values.len().saturating_sub(exceptions).max(2);
    let is_equal = values.iter().all(|&value| value == values[0]);
    let is_ordered = is_ordered && !is_equal && values.len() > 2;
    let mut found = vec![
        (Pattern::AllAt(End::Low), all(&|value| value == range.low)),
        (Pattern::AllAt(End::High), all(&|value| value == range.high)),
        (Pattern::Equal, is_equal),
        (Pattern::Negative, range.high >= 0 && all(&|value| value < 0)),
        (Pattern::Ascending, is_ordered && values.is_sorted()),
        (Pattern::Descending, is_ordered && values.iter().rev().is_sorted()),
    ];
    // Chance gives no run of twice as many values as their number has binary digits.
    let runs = values
        .chunk_by(|a, b| a == b)
        .filter(|run| run.len() >= 4.max(2 * values.len().ilog2() as usize));
    let repeated = HashSet::<i128>::from_iter(runs.map(|run| run[0]));
    found.push((Pattern::Runs, repeated.len() > 1 && !found.iter().any(|(_, holds)| *holds)));
    found.push((Pattern::OneRun, repeated.len() == 1 && !is_equal));
    let (least, most) = (values.iter().min(), values.iter().max());
    let width = least.zip(most).map_or(0, |(least, most)| most.abs_diff(*least));
    let (room, distinct) =
        (range.high.abs_diff(range.low), HashSet::<&i128>::from_iter(values).len());
    let is_spread = width >= room / 2 && distinct as u128 > room.min(values.len() as u128) / 4;
    found.push((Pattern::Varied, is_spread && found.iter().all(|(_, holds)| !holds)));
    found.push((Pattern::Ties, !is_equal && room > 30 && 8 * distinct <= values.len()));
    let tiny = count(&|value| value.abs_diff(range.simplest()) <= room / 10);
    let has_outlier = values.len() > 2 && tiny + 1 == values.len() && values.contains(&range.high);
    found.push((Pattern::Outlier, has_outlier && room > 1));
    let has_negative = values.iter().any(|&value| value < 0);
    found.push((Pattern::MixedSigns, has_negative && values.iter().any(|&value| value > 0)));
    found.push((Pattern::Zero, range.low < 0 && values.contains(&0)));
    for (end, best) in [(End::Low, least), (End::High, most)] {
        let winners = if is_ordered { count(&|value| Some(&value) == best) } else { 0 };
        found.push((Pattern::Tied(end), winners > 1));
        found.push((Pattern::First(end), winners == 1 && values.first() == best));
        found.push((Pattern::Last(end), winners == 1 && values.last() == best));
    }
    found.into_iter().filter_map(|(pattern, holds)| holds.then_some(pattern)).collect()
}

/// Where the symbols lie that a rule counts, and that occur once in a grid of these cells.
pub(super) fn of_grid(
    id: FieldId,
    field: &Field,
    constraints: &Constraints,
    cells: &[i128],
    columns: usize,
) -> Vec<Feature> {
    let mut placed = Vec::new();
    for (symbol, _) in constraints.counts() {
        let mut places = (0..cells.len()).filter(|&place| cells[place] == symbol);
        let (Some(place), None) = (places.next(), places.next()) else { continue };
        let axes = [(0, place / columns, cells.len() / columns), (1, place % columns, columns)];
        for (axis, at, length) in axes {
            if field.symbols() > 0 && length > 2 && (at == 0 || at == length - 1) {
                placed.push((symbol as usize, (axis, if at == 0 { End::Low } else { End::High })));
            }
        }
    }
    let mut borders = Vec::new();
    for &(symbol, side) in &placed {
        borders.push(Feature::Border(id, symbol, side, None));
        for &(other, (axis, end)) in &placed {
            if other > symbol && axis == side.0 && end != side.1 {
                borders.push(Feature::Border(id, symbol, side, Some(other)));
            }
        }
    }
    borders
}

pub(super) fn of_graph(edges: &[Edge], vertices: i128) -> Vec<Pattern> {
    let (parts, closing) = graph::parts(edges, vertices);
    let (numbered, touched) = graph::renumbered(edges);
    let degrees = |keep: &dyn Fn(usize) -> bool| {
        let mut degrees = vec![0; touched];
        let kept = numbered.iter().filter(|(from, to)| keep(*from) && keep(*to));
        kept.flat_map(|&(from, to)| [from, to]).for_each(|vertex| degrees[vertex] += 1);
        degrees
    };
    let all = degrees(&|_| true);
    let (most, is_forest) = (all.iter().copied().max().unwrap_or(0), closing.is_none());
    let is_tree = is_forest && touched == edges.len() + 1;
    let shape = match most {
        _ if edges.len() < 3 => None,
        2 if is_tree => Some(Pattern::Path),
        _ if is_tree && most == edges.len() => Some(Pattern::Star),
        _ if is_tree && degrees(&|vertex| all[vertex] > 1).iter().all(|&degree| degree <= 2) => {
            Some(Pattern::Caterpillar)
        }
        _ if !is_forest && 4 * edges.len() as i128 > vertices.saturating_mul(vertices) => {
            Some(Pattern::Dense)
        }
        _ => Some(Pattern::Sparse),
    };
    let oddities = [
        (Pattern::Disconnected, parts > 1),
        (Pattern::Loop, edges.iter().any(|(from, to)| from == to)),
        (Pattern::RepeatedEdge, graph::repeated(edges).is_some()),
    ];
    let oddities = oddities.into_iter().filter_map(|(pattern, holds)| holds.then_some(pattern));
    oddities.chain(shape).collect()
}

/// Of those among a few values that `keep` holds for.
pub(super) fn ranks(values: &[i128], keep: impl Fn(usize) -> bool) -> Ranks {
    let kept = || (0..values.len()).filter(|&place| keep(place));
    std::array::from_fn(|place| {
        let value = values.get(place).filter(|_| keep(place))?;
        Some(kept().filter(|&other| values[other] < *value).count() as u8)
    })
}

/// All that an ordering shows: itself, that of each pair and triple, and who wins.
pub(super) fn of_order(id: FieldId, order: Ranks) -> Vec<Feature> {
    let values: Vec<i128> = order.iter().flatten().map(|&rank| rank.into()).collect();
    let subsets = (0..1u32 << values.len()).filter(|subset| subset.count_ones() > 1);
    let orders =
        subsets.map(|subset| Feature::Order(id, ranks(&values, |place| subset >> place & 1 == 1)));
    let bests = [(End::Low, values.iter().min()), (End::High, values.iter().max())];
    let winners = bests.map(|(end, best)| {
        Feature::Winners(id, end, std::array::from_fn(|place| values.get(place) == best))
    });
    orders.chain(winners.into_iter().filter(|_| values.len() > 2)).collect()
}
