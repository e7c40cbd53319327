//! Draws the shape of a binary tree.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum TreeShape {
    LeftPath,
    RightPath,
    /// A path that turns at random.
    Zigzag,
    /// Every level is full but the last, which fills from the left.
    Complete,
    Balanced,
    Random,
}

impl TreeShape {
    pub const ALL: [Self; 6] = [
        Self::LeftPath,
        Self::RightPath,
        Self::Zigzag,
        Self::Complete,
        Self::Balanced,
        Self::Random,
    ];

    pub fn random(rng: &mut ChaCha8Rng) -> Self {
        Self::ALL.get(rng.random_range(0..10)).copied().unwrap_or(Self::Random)
    }

    /// The depth of each node, from left to right.
    pub fn depths(self, nodes: usize, rng: &mut ChaCha8Rng) -> Vec<i128> {
        let mut depths = vec![0; nodes];
        let mut subtrees = vec![(0..nodes, 0)];
        while let Some((places, depth)) = subtrees.pop() {
            if !places.is_empty() {
                let root = places.start + self.left_nodes(places.len(), rng);
                depths[root] = depth;
                subtrees
                    .extend([(places.start..root, depth + 1), (root + 1..places.end, depth + 1)]);
            }
        }
        depths
    }

    /// How many of a subtree's nodes lie to the left of its root.
    fn left_nodes(self, nodes: usize, rng: &mut ChaCha8Rng) -> usize {
        match self {
            Self::LeftPath => nodes - 1,
            Self::RightPath => 0,
            Self::Zigzag => (nodes - 1) * rng.random_range(0..2),
            Self::Complete => {
                let last_level: usize = 1 << nodes.ilog2();
                (nodes - last_level / 2).min(last_level - 1)
            }
            Self::Balanced => (nodes - rng.random_range(0..2)) / 2,
            Self::Random => rng.random_range(0..nodes),
        }
    }
}
