//! Makes valid inputs, from the description or with the setter's generator.

use std::hash::{BuildHasher, RandomState};

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::check::Inputs;
use super::print::NoInput;
use crate::build::Program;
use crate::evaluate::{GroupRule, located, undescribed};
use crate::input_spec::{Description, Size};
use crate::model::{Cancelled, Data, Error, NEVER, Result};

/// How many inputs in a row the validator may reject. The generator's size is raised on the way,
/// as the smallest inputs may all be invalid.
const ATTEMPTS: u32 = 100;
/// Where a smaller size will do, large inputs get only so many attempts, once they add up to so many bytes.
const FEW_ATTEMPTS: u32 = 10;
const REJECTED_BYTES: usize = 1 << 20;
/// What `make_up_to` falls back to, in order.
const FALLBACKS: [Size; 5] =
    [Size::ANY, Size::Medium, Size::Within(60), Size::Within(10), Size::Within(0)];
/// The highest size that a generator is given short of its largest.
pub const MOST_RANDOM_SIZE: u32 = 1 << 20;
/// The size that tells a generator to make its largest input.
const UNLIMITED: u32 = 1_000_000_000;

/// A seed that is short enough to type again.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(std::process::id()) % 1_000_000
}

impl Inputs<'_> {
    /// Says what the problem lacks, if new inputs cannot be made.
    pub fn can_make(&self) -> Result<()> {
        match (&self.generator, &self.description) {
            (Some(_), _) => Ok(()),
            (None, Some(description)) => {
                description.can_generate().map_err(|mistake| located(self.problem, mistake))
            }
            (None, None) => Err(undescribed(self.problem, "new ones cannot be made")),
        }
    }

    /// A valid input. The same arguments give the same one.
    pub fn make(&self, seed: u64, index: u32, size: Size) -> Result<String> {
        self.draw(None, seed, index, size, usize::MAX, NEVER)?
    }

    /// An input of this size; or a smaller one, and why.
    pub fn make_up_to(&self, seed: u64, index: u32, size: Size) -> Result<(String, Option<Error>)> {
        self.up_to(None, seed, index, size, NEVER)?
    }

    /// An input that meets a group's rule, of this size or a smaller one. None if none was found.
    pub fn make_for(
        &self,
        rule: &GroupRule,
        seed: u64,
        index: u32,
        size: Size,
        cancelled: Cancelled,
    ) -> Result<Option<String>> {
        Ok(self
            .up_to(Some(&rule.description), seed, index, size, cancelled)?
            .ok()
            .map(|(input, _)| input))
    }

    /// The groups' rules take turns with the whole description.
    pub fn turn(&self, index: u32) -> Option<&GroupRule> {
        self.groups.get(index as usize % (self.groups.len() + 1))
    }

    fn up_to(
        &self,
        within: Option<&Description>,
        seed: u64,
        index: u32,
        size: Size,
        cancelled: Cancelled,
    ) -> Result<Result<(String, Option<Error>)>> {
        let draw = |size| self.draw(within, seed, index, size, REJECTED_BYTES, cancelled);
        let why = match draw(size)? {
            Ok(input) => return Ok(Ok((input, None))),
            Err(why) => why,
        };
        let is_smaller = |other: &Size| match (size, other) {
            (Size::Within(reach), Size::Within(other)) => *other < reach,
            (Size::Within(reach), _) => reach == u32::MAX,
            _ => true,
        };
        for smaller in FALLBACKS.into_iter().filter(is_smaller) {
            if let Ok(input) = draw(smaller)? {
                return Ok(Ok((input, Some(why))));
            }
        }
        Ok(Err(why))
    }

    /// As `make`, but it gives up on a large size sooner. The inner error says that this size is out of reach:
    /// chance met no rule, the input validator rejected every attempt, or the generator passed a limit. After
    /// `cancelled`, neither error means anything.
    pub fn try_make(
        &self,
        seed: u64,
        index: u32,
        size: Size,
        cancelled: Cancelled,
    ) -> Result<Result<String>> {
        self.draw(None, seed, index, size, REJECTED_BYTES, cancelled)
    }

    /// `within` is a narrower description than the problem's.
    fn draw(
        &self,
        within: Option<&Description>,
        seed: u64,
        index: u32,
        size: Size,
        most_rejected: usize,
        cancelled: Cancelled,
    ) -> Result<Result<String>> {
        self.can_make()?;
        let (mut attempt, mut rejected, mut reason) = (0, 0, String::new());
        while attempt < if rejected > most_rejected { FEW_ATTEMPTS } else { ATTEMPTS }
            && !cancelled()
        {
            let stream = u64::from(attempt) << 32 | u64::from(index);
            let size = match size {
                Size::Within(reach) => Size::Within(reach.saturating_add(attempt / 3)),
                _ => size,
            };
            let input = match (&self.generator, within.or(self.description.as_ref())) {
                (Some(generator), _) => {
                    match self.generate(generator, seed, stream, size, cancelled)? {
                        // A generator knows no rule, and a smaller size is the best way to meet one.
                        Ok(input) if within.is_some_and(|it| it.validate(&input).is_err()) => {
                            if attempt + 1 >= FEW_ATTEMPTS || size == Size::Largest {
                                break;
                            }
                            attempt += 1;
                            continue;
                        }
                        Ok(input) => input,
                        too_large => return Ok(too_large),
                    }
                }
                (None, Some(description)) => match description.generate(seed, stream, size) {
                    Ok(input) => input,
                    Err(mistake) => return Ok(Err(located(self.problem, mistake))),
                },
                (None, None) => break,
            };
            match self.ask_validators(&Data::bytes(&input))? {
                None => return Ok(Ok(input)),
                Some(invalid) => reason = invalid.to_string(),
            }
            (attempt, rejected) = (attempt + 1, rejected + input.len());
        }
        let slug = &self.problem.slug;
        let message = format!("none of {attempt} random inputs for {slug} was valid");
        Ok(Err(Error::new(format!("{message}; as for the last, {reason}"))
            .help("if chance seldom makes a valid input, write a `generator` that does")))
    }

    fn generate(
        &self,
        generator: &Program,
        seed: u64,
        stream: u64,
        size: Size,
        cancelled: Cancelled,
    ) -> Result<Result<String>> {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        let size = match size {
            Size::ANY => 1 << rng.random_range(7..=MOST_RANDOM_SIZE.ilog2() as i32),
            Size::Within(reach) => reach.saturating_add(1),
            Size::Medium => 200,
            Size::Large => 1 << rng.random_range(14..=20),
            Size::Largest => UNLIMITED,
        };
        let arguments = [rng.random_range(0..1u32 << 31), size].map(|number| number.to_string());
        let (slug, given) = (&self.problem.slug, arguments.join(" "));
        let failed = |what| Error::new(format!("the generator of {slug}, given `{given}`, {what}"));
        let input = match self.printed_by(generator, &arguments, cancelled)? {
            Ok(input) => input,
            Err(why @ NoInput::Failed(how, _)) if how.verdict().is_over_budget() => {
                return Ok(Err(failed(why.to_string())));
            }
            Err(why) => return Err(failed(why.to_string())),
        };
        match self.description.as_ref().map(|description| description.validate(&input)) {
            Some(Err(error)) => {
                Err(failed(format!("printed an input that does not fit the description: {error}")))
            }
            _ => Ok(Ok(input)),
        }
    }
}
