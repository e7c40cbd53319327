//! Takes each block, round and value in turn.

use super::blame::Walk;
use crate::input_spec::description::{Block, Form, Item, Repeat, Role};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::notation::json::JsonReader;
use crate::input_spec::notation::{InputError, Source, TextReader, text_of};
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

/// Rounds that read nothing are not limited by the input's length, so they need a limit of their own.
const MAX_IDLE_ROUNDS: u32 = 1_000_000;

impl Description {
    pub fn validate(&self, input: &str) -> Result<(), InputError> {
        self.read(input, false).map(drop)
    }

    /// The values of a valid input. Those inside repeats are there only with `keep`.
    pub(in crate::input_spec) fn read(&self, text: &str, keep: bool) -> Result<Value, InputError> {
        match &self.binding {
            Some(binding) => self.walk(JsonReader::new(binding, text)?, keep),
            None => self.walk(TextReader::new(text), keep),
        }
    }

    /// The reverse of `read`, or None if the text would be too long.
    pub(in crate::input_spec) fn render(&self, input: &Value) -> Option<String> {
        match &self.binding {
            Some(binding) => binding.text_of(input, &self.fields),
            None => text_of(&self.root, &self.fields, input),
        }
    }

    fn walk(&self, source: impl Source, keep: bool) -> Result<Value, InputError> {
        let starts = vec![Vec::new(); self.fields.len()];
        let mut walk = Walk { source, env: self.env(), starts, idle_rounds: 0, keep };
        let values = walk.block(&self.root)?;
        walk.source.finish()?;
        Ok(values)
    }
}

impl<S: Source> Walk<'_, S> {
    fn block(&mut self, block: &Block) -> Result<Value, InputError> {
        self.env.enter(block);
        let mut record = Vec::with_capacity(block.items.len());
        for item in &block.items {
            let value = match item {
                Item::Field(id) if self.env.fields[*id].role == Role::Rounds => Value::NOTHING,
                Item::Field(id) => self.field(*id)?,
                Item::Repeat(repeat) => {
                    let rounds = self.repeat(repeat)?;
                    if let Form::Until { rounds: id, .. } = repeat.form {
                        record[self.env.fields[id].slot] = Value::Number(self.env.values[id]);
                    }
                    rounds
                }
                Item::Require(rule) => {
                    self.check(rule, &record)?;
                    Value::NOTHING
                }
            };
            record.push(value);
        }
        Ok(Value::List(record))
    }

    fn field(&mut self, id: FieldId) -> Result<Value, InputError> {
        self.note_start(id);
        let dims = &self.env.fields[id].dims;
        let mut lengths = [0; 2];
        for (level, dim) in dims.iter().enumerate() {
            // A grid without rows has no columns to count.
            if level == 0 || lengths[0] > 0 {
                lengths[level] = self.count(dim)?;
            }
        }
        let value = self.source.field(id, &lengths[..dims.len()], &self.env)?;
        self.env.record(id, &value);
        Ok(value)
    }

    fn repeat(&mut self, repeat: &Repeat) -> Result<Value, InputError> {
        let count = match repeat.form {
            Form::Until { .. } => None,
            _ => Some(self.count(&repeat.count)?),
        };
        let (mut rounds, mut done, kept_outside) = (Vec::new(), 0, self.keep);
        self.keep |= !repeat.rules.is_empty();
        while self.source.has_round(repeat, done, count, &self.env)? {
            self.env.start_round(repeat, done as usize);
            done += 1;
            let start = self.source.here();
            let round = self.block(&repeat.body)?;
            self.idle_rounds += u32::from(self.source.here() == start);
            if self.idle_rounds > MAX_IDLE_ROUNDS {
                let expected =
                    format!("at most {MAX_IDLE_ROUNDS} rounds of `repeat` that read nothing");
                return Err(self.source.error(start, expected, "more".into()));
            }
            if self.keep {
                rounds.push(round);
            }
        }
        self.keep = kept_outside;
        if let Form::Until { rounds: id, .. } = repeat.form {
            self.env.values[id] = done;
        }
        Ok(Value::List(rounds))
    }

    fn count(&self, count: &Expr) -> Result<i128, InputError> {
        let number = self.env.eval(count);
        if number < 0 {
            let expected = "a count of 0 or more".into();
            return Err(self.source.error(self.latest(&[count]), expected, number.to_string()));
        }
        Ok(number)
    }
}
