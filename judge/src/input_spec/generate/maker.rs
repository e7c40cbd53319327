//! Walks a description block by block, drawing again where a rule is broken.

use std::ops::Range;

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;

use super::draw::Spread;
use super::plan::Ending;
use super::size::{Size, TINY};
use crate::input_spec::description::{Block, Description, Item, Kind, Mistake, Repeat, refuse};
use crate::input_spec::env::Env;
use crate::input_spec::expr::Expr;
use crate::input_spec::value::{MAX_BYTES, Value};

/// The most values, characters, rows and rounds in one generated input.
const MAX_WEIGHT: i128 = 5_000_000;
/// How often one round of a repeat is drawn again before the block around it is.
pub(super) const RETRIES: u32 = 30;

impl Description {
    /// Says which value lacks the bounds or the alphabet that generating needs.
    pub fn can_generate(&self) -> Result<(), Mistake> {
        for field in &self.fields {
            let (lacks, example) = match &field.kind {
                Kind::Int { bounds: None, .. } => ("bounds", "int 1..=100"),
                Kind::Float { bounds: None, .. } => ("bounds", "float 0..=100"),
                Kind::Char(None) => ("alphabet", "char of \"a-z\""),
                Kind::Text { line, length, alphabet } if length.is_none() || alphabet.is_none() => {
                    (
                        if length.is_none() { "length" } else { "alphabet" },
                        if *line { "line 1..=80 of \"a-z \"" } else { "word 1..=20 of \"a-z\"" },
                    )
                }
                _ => continue,
            };
            let message = format!("`{}` has no {lacks}, so inputs cannot be generated", field.name);
            let help = format!("say what the statement allows, like `{example}`");
            return refuse(&field.span, &message, &help);
        }
        Ok(())
    }

    /// A valid input. The same arguments give the same input on every machine, and each `index`
    /// gives another one.
    pub fn generate(&self, seed: u64, index: u64, size: Size) -> Result<String, Mistake> {
        self.can_generate()?;
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(index);
        let mut ending =
            Ending { description: self, env: Env::new(self), weight: 0, keeps_ceilings: true };
        ending.finish(&self.root, 0, &[]);
        let first = &self.fields[0].span;
        if ending.weight > MAX_WEIGHT {
            return too_large(first, "smallest");
        }
        let mut reach = if let Size::Within(reach) = size { reach.into() } else { i128::MAX };
        let largest = size == Size::Largest;
        loop {
            let room = reach.saturating_pow(2).saturating_mul(200);
            let room = room.saturating_add(10_000 + 2 * ending.weight).min(MAX_WEIGHT);
            let mut maker = Maker {
                description: self,
                rng: &mut rng,
                env: Env::new(self),
                reach,
                largest,
                spreads: Vec::new(),
                rounds_left: Vec::new(),
                weight: 0,
                room,
                patience: 50_000 + room / 4,
            };
            let failure = match maker.block(&self.root, u32::MAX) {
                Ok(input) => match self.render(&input) {
                    Some(text) => return Ok(text),
                    None => Stuck::TooLarge(first),
                },
                Err(stuck) => stuck,
            };
            // A rule that chance cannot meet in a large input may be met in a smaller one.
            match failure {
                _ if !largest && reach > 3 => reach = reach.isqrt().clamp(3, TINY),
                Stuck::TooLarge(span) if largest => return too_large(span, "largest"),
                Stuck::TooLarge(span) => return too_large(span, "smallest"),
                Stuck::Unmet(span) => {
                    let help = "check that it can be met; if chance seldom meets it, write a `generator` program";
                    return refuse(span, "no random input met this", help);
                }
            }
        }
    }
}

fn too_large(span: &Range<usize>, which: &str) -> Result<String, Mistake> {
    let message = format!(
        "the {which} input has more than {MAX_WEIGHT} values or {} MiB, too much to generate",
        MAX_BYTES >> 20
    );
    refuse(span, &message, "lower the bounds, or limit a total, like `require sum(n) <= 10^6`")
}

/// Why an attempt failed, and at which part of the description.
pub(super) enum Stuck<'a> {
    Unmet(&'a Range<usize>),
    TooLarge(&'a Range<usize>),
}

pub(super) struct Maker<'a, 'r> {
    pub description: &'a Description,
    pub rng: &'r mut ChaCha8Rng,
    pub env: Env,
    pub reach: i128,
    pub largest: bool,
    /// For each field, how its single values are spread in this input.
    pub spreads: Vec<Spread>,
    pub rounds_left: Vec<i128>,
    pub weight: i128,
    pub room: i128,
    /// How much more work may be thrown away.
    patience: i128,
}

impl<'a> Maker<'a, '_> {
    fn block(&mut self, block: &'a Block, retries: u32) -> Result<Value, Stuck<'a>> {
        let (sums, weight, depth) = (self.env.sums.clone(), self.weight, self.rounds_left.len());
        let mut attempt = 0;
        loop {
            if depth == 0 {
                self.spreads =
                    (0..self.description.fields.len()).map(|id| self.spread(id)).collect();
            }
            let stuck = match self.items(block, attempt) {
                Ok(record) => return Ok(record),
                Err(stuck) => stuck,
            };
            self.patience -= self.weight - weight + self.description.fields.len() as i128;
            if attempt == retries
                || self.patience < 0
                || matches!(stuck, Stuck::TooLarge(_)) && self.largest
            {
                return Err(stuck);
            }
            self.env.sums.clone_from(&sums);
            self.rounds_left.truncate(depth);
            (self.weight, attempt) = (weight, attempt + 1);
        }
    }

    fn items(&mut self, block: &'a Block, attempt: u32) -> Result<Value, Stuck<'a>> {
        self.env.enter(block);
        let mut record = Vec::with_capacity(block.items.len());
        for item in &block.items {
            let value = match item {
                Item::Field(id) => self.field(*id, attempt)?,
                Item::Repeat(repeat) => self.repeat(repeat)?,
                Item::Require(rule)
                    if self.env.passes(&rule.test, &self.description.fields, &record) =>
                {
                    Value::NOTHING
                }
                Item::Require(rule) => return Err(Stuck::Unmet(&rule.span)),
            };
            record.push(value);
        }
        Ok(Value::List(record))
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Result<Value, Stuck<'a>> {
        let mut rounds = Vec::new();
        for left in (0..self.count(&repeat.count, &repeat.span)?).rev() {
            self.spend(1, &repeat.span)?;
            self.rounds_left.push(left as i128);
            rounds.push(self.block(&repeat.body, RETRIES)?);
            self.rounds_left.pop();
        }
        Ok(Value::List(rounds))
    }

    pub(super) fn count(&self, count: &Expr, span: &'a Range<usize>) -> Result<usize, Stuck<'a>> {
        match self.env.eval(count) {
            ..0 => Err(Stuck::Unmet(span)),
            count @ ..=MAX_WEIGHT => Ok(count as usize),
            _ => Err(Stuck::TooLarge(span)),
        }
    }

    pub(super) fn spend(&mut self, weight: i128, span: &'a Range<usize>) -> Result<(), Stuck<'a>> {
        if self.weight.saturating_add(weight) > MAX_WEIGHT {
            return Err(Stuck::TooLarge(span));
        }
        self.weight += weight;
        Ok(())
    }
}
