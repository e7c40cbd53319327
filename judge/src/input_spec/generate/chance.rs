//! Two ways to draw that the other files share.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

/// From 1 to `most`, with each number of binary digits as likely as any other.
pub(super) fn any_magnitude(rng: &mut ChaCha8Rng, most: i128) -> i128 {
    let ceiling = (most >> rng.random_range(0..=most.max(1).ilog2())).max(1);
    rng.random_range(ceiling - ceiling / 2..=ceiling)
}

pub(super) fn one_of<T: Copy>(rng: &mut ChaCha8Rng, options: &[T]) -> T {
    options[rng.random_range(0..options.len())]
}
