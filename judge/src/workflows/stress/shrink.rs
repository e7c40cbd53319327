//! Makes a failing input smaller: step by step with the description, or else with smaller sizes of the generator.

use std::time::Duration;

use super::trial::{FailingInput, Trials};
use crate::generate::MOST_RANDOM_SIZE;
use crate::input_spec::{Shrinker, Size};
use crate::model::{Cancelled, Event, Result, ShrunkBy, Verdict};

/// How much to try. It is a count rather than a time, so that a seed gives the same result on every machine.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Patience {
    /// Each try may take the whole time limit.
    Slow,
    /// The input is large.
    Large,
    Full,
}

struct Shrinking<'a> {
    trials: &'a Trials<'a>,
    time: Duration,
    patience: Patience,
    smallest: FailingInput,
    was_slow: bool,
}

/// `size` is the one that `failing` was made at. Ctrl-C ends it with the smallest so far.
pub(super) fn shrink(
    trials: &Trials,
    failing: FailingInput,
    size: Size,
    time: Duration,
    patience: Patience,
) -> Result<(FailingInput, Option<ShrunkBy>)> {
    let description = trials.inputs.description.as_ref().filter(|it| it.can_generate().is_ok());
    let shrinker = description.and_then(|it| Shrinker::new(it, &failing.input).ok());
    let was_slow = failing.outcome.verdict() == Verdict::TimeLimit;
    let mut shrinking = Shrinking { trials, time, patience, smallest: failing, was_slow };
    let by = match (shrinker, &trials.evaluator.problem.input.generator) {
        (Some(shrinker), _) => Some(shrinking.by_steps(shrinker).map(|()| ShrunkBy::Description)?),
        (None, Some(_)) => Some(shrinking.by_size(size).map(|()| ShrunkBy::Generator)?),
        (None, None) => None,
    };
    Ok((shrinking.smallest, by))
}

impl Patience {
    fn tries(self) -> usize {
        match self {
            Self::Slow => 6,
            Self::Large => 300,
            Self::Full => usize::MAX,
        }
    }

    /// How many of the generator's inputs to try at this size.
    fn seeds(self, size: u32) -> usize {
        match size {
            _ if self == Self::Slow => 1,
            ..=16 => 16,
            17..=1024 => 8,
            _ => 2,
        }
    }
}

impl Shrinking<'_> {
    fn by_steps(&mut self, mut shrinker: Shrinker) -> Result<()> {
        let Trials { evaluator, inputs, .. } = self.trials;
        let mut tries = self.patience.tries();
        while self.goes_on(shrinker.smallest()) {
            let proposals = shrinker.proposals(tries.min(2 * evaluator.judge.settings.workers));
            if proposals.is_empty() {
                break;
            }
            // Most proposals pass, so the input validator is asked only about those that fail.
            let found = evaluator.judge.find_first(proposals.len(), |index, cancelled| {
                let Some(failing) = self.fails(proposals[index], cancelled)? else {
                    return Ok(None);
                };
                Ok(inputs.ask_validators(&failing.case.input)?.is_none().then_some(failing))
            })?;
            let index = found.as_ref().map(|(index, _)| *index);
            tries -= index.map_or(proposals.len(), |index| index + 1);
            shrinker.report(index);
            if let Some((_, failing)) = found {
                self.smallest = failing;
            }
        }
        Ok(())
    }

    /// Doubles the size until an input fails, and then halves the gap to the last size that passed.
    fn by_size(&mut self, size: Size) -> Result<()> {
        let mut fails_at = match size {
            Size::ANY | Size::Medium | Size::Large | Size::Largest => None,
            Size::Within(reach) => Some(reach + 1),
        };
        let (mut passes_at, mut halvings) = (0, 0);
        while self.goes_on(&self.smallest.input) && halvings < self.patience.tries() {
            let double = (passes_at * 2).max(1);
            let size = match fails_at {
                Some(top) if top == passes_at + 1 => break,
                Some(top) if top <= double => {
                    halvings += 1;
                    passes_at.midpoint(top)
                }
                None if double > MOST_RANDOM_SIZE => break,
                _ => double,
            };
            match self.try_size(size)? {
                None => passes_at = size,
                Some(failing) => {
                    fails_at = Some(size);
                    if failing.input.len() < self.smallest.input.len() {
                        self.smallest = failing;
                    }
                }
            }
        }
        Ok(())
    }

    fn try_size(&self, size: u32) -> Result<Option<FailingInput>> {
        let Trials { evaluator, inputs, options, interrupted, .. } = self.trials;
        let found = evaluator.judge.find_first(self.patience.seeds(size), |index, cancelled| {
            // Counted from the end, to differ from those of the search.
            let (index, cancelled) = (u32::MAX - index as u32, &|| cancelled() || interrupted());
            match inputs.try_make(options.seed, index, Size::Within(size - 1), cancelled) {
                Ok(Ok(input)) => Ok(self.fails(&input, cancelled)?.map(Some)),
                // A size that the generator cannot make must not cost the input that was found.
                _ => Ok(Some(None)),
            }
        })?;
        Ok(found.and_then(|(_, failing)| failing))
    }

    /// Only the candidate's own failures count, and slowness only if that was the first one.
    fn fails(&self, input: &str, cancelled: Cancelled) -> Result<Option<FailingInput>> {
        let run = |cancelled: Cancelled| self.trials.try_input(input, self.time, cancelled);
        let failing = self.trials.unless_interrupted(cancelled, run)?.flatten();
        Ok(failing.filter(|it| match it.outcome.verdict() {
            Verdict::JudgeError => false,
            Verdict::TimeLimit => self.was_slow,
            _ => true,
        }))
    }

    fn goes_on(&self, smallest: &str) -> bool {
        (self.trials.options.events)(Event::Shrinking { bytes: smallest.len() });
        !(self.trials.interrupted)()
    }
}
