//! A random list on its way to meeting its constraints.

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::input_spec::interval::Interval;

pub(super) struct Draft<'a> {
    /// Numbers, characters or choices, row by row.
    pub cells: &'a mut [i128],
    /// For each cell, whether a constraint that is already met depends on it.
    pub settled: Vec<bool>,
    pub range: Interval,
    pub rng: &'a mut ChaCha8Rng,
}

impl Draft<'_> {
    /// In random order.
    pub fn free_places(&mut self) -> Vec<usize> {
        let mut places: Vec<_> = (0..self.cells.len()).filter(|&at| !self.settled[at]).collect();
        places.shuffle(self.rng);
        places
    }
}
