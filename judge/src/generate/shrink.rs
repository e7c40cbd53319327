//! Makes a failing input smaller: step by step with the description, or else with smaller sizes of the generator.

use super::check::Inputs;
use super::draw::{Draw, Drawn, IfHard, MOST_RANDOM_SIZE};
use crate::input_spec::{Shrinker, Size};
use crate::model::{Cancelled, Data, Event, Events, Result, ShrunkBy};

/// How much to try. It is a count rather than a time, so that a seed gives the same result on every machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Patience {
    /// Each try may take the whole time limit.
    Slow,
    /// The input is large.
    Large,
    Full,
}

/// What a program does on a smaller input.
pub enum Retried<T> {
    Passes,
    Fails(T),
    /// Something that is not worth going on from.
    Stops,
}

/// `T` is a failing input, with whatever the caller keeps of the failure.
pub struct Shrinking<'a, T> {
    pub inputs: &'a Inputs<'a>,
    pub smallest: T,
    pub retry: &'a (dyn Fn(&str, Cancelled) -> Result<Retried<T>> + Sync),
    pub patience: Patience,
    pub events: Events<'a>,
    /// Ends it with the smallest so far.
    pub interrupted: Cancelled<'a>,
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

impl<T: AsRef<str> + Send + Sync> Shrinking<'_, T> {
    /// Takes the best way that the problem has. `seed` and `size` are what the input was drawn with.
    pub fn run(&mut self, seed: u64, size: Size) -> Result<Option<ShrunkBy>> {
        if self.by_steps()? {
            return Ok(Some(ShrunkBy::Description));
        }
        let has_generator = self.inputs.generator.is_some();
        has_generator.then(|| self.by_size(seed, size).map(|()| ShrunkBy::Generator)).transpose()
    }

    /// False if there is no description with bounds to go by.
    fn by_steps(&mut self) -> Result<bool> {
        let description = self.inputs.description.as_ref();
        let bounded = description.filter(|description| description.can_generate().is_ok());
        let shrinker =
            bounded.map(|description| Shrinker::new(description, self.smallest.as_ref()));
        let Some(Ok(mut shrinker)) = shrinker else { return Ok(false) };
        let judge = self.inputs.evaluator.judge;
        let at_once = 2 * judge.settings.workers;
        let mut tries = self.patience.tries();
        while self.goes_on(shrinker.smallest()) {
            let proposals = shrinker.proposals(tries.min(at_once));
            let count = proposals.len();
            let step = |index: usize, cancelled: Cancelled| self.step(proposals[index], cancelled);
            match judge.find_first(count, step)? {
                Some((index, Retried::Fails(failing))) => {
                    (self.smallest, tries) = (failing, tries - index - 1);
                    shrinker.report(Some(index));
                }
                None if count > 0 => {
                    tries -= count;
                    shrinker.report(None);
                }
                _ => break,
            }
        }
        Ok(true)
    }

    /// None if it passes, or is not valid. The input validator is asked only about those that fail, which are few.
    fn step(&self, proposal: &str, cancelled: Cancelled) -> Result<Option<Retried<T>>> {
        let proposal = self.inputs.ended_as_stored(proposal);
        let objection = || self.inputs.ask_validators(&Data::bytes(proposal));
        Ok(match (self.retry)(proposal, cancelled)? {
            Retried::Passes => None,
            _ if objection()?.is_some() => None,
            retried => Some(retried),
        })
    }

    /// Doubles the size until an input fails, and then halves the gap to the last size that passed.
    fn by_size(&mut self, seed: u64, size: Size) -> Result<()> {
        let mut fails_at = match size {
            Size::Within(reach) if size != Size::ANY => Some(reach + 1),
            _ => None,
        };
        let (mut passes_at, mut halvings) = (0, 0);
        while self.goes_on(self.smallest.as_ref()) && halvings < self.patience.tries() {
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
            match self.try_size(seed, size)? {
                None => passes_at = size,
                Some(failing) => {
                    fails_at = Some(size);
                    if failing.as_ref().len() < self.smallest.as_ref().len() {
                        self.smallest = failing;
                    }
                }
            }
        }
        Ok(())
    }

    fn try_size(&self, seed: u64, size: u32) -> Result<Option<T>> {
        let judge = self.inputs.evaluator.judge;
        let found = judge.find_first(self.patience.seeds(size), |index, cancelled| {
            // Counted from the end, to differ from those of a search.
            let draw =
                Draw::new(seed, u32::MAX - index as u32, Size::Within(size - 1), IfHard::GiveUp);
            let cancelled = &|| cancelled() || (self.interrupted)();
            let retried = match self.inputs.draw(Draw { cancelled, ..draw }) {
                Ok(Drawn::Made(input)) => (self.retry)(&input, cancelled)?,
                // A size that the generator cannot make must not cost the input that was found.
                _ => Retried::Stops,
            };
            Ok(Some(retried).filter(|retried| !matches!(retried, Retried::Passes)))
        })?;
        Ok(if let Some((_, Retried::Fails(failing))) = found { Some(failing) } else { None })
    }

    fn goes_on(&self, smallest: &str) -> bool {
        (self.events)(Event::Shrinking { bytes: smallest.len() });
        !(self.interrupted)()
    }
}
