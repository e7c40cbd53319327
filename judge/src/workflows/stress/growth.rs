//! Finds the power of the size that the times follow, if they clearly follow one.

use std::ops::RangeInclusive;

use crate::model::{Growth, Measurement, Verdict};

/// Less time than this, beyond the program's start, is mostly noise.
pub(super) const NOTICEABLE_MS: f64 = 8.0;
/// Only the largest sizes count, as lower terms still weigh on smaller ones.
const MOST_POINTS: usize = 6;
const FEWEST_POINTS: usize = 4;
/// How far a time may lie from the fitted line, as a factor.
const SCATTER: f64 = 1.35;
/// Each power, and the slopes that are taken for it. A logarithm and the caches add to a slope.
const POWERS: [(f64, RangeInclusive<f64>); 5] = [
    (0.5, 0.42..=0.6),
    (1.0, 0.85..=1.25),
    (1.5, 1.42..=1.62),
    (2.0, 1.84..=2.25),
    (3.0, 2.75..=3.3),
];

/// `rungs` run from the smallest input to the largest.
pub(super) fn fit(rungs: &[Measurement]) -> Option<Growth> {
    let top = rungs.last()?;
    let passed = || rungs.iter().filter(|rung| rung.verdict == Verdict::Accepted);
    let start = passed().map(|rung| rung.time_ms).min_by(f64::total_cmp)?;
    let is_noticeable =
        |rung: &&Measurement| rung.time_ms - start >= NOTICEABLE_MS.max(start / 2.0);
    let mut points = Vec::from_iter(passed().rev().take_while(is_noticeable).take(MOST_POINTS));
    points.reverse();
    if points.len() < FEWEST_POINTS {
        return None;
    }
    let count = |rung: &Measurement, place: usize| rung.counts.get(place).map(|count| count.value);
    let grows = |&place: &usize| points.is_sorted_by(|a, b| count(a, place) < count(b, place));
    let growing = Vec::from_iter((0..top.counts.len()).filter(grows));
    let size = |rung: &Measurement| match growing.first() {
        Some(&place) => count(rung, place),
        None => top.counts.is_empty().then_some(rung.input_bytes as i128),
    };
    let logarithms =
        |rung: &&Measurement| Some(((size(rung)? as f64).ln(), (rung.time_ms - start).ln()));
    let slope = slope(&points.iter().map(logarithms).collect::<Option<Vec<_>>>()?)?;
    let &(power, _) = POWERS.iter().find(|(_, slopes)| slopes.contains(&slope))?;

    let (last, full_size) = (points.last()?, size(top)?);
    let estimate =
        start + (last.time_ms - start) * (full_size as f64 / size(last)? as f64).powf(power);
    // It was stopped, so a growth by which it would have ended in time is not its growth.
    let was_stopped = top.verdict == Verdict::TimeLimit;
    (!was_stopped || estimate * SCATTER > top.time_ms).then(|| Growth {
        of: growing.iter().map(|&place| top.counts[place].name.clone()).collect(),
        power,
        full_size,
        estimated_ms: was_stopped.then_some(estimate),
    })
}

/// Of the line of least squares, if every point lies near it.
fn slope(points: &[(f64, f64)]) -> Option<f64> {
    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| points.iter().map(of).sum::<f64>() / points.len() as f64;
    let (mean_x, mean_y) = (mean(&|point| point.0), mean(&|point| point.1));
    let slope = mean(&|(x, y)| (x - mean_x) * (y - mean_y)) / mean(&|(x, _)| (x - mean_x).powi(2));
    let is_near = |(x, y): &(f64, f64)| (y - mean_y - slope * (x - mean_x)).abs() <= SCATTER.ln();
    points.iter().all(is_near).then_some(slope)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Count;

    /// Up to `n = top`, with a start of 20 ms and a limit of 2 s.
    fn growth(top: f64, cost_ms: impl Fn(f64) -> f64) -> Option<Growth> {
        let rung = |step: i32| {
            let n = (top * 0.5f64.powf(f64::from(step) / 2.0)).floor();
            let time_ms = (20.0 + cost_ms(n)).min(2600.0);
            Measurement {
                counts: vec![Count { name: "n".into(), value: n as i128 }],
                input_bytes: 10,
                verdict: if time_ms > 2000.0 { Verdict::TimeLimit } else { Verdict::Accepted },
                time_ms,
                memory_kib: 0,
            }
        };
        fit(&Vec::from_iter((0..=2 * top.log2() as i32).rev().map(rung)))
    }

    #[test]
    fn a_power_is_named_and_carried_on_to_the_full_size() {
        let square = growth(2e5, |n| n * n / 1e6).unwrap();
        assert_eq!((square.power, square.estimated_ms.map(f64::round)), (2.0, Some(40_020.0)));
        let sorting = growth(1e6, |n| n * n.log2() / 5e4).unwrap();
        assert_eq!((sorting.power, sorting.estimated_ms), (1.0, None));
        assert_eq!(growth(5e3, |n| n.powi(3) / 1e6).unwrap().power, 3.0);
    }

    #[test]
    fn nothing_is_said_of_times_that_follow_no_power() {
        assert!(growth(1e18, f64::log2).is_none());
        assert!(growth(1e5, |n| n / 1e4).is_none());
        assert!(growth(40.0, |n| 2f64.powf(n) / 1e5).is_none());
        assert!(growth(1e6, |n| n / 2e3 * (1.0 + (n.log2() * 2.0).round() % 2.0 * 2.0)).is_none());
        // Linear, until something else makes it too slow.
        assert!(growth(1e6, |n| if n < 9e5 { n / 5e3 } else { 1e9 }).is_none());
    }
}
