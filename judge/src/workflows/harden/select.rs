//! Chooses the fewest, smallest inputs that meet the most goals.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::goals::{Goal, Goals};

/// A case that gains less than this is not worth its place.
const LEAST_GAIN: u32 = 6;

/// An input, and the open goals that it meets.
pub(super) struct Choice {
    pub place: usize,
    pub bytes: usize,
    pub goals: BTreeSet<Goal>,
}

/// Gives the places of at most `most`, from the smallest to the largest.
pub(super) fn select(choices: &[Choice], goals: &Goals, most: usize) -> Vec<usize> {
    // The best to add to `chosen`, if it gains enough.
    let best = |chosen: &[&Choice]| {
        let met: BTreeSet<&Goal> = chosen.iter().flat_map(|choice| &choice.goals).collect();
        let gain = |choice: &Choice| -> u32 {
            choice
                .goals
                .iter()
                .filter(|goal| !met.contains(goal))
                .map(|goal| goals.worth(goal))
                .sum()
        };
        let rank = |choice: &&Choice| (Reverse(gain(choice)), choice.bytes, choice.place);
        choices.iter().min_by_key(rank).filter(|choice| gain(choice) >= LEAST_GAIN)
    };
    let places = |chosen: &[&Choice]| Vec::from_iter(chosen.iter().map(|choice| choice.place));
    let mut chosen = Vec::new();
    let mut seen = BTreeSet::new();
    // An early choice may do little once later ones are there, so each is made again until none changes.
    while seen.insert(places(&chosen)) {
        while let Some(next) = best(&chosen).filter(|_| chosen.len() < most) {
            chosen.push(next);
        }
        for index in (0..chosen.len()).rev() {
            chosen.remove(index);
            if let Some(again) = best(&chosen) {
                chosen.insert(index, again);
            }
        }
    }
    chosen.sort_by_key(|choice| (choice.bytes, choice.place));
    places(&chosen)
}
