//! Tries the largest inputs, in every shape: against the reference as far as that can go, and then alone.

use std::collections::HashSet;

use parking_lot::Mutex;

use super::duel::{Bout, Duel};
use super::ladder::{Largest, Summit, climb};
use super::overflow::{Overflow, find_overflow};
use super::search::Found;
use crate::generate::{Draw, IfHard, Patience};
use crate::input_spec::{Shape, Size};
use crate::model::{Cancelled, Event, FullSize, NEVER, Outcome, Result, Verdict};
use crate::report::words;
use crate::source::Candidate;

/// Shapes that are left to chance: of the description, and of a generator, which knows no others.
const MIXED: usize = 4;
const GENERATED: usize = 4;

/// How the candidate did on one, by its place among them.
struct Tried {
    place: usize,
    outcome: Outcome,
    was_compared: bool,
}

/// Goes on from a search that found no failure, or only that the candidate is too slow.
pub(super) fn try_full_size(
    duel: &Duel,
    candidate: &Candidate,
    found: &mut Found,
) -> Result<Option<FullSize>> {
    let is_open = found.counterexample.is_none() || found.is_too_slow;
    if !is_open || (duel.interrupted)() {
        return Ok(None);
    }
    let largest = draw_all(duel, found)?;
    let (tried, failing) = run_all(duel, &largest, found)?;
    let Some(slowest) =
        tried.iter().max_by_key(|tried| (tried.outcome.verdict().is_failure(), tried.outcome.cpu))
    else {
        return Ok(None);
    };
    let compared = tried.iter().filter(|tried| tried.was_compared).count();
    let mut report = FullSize { runs: tried.len(), compared, ..FullSize::default() };
    for Tried { place, was_compared, .. } in &tried {
        let bytes = largest[*place].input.len();
        found.largest_bytes = found.largest_bytes.max(bytes);
        found.compared_bytes = found.compared_bytes.max(if *was_compared { bytes } else { 0 });
    }

    let alone = &Duel { reference: None, ..*duel };
    let verdict = slowest.outcome.verdict();
    // A checked build's times say nothing.
    if (!verdict.is_failure() || verdict.is_over_budget()) && !duel.candidate.debug {
        let summit = Summit { largest: &largest[slowest.place], outcome: &slowest.outcome };
        let climb = climb(alone, summit)?;
        (report.sizes, report.growth) = (climb.sizes, climb.growth);
        if let Some(lower) = climb.failing.filter(|_| failing.is_none()) {
            // The reference may fail on it too.
            let rival = if found.passed_reference { alone } else { duel };
            let again = rival.try_input(&lower.input, duel.evaluator.problem.limits.time, NEVER)?;
            match again.filter(|again| !duel.is_past_reference(&again.outcome)) {
                Some(again) => blame(rival, again, found)?,
                None => blame(alone, lower, found)?,
            }
        }
    }
    if let Some(failing) = failing {
        let duel = if slowest.was_compared { duel } else { alone };
        return blame(duel, failing, found).map(|()| Some(report));
    }

    let unchecked = tried.iter().filter(|tried| !tried.was_compared);
    let unchecked = Vec::from_iter(unchecked.map(|tried| &*largest[tried.place].input));
    if found.counterexample.is_none() && !unchecked.is_empty() && !duel.candidate.debug {
        let overflow = find_overflow(alone, candidate, &unchecked, |duel, failing| {
            blame(duel, failing, found)
        })?;
        report.overflow_checked = overflow != Overflow::Unchecked;
        if let Overflow::Meant(said) = overflow {
            report.meant_overflow = Some(said);
        }
    }
    Ok(Some(report))
}

