//! Single random values, drawn so that the cases which break programs come up often.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::shape::{End, Values};
use crate::input_spec::interval::Interval;

/// From 1 to `most`, with each number of binary digits as likely as any other.
pub(super) fn any_magnitude(rng: &mut ChaCha8Rng, most: i128) -> i128 {
    let ceiling = (most >> rng.random_range(0..=most.max(1).ilog2())).max(1);
    rng.random_range(ceiling - ceiling / 2..=ceiling)
}

/// How the values of one list, or of one field throughout an input, are spread over their range.
#[derive(Clone)]
pub(super) struct Spread {
    /// How far from the simplest value they lie.
    pub reach: i128,
    /// How often, in percent, a value is an end of its range or next to one.
    edges: u32,
    /// How often, in percent, a value is the favourite. It gives sparse maps and runs of equals.
    bias: u32,
    /// Where in its range the favourite lies, out of 255. None means the simplest value.
    favourite: Option<u8>,
    /// The higher (1) or lower (-1) of two draws is taken, so that sums of values drift one way.
    lean: i8,
    /// They are below zero, where their range allows.
    is_negative: bool,
}

impl Spread {
    pub fn even(reach: i128) -> Self {
        Self { reach, edges: 0, bias: 0, favourite: None, lean: 0, is_negative: false }
    }

    pub fn high(reach: i128) -> Self {
        Self { lean: 1, ..Self::even(reach) }
    }

    pub fn often_at_ends() -> Self {
        Self { edges: 30, ..Self::even(i128::MAX) }
    }

    /// `reach` holds where `values` does not say how far they lie.
    pub fn shaped(rng: &mut ChaCha8Rng, values: Values, reach: i128) -> Self {
        let all_at = |place, reach| Self { bias: 100, favourite: Some(place), ..Self::even(reach) };
        match values {
            Values::Even | Values::Ascending | Values::Descending => Self::even(reach),
            Values::At(End::Low) => all_at(0, i128::MAX),
            Values::At(End::High) => all_at(255, i128::MAX),
            Values::Extreme => Self { edges: 100, ..Self::even(i128::MAX) },
            Values::Equal => all_at(rng.random(), reach),
            Values::Few => Self::even(2),
            Values::Negative => Self { is_negative: true, ..Self::even(reach) },
        }
    }

    pub fn random(rng: &mut ChaCha8Rng, reach: i128) -> Self {
        let lean = [0, 0, 1, -1][rng.random_range(0..4)];
        if rng.random_ratio(2, 5) {
            return Self { lean, ..Self::even(reach) };
        }
        let mut one_of = |options: &[u32]| options[rng.random_range(0..options.len())];
        let (edges, bias) = (one_of(&[0, 0, 10, 30, 80]), one_of(&[0, 0, 20, 40, 60, 75, 90, 98]));
        let anywhere = rng.random();
        let favourite =
            [None, None, None, Some(0), Some(255), Some(anywhere)][rng.random_range(0..6)];
        Self { reach, edges, bias, favourite, lean, is_negative: false }
    }

    /// The range must not be empty.
    pub fn draw(&self, rng: &mut ChaCha8Rng, range: Interval) -> i128 {
        let range = if self.is_negative && range.low < 0 {
            Interval { high: range.high.min(-1), ..range }
        } else {
            range
        };
        let Interval { low, high } = range.window(self.reach);
        let roll = rng.random_range(0..100);
        if roll < self.bias {
            return self.favourite.map_or(range.simplest(), |place| {
                let (width, place) = (high.abs_diff(low), u128::from(place));
                low.saturating_add_unsigned(width / 255 * place + (width % 255 * place + 127) / 255)
            });
        }
        if self.edges > 0 && rng.random_range(0..100) < self.edges {
            let edges = [low, low, high, high, low.saturating_add(1), high.saturating_sub(1), 0];
            return edges[rng.random_range(0..edges.len())].clamp(low, high);
        }
        let mut any = || rng.random_range(low..=high);
        match self.lean {
            0 => any(),
            1.. => any().max(any()),
            _ => any().min(any()),
        }
    }
}
