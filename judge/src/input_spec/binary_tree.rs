//! The shape of a binary tree.
//!
//! A tree is two lists: its values in order from left to right, and the depth of each. So every rule
//! about a list holds for a tree, and taking the same places out of both lists leaves a tree.

use std::collections::VecDeque;

pub(super) struct BinaryTree {
    root: Option<usize>,
    /// The left and the right child of each node.
    children: Vec<[Option<usize>; 2]>,
}

pub(super) struct Visit {
    pub node: usize,
    pub depth: i128,
}

impl BinaryTree {
    /// Any numbers give a tree: the first of the least is its root, and so on to either side.
    pub fn of_depths(depths: &[i128]) -> Self {
        let mut children = vec![[None; 2]; depths.len()];
        let mut right_edge: Vec<usize> = Vec::new();
        for (node, &depth) in depths.iter().enumerate() {
            while let Some(deeper) = right_edge.pop_if(|last| depths[*last] > depth) {
                children[node][0] = Some(deeper);
            }
            if let Some(&parent) = right_edge.last() {
                children[parent][1] = Some(node);
            }
            right_edge.push(node);
        }
        Self { root: right_edge.first().copied(), children }
    }

    /// `places` tells, in level order, whether each holds a node. A node is known by its place.
    pub fn of_level_order(places: &[bool]) -> Self {
        let node_at = |place: usize| (places.get(place) == Some(&true)).then_some(place);
        let mut children = vec![[None; 2]; places.len()];
        for (rank, node) in (0..places.len()).filter_map(node_at).enumerate() {
            children[node] = [node_at(2 * rank + 1), node_at(2 * rank + 2)];
        }
        Self { root: node_at(0), children }
    }

    /// With None for each missing child, except at the end.
    pub fn level_order(&self) -> Vec<Option<usize>> {
        let (mut order, mut queue) = (Vec::new(), VecDeque::from([self.root]));
        while let Some(place) = queue.pop_front() {
            queue.extend(place.into_iter().flat_map(|node| self.children[node]));
            order.push(place);
        }
        order.truncate(order.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        order
    }

    /// From left to right.
    pub fn in_order(&self) -> Vec<Visit> {
        let (mut order, mut above) = (Vec::new(), Vec::new());
        let (mut next, mut depth) = (self.root, 0);
        loop {
            while let Some(node) = next {
                above.push(Visit { node, depth });
                (next, depth) = (self.children[node][0], depth + 1);
            }
            let Some(visit) = above.pop() else { return order };
            (next, depth) = (self.children[visit.node][1], visit.depth + 1);
            order.push(visit);
        }
    }
}
