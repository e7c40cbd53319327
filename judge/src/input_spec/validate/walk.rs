//! Reads each block, round and value in turn.

use super::reader::{InputError, Reader};
use crate::input_spec::description::{Block, Description, Field, Form, Item, Kind, Repeat, Role};
use crate::input_spec::env::Env;
use crate::input_spec::expr::Expr;
use crate::input_spec::token::{parse, quote};
use crate::input_spec::value::Value;
use crate::text::plural;

/// Rounds that read nothing are not limited by the input's length, so they need a limit of their own.
const MAX_IDLE_ROUNDS: u32 = 1_000_000;

impl Description {
    pub fn validate(&self, input: &str) -> Result<(), InputError> {
        self.read(input, false).map(drop)
    }

    /// The values of a valid input. Those inside repeats are there only with `keep`.
    pub(in crate::input_spec) fn read(&self, text: &str, keep: bool) -> Result<Value, InputError> {
        let env = Env::new(&self.fields, &self.sums);
        let starts = vec![Vec::new(); self.fields.len()];
        let mut reader = Reader { text, at: 0, env, starts, idle_rounds: 0, keep };
        let values = reader.block(&self.root)?;
        if reader.at < text.len() {
            return Err(reader.unexpected("the end of the input".into()));
        }
        Ok(values)
    }
}

impl Reader<'_> {
    fn block(&mut self, block: &Block) -> Result<Value, InputError> {
        self.env.enter(block);
        let mut record = Vec::with_capacity(block.items.len());
        for item in &block.items {
            let value = match item {
                Item::Field(id) if self.env.fields[*id].role == Role::Rounds => Value::NOTHING,
                Item::Field(id) => {
                    self.note_start(*id);
                    let value = self.field(&self.env.fields[*id])?;
                    self.env.record(*id, &value);
                    value
                }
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

    fn repeat(&mut self, repeat: &Repeat) -> Result<Value, InputError> {
        let (mut rounds, mut count, kept_outside) = (Vec::new(), 0, self.keep);
        self.keep |= !repeat.rules.is_empty();
        while self.goes_on(repeat, count)? {
            self.env.start_round(repeat, count);
            count += 1;
            let start = self.at;
            let round = self.block(&repeat.body)?;
            self.idle_rounds += u32::from(self.at == start);
            if self.idle_rounds > MAX_IDLE_ROUNDS {
                let expected =
                    format!("at most {MAX_IDLE_ROUNDS} rounds of `repeat` that read nothing");
                return Err(self.error(start, expected, "more".into()));
            }
            if self.keep {
                rounds.push(round);
            }
        }
        self.keep = kept_outside;
        if let Some(last) = repeat.open_line().filter(|_| repeat.is_inline() || count > 0) {
            self.line_end(&self.env.fields[last])?;
        }
        Ok(Value::List(rounds))
    }

    /// Whether another round follows so many. If not, it steps over the sentinel.
    fn goes_on(&mut self, repeat: &Repeat, done: usize) -> Result<bool, InputError> {
        let done = done as i128;
        let Form::Until { rounds, sentinel } = &repeat.form else {
            return Ok(done < self.count(&repeat.count)?);
        };
        let (low, high) = self.env.fields[*rounds].kind.range(&self.env);
        let ending = || sentinel.as_deref().map_or("the end of the input".into(), quote);
        let is_over = match sentinel {
            Some(line) => line == self.token(&['\n']),
            None => self.rest().is_empty(),
        };
        let expected = if is_over && done < low {
            format!("at least {}", plural(low as usize, "round"))
        } else if is_over {
            self.at += self.rest().split_inclusive('\n').next().map_or(0, str::len);
            self.env.values[*rounds] = done;
            return Ok(false);
        } else if done >= high {
            format!("{} after at most {}", ending(), plural(high.max(0) as usize, "round"))
        } else if self.rest().is_empty() {
            ending()
        } else {
            return Ok(true);
        };
        Err(self.unexpected(expected))
    }

    fn count(&self, count: &Expr) -> Result<i128, InputError> {
        let number = self.env.eval(count);
        if number < 0 {
            let expected = "a count of 0 or more".into();
            return Err(self.error(self.latest(&[count]), expected, number.to_string()));
        }
        Ok(number)
    }

    fn field(&mut self, field: &Field) -> Result<Value, InputError> {
        let [rows, _] = &field.dims[..] else { return self.row(field) };
        let rows = (0..self.count(rows)?).map(|_| self.row(field));
        Ok(Value::List(rows.collect::<Result<_, _>>()?))
    }

    fn row(&mut self, field: &Field) -> Result<Value, InputError> {
        let row = match field.dims.last() {
            None => self.cell(field, None)?,
            Some(length) => {
                let cells = (0..self.count(length)?).map(|index| self.cell(field, Some(index)));
                Value::List(cells.collect::<Result<_, _>>()?)
            }
        };
        if field.ends_line {
            self.line_end(field)?;
        }
        Ok(row)
    }

    fn cell(&mut self, field: &Field, index: Option<i128>) -> Result<Value, InputError> {
        let expected = || match index {
            None if field.role == Role::Word => format!("one of {}", field.written),
            Some(index) => format!("value {} of `{}` ({})", index + 1, field.name, field.written),
            None => format!("`{}` ({})", field.name, field.written),
        };
        let is_line = field.kind.is_line();
        let joined =
            field.is_packed() && index > Some(0) || is_line && self.token(&['\n']).is_empty();
        if !joined && !self.at_line_start() {
            if !self.rest().starts_with(' ') {
                return Err(self.unexpected(expected()));
            }
            self.at += 1;
        }
        let token = match field.kind {
            _ if is_line => self.token(&['\n']),
            Kind::Char(_) if field.is_packed() => {
                let allowed =
                    |&c: &char| c != '\n' && (c != ' ' || field.kind.alphabet().is_some());
                &self.rest()[..self.rest().chars().next().filter(allowed).map_or(0, char::len_utf8)]
            }
            _ => self.token(&[' ', '\t', '\r', '\n']),
        };
        if token.is_empty() && !is_line {
            return Err(self.unexpected(expected()));
        }
        let value = parse(token, &field.kind, &self.env)
            .map_err(|(offset, found)| self.error(self.at + offset, expected(), found))?;
        self.at += token.len();
        Ok(value)
    }

    fn line_end(&mut self, last: &Field) -> Result<(), InputError> {
        if self.rest().starts_with('\n') {
            self.at += 1;
        } else if !self.rest().is_empty() {
            let name = if last.role == Role::Word {
                "this word".into()
            } else {
                format!("`{}`", last.name)
            };
            return Err(self.unexpected(format!("the end of the line after {name}")));
        } else if self.at_line_start() {
            return Err(self.unexpected(format!("an empty line for `{}`", last.name)));
        }
        Ok(())
    }
}
