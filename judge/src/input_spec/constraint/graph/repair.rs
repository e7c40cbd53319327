//! Takes vertices out of a graph, so that it keeps its properties.

use std::collections::{HashMap, HashSet};

use super::check::Parts;
use crate::input_spec::description::{Field, Graph};
use crate::input_spec::value::Value;

/// Drops the edges of the vertices that are `gone`. In a connected graph each such vertex first
/// merges with a neighbour, which takes over its other edges: a tree loses one edge for each.
pub fn remove_vertices(
    graph: &Graph,
    fields: &[Field],
    rounds: &mut Vec<Value>,
    gone: impl Fn(i128) -> bool,
) {
    let ends = |round: &Value| graph.edge(round, fields);
    if !graph.is_connected {
        return rounds.retain(|round| !gone(ends(round).0) && !gone(ends(round).1));
    }
    let mut labels: Vec<i128> =
        rounds.iter().flat_map(|round| <[_; 2]>::from(ends(round))).collect();
    labels.sort_unstable();
    labels.dedup();
    let places: HashMap<_, _> = labels.iter().copied().zip(0..).collect();
    let mut parts = Parts::new(labels.len());
    rounds.retain(|round| {
        let [from, to] = <[_; 2]>::from(ends(round)).map(|label| parts.leader(places[&label]));
        !(gone(labels[from]) && parts.join(from, to) || gone(labels[to]) && parts.join(to, from))
    });
    let mut seen = HashSet::new();
    rounds.retain_mut(|round| {
        let before = ends(round);
        let [from, to] = [before.0, before.1].map(|label| labels[parts.leader(places[&label])]);
        let after = <[_; 2]>::from(graph.order.apply((from, to)));
        for (id, label) in graph.ends.into_iter().zip(after) {
            round.items_mut()[fields[id].slot] = Value::Number(label);
        }
        (from != to || before.0 == before.1)
            && (!graph.is_unique || seen.insert(graph.key((from, to))))
    });
}
