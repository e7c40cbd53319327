//! What the rules about graphs mean. Edges are pairs of vertices, as the input numbers them.

use std::collections::HashMap;

use crate::input_spec::constraint::distinct::first_repeat;
use crate::input_spec::description::{EndOrder, Field, Graph};
use crate::input_spec::value::Value;

pub type Edge = (i128, i128);

/// The parts of a graph on the vertices `0..count`, as edges join them.
pub(super) struct Parts {
    leaders: Vec<usize>,
    pub count: usize,
}

impl Parts {
    pub fn new(count: usize) -> Self {
        Self { leaders: (0..count).collect(), count }
    }

    pub fn leader(&mut self, mut vertex: usize) -> usize {
        while self.leaders[vertex] != vertex {
            self.leaders[vertex] = self.leaders[self.leaders[vertex]];
            vertex = self.leaders[vertex];
        }
        vertex
    }

    /// False if they were in one part already. The leader of `to` leads the new part.
    pub fn join(&mut self, from: usize, to: usize) -> bool {
        let (from, to) = (self.leader(from), self.leader(to));
        self.leaders[from] = to;
        self.count -= usize::from(from != to);
        from != to
    }
}

/// The same edges on the vertices `0..count`, and that count, which is at most twice the edges.
pub fn renumbered(edges: &[Edge]) -> (Vec<(usize, usize)>, usize) {
    let ends = || edges.iter().flat_map(|&(from, to)| [from, to]);
    let (low, high) = (ends().min().unwrap_or(0), ends().max().unwrap_or(-1));
    let mut numbers = HashMap::new();
    let is_dense = high - low < 2 * edges.len() as i128;
    let mut number = |vertex: i128| {
        let next = numbers.len();
        if is_dense { (vertex - low) as usize } else { *numbers.entry(vertex).or_insert(next) }
    };
    let edges = edges.iter().map(|&(from, to)| (number(from), number(to))).collect();
    (edges, if is_dense { (high - low + 1) as usize } else { numbers.len() })
}

/// How many parts a graph of so many vertices has, and the first edge that closes a cycle.
pub fn parts(edges: &[Edge], vertices: i128) -> (i128, Option<usize>) {
    let (edges, numbered) = renumbered(edges);
    let (mut parts, mut closing) = (Parts::new(numbered), None);
    for (index, &(from, to)) in edges.iter().enumerate() {
        if !parts.join(from, to) {
            closing.get_or_insert(index);
        }
    }
    (vertices - (numbered - parts.count) as i128, closing)
}

/// The first edge that is an earlier one again, in either direction.
pub fn repeated(edges: &[Edge]) -> Option<usize> {
    first_repeat(edges.iter().map(|&edge| EndOrder::Rising.apply(edge)))
}

pub fn has_directed_cycle(edges: &[Edge]) -> bool {
    let (mut edges, vertices) = renumbered(edges);
    edges.sort_unstable();
    let mut incoming = vec![0; vertices];
    edges.iter().for_each(|&(_, to)| incoming[to] += 1);
    let mut sources: Vec<_> = (0..vertices).filter(|&vertex| incoming[vertex] == 0).collect();
    while let Some(source) = sources.pop() {
        let leaving = &edges[edges.partition_point(|&(from, _)| from < source)..];
        for &(_, to) in leaving.iter().take_while(|&&(from, _)| from == source) {
            incoming[to] -= 1;
            sources.extend((incoming[to] == 0).then_some(to));
        }
    }
    incoming.iter().any(|&left| left > 0)
}

impl Graph {
    pub fn edge(&self, round: &Value, fields: &[Field]) -> Edge {
        self.ends.map(|id| round.items()[fields[id].slot].number()).into()
    }

    /// Two edges are the same if their keys are.
    pub fn key<T: Ord + Copy>(&self, edge: (T, T)) -> (T, T) {
        if self.is_two_way { edge } else { EndOrder::Rising.apply(edge) }
    }
}

impl EndOrder {
    pub fn apply<T: Ord + Copy>(self, (from, to): (T, T)) -> (T, T) {
        match self {
            Self::Rising => (from.min(to), from.max(to)),
            Self::Falling => (from.max(to), from.min(to)),
            Self::Any => (from, to),
        }
    }
}
