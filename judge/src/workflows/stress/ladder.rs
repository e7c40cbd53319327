//! Times the candidate on ever larger inputs of one shape.

use std::time::Duration;

use super::duel::{Bout, Duel};
use super::growth::{NOTICEABLE_MS, fit};
use crate::generate::{Draw, IfHard};
use crate::input_spec::{Shape, Size};
use crate::model::{Event, Growth, Measurement, NEVER, Outcome, Result, Verdict, in_milliseconds};

/// A run that is quicker than this is made again, and the quicker of the two counts.
const REPEATED: Duration = Duration::from_millis(400);
/// So far a generator's size is lowered, as nothing says what its largest is.
const GENERATOR_HALVINGS: u32 = 20;
const ROWS: usize = 5;

/// One of the largest inputs.
pub(super) struct Largest {
    pub shape: Option<Shape>,
    pub index: u32,
    pub input: String,
}

/// The largest input, and how the candidate did on it.
pub(super) struct Summit<'a> {
    pub largest: &'a Largest,
    pub outcome: &'a Outcome,
}

pub(super) struct Climb {
    /// The rows of a table.
    pub sizes: Vec<Measurement>,
    pub growth: Option<Growth>,
    /// The input below the largest at which it ended, if it did.
    pub failing: Option<Bout>,
}

/// Goes upwards, so that a slow program uses up its time limit only once.
pub(super) fn climb(duel: &Duel, summit: Summit) -> Result<Climb> {
    let Duel { options, interrupted, .. } = *duel;
    let Largest { shape, index, input } = summit.largest;
    let top = measurement(duel, input, summit.outcome);
    let highest = top.counts.iter().map(|count| count.value).max().filter(|_| shape.is_some());
    let mut steps = 2 * highest.map_or(GENERATOR_HALVINGS, |highest| highest.max(1).ilog2());
    let (mut rungs, mut previous, mut failing) = (Vec::<Measurement>::new(), String::new(), None);
    (options.events)(Event::Started { steps: 0 });
    (options.events)(Event::AtFullSize("timing smaller sizes"));
    while steps > 0 && !interrupted() {
        let draw = Draw::new(options.seed, *index, Size::Below(steps), IfHard::GiveUp);
        let drawn = duel.draw(Draw { shape: shape.as_ref(), ..draw })?;
        if let Some(input) = drawn.ok().filter(|input| *input != previous) {
            let Some(bout) = quickest(duel, &input)? else { break };
            let rung = measurement(duel, &input, &bout.outcome);
            let is_top = !is_smaller(&rung, &top, 0.9);
            if is_top || rung.verdict.is_failure() {
                failing = rung.verdict.is_failure().then_some(bout);
                rungs.extend((!is_top).then_some(rung));
                break;
            }
            rungs.push(rung);
            previous = input;
        }
        let cost =
            rungs.first().zip(rungs.last()).map(|(first, last)| last.time_ms - first.time_ms);
        let is_measurable = cost.is_some_and(|cost| cost > NOTICEABLE_MS / 4.0);
        steps = steps.saturating_sub(if is_measurable { 1 } else { 2 });
    }
    rungs.push(top);
    Ok(Climb { growth: fit(&rungs), sizes: rows(rungs), failing })
}

/// None after Ctrl-C.
fn quickest(duel: &Duel, input: &str) -> Result<Option<Bout>> {
    let limit = duel.evaluator.problem.limits.time;
    let run = || duel.unless_interrupted(NEVER, |cancelled| duel.run(input, limit, cancelled));
    let Some(first) = run()? else { return Ok(None) };
    let Outcome { cpu, .. } = first.outcome;
    let is_repeated = cpu < REPEATED && first.outcome.verdict() == Verdict::Accepted;
    let second = if is_repeated { run()? } else { None };
    Ok(second.filter(|second| second.outcome.cpu < cpu).or(Some(first)))
}

fn measurement(duel: &Duel, input: &str, outcome: &Outcome) -> Measurement {
    let description = duel.inputs.description.as_ref();
    let counts = description.and_then(|own| Some(own.highest_counts(&own.profile(input)?)));
    Measurement {
        counts: counts.unwrap_or_default(),
        input_bytes: input.len(),
        verdict: outcome.verdict(),
        time_ms: in_milliseconds(outcome.cpu),
        memory_kib: outcome.memory / 1024,
    }
}

/// Whether some size of `small` is at most this share of that in `large`.
fn is_smaller(small: &Measurement, large: &Measurement, share: f64) -> bool {
    let pairs = small.counts.iter().zip(&large.counts);
    let mut pairs = pairs.map(|(small, large)| (small.value as f64, large.value as f64));
    match large.counts.is_empty() {
        true => small.input_bytes as f64 <= large.input_bytes as f64 * share,
        false => pairs.any(|(small, large)| large > 1.0 && small <= large * share),
    }
}

/// The last few, each at most about half as large as the next. A rung that fails is always one.
fn rows(rungs: Vec<Measurement>) -> Vec<Measurement> {
    let mut rows: Vec<Measurement> = Vec::new();
    for rung in rungs.into_iter().rev() {
        if rung.verdict.is_failure() || rows.last().is_none_or(|next| is_smaller(&rung, next, 0.6))
        {
            rows.push(rung);
        }
    }
    rows.truncate(ROWS);
    rows.reverse();
    rows
}