/// No two are alike.
fn draw_all(duel: &Duel, found: &mut Found) -> Result<Vec<Largest>> {
    let Duel { inputs, options, interrupted, .. } = *duel;
    let shapes = match inputs.maker() {
        Some(description) => description.full_size_shapes(MIXED).into_iter().map(Some).collect(),
        None => vec![None; GENERATED],
    };
    let shapes = Vec::from_iter((options.runs..=u32::MAX).zip(shapes));
    (options.events)(Event::Started { steps: shapes.len() });
    (options.events)(Event::AtFullSize("making inputs"));
    let draw = |(index, shape): &(u32, Option<Shape>)| {
        let draw = Draw::new(options.seed, *index, Size::Largest, IfHard::GiveUp);
        let drawn = duel.draw(Draw { shape: shape.as_ref(), ..draw })?;
        (options.events)(Event::Step);
        Ok(drawn.map(|input| Largest { shape: shape.clone(), index: *index, input }))
    };
    let (plain, rest) = (draw(&shapes[0])?, &shapes[1..]);
    let others = || duel.evaluator.judge.map(rest, draw).map(|drawn| drawn.into_iter().flatten());
    let drawn = match plain {
        Ok(plain) => Vec::from_iter([plain].into_iter().chain(others()?)),
        Err(why) => {
            // An input validator may take to another shape, but one that is far smaller is no full size.
            let unchecked = inputs.maker().filter(|_| !inputs.are_drawn_at_once());
            let unchecked = unchecked.and_then(|description| {
                description.generate_as(options.seed, 0, Size::Largest, &Shape::default()).ok()
            });
            let mut drawn = Vec::new();
            if let Some(plain) = unchecked {
                drawn.extend(others()?.filter(|other| other.input.len() >= plain.len() / 4));
            }
            if drawn.is_empty() && !interrupted() {
                found.stopped_growing.get_or_insert(why.to_string());
            }
            drawn
        }
    };
    let mut seen = HashSet::new();
    let is_new = |largest: &Largest| seen.insert(blake3::hash(largest.input.as_bytes()));
    Ok(drawn.into_iter().filter(is_new).collect())
}

/// Up to the first that fails.
fn run_all(
    duel: &Duel,
    largest: &[Largest],
    found: &mut Found,
) -> Result<(Vec<Tried>, Option<Bout>)> {
    let (events, limit) = (duel.options.events, duel.evaluator.problem.limits.time);
    let alone = &Duel { reference: None, ..*duel };
    let (tried, mut rival) = (Mutex::new(Vec::new()), duel);
    let mut start = 0;
    events(Event::Started { steps: largest.len() });
    events(Event::AtFullSize("running"));
    let failing = loop {
        if found.passed_reference {
            rival = alone;
        }
        let halt =
            duel.evaluator.judge.find_first(largest.len() - start, |offset, cancelled| {
                let (place, was_compared) = (start + offset, rival.judges_answers());
                let run = |cancelled: Cancelled| rival.run(&largest[place].input, limit, cancelled);
                let Some(bout) = duel.unless_interrupted(cancelled, run)? else { return Ok(None) };
                let outcome = Outcome { detail: None, ..bout.outcome.clone() };
                tried.lock().push(Tried { place, outcome, was_compared });
                events(Event::Step);
                Ok(bout.outcome.verdict().is_failure().then_some(bout))
            })?;
        let Some((offset, failing)) = halt else { break None };
        start += offset;
        let is_past = duel.is_past_reference(&failing.outcome);
        // Workers run ahead of the first failure.
        tried.lock().retain(|tried| tried.place < start + usize::from(!is_past));
        if !is_past {
            break Some(failing);
        }
        found.passed_reference = true;
        found.stopped_growing.get_or_insert_with(|| words::cause(&failing.outcome.cause));
    };
    Ok((tried.into_inner(), failing))
}

/// A smaller input that the search found stays the one that is shown.
fn blame(duel: &Duel, failing: Bout, found: &mut Found) -> Result<()> {
    if found.counterexample.is_some() {
        return Ok(());
    }
    let (verdict, original_bytes) = (failing.outcome.verdict(), failing.input.len());
    // The table of sizes tells where a limit is passed, and every step down would cost that limit.
    let (smallest, by) = match verdict.is_over_budget() || verdict == Verdict::JudgeError {
        true => (failing, None),
        false => {
            let limit = duel.evaluator.problem.limits.time;
            duel.shrink(failing, Size::Largest, limit, Patience::Large)?
        }
    };
    let (counterexample, hints) = duel.explained(smallest, original_bytes, by)?;
    (found.counterexample, found.hints) = (Some(counterexample), hints);
    Ok(())
}
