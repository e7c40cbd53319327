//! Reads lines of text strictly: one space between values, none at the ends of a line, nothing extra.

use super::source::{InputError, Source};
use super::token::{parse, quote};
use crate::input_spec::description::{Field, Form, Kind, Repeat, Role};
use crate::input_spec::env::Env;
use crate::input_spec::expr::FieldId;
use crate::input_spec::interval::Interval;
use crate::input_spec::value::Value;
use crate::text::plural;

pub struct TextReader<'a> {
    text: &'a str,
    at: usize,
}

impl Source for TextReader<'_> {
    /// An offset in bytes.
    type Place = usize;

    fn here(&self) -> usize {
        self.at
    }

    fn start_of(&self, _: FieldId) -> usize {
        self.at + usize::from(!self.at_line_start() && self.rest().starts_with(' '))
    }

    fn error(&self, at: usize, expected: String, found: String) -> InputError {
        let before = &self.text[..at];
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        InputError { line: before.matches('\n').count() + 1, column, expected, found }
    }

    fn field(&mut self, id: FieldId, lengths: &[i128], env: &Env) -> Result<Value, InputError> {
        let field = &env.fields[id];
        match *lengths {
            _ if field.role == Role::Length => self.length_ahead(field, &env.fields[id + 1], env),
            [rows, columns] => {
                let rows = (0..rows).map(|_| self.row(field, Some(columns), env));
                rows.collect::<Result<_, _>>().map(Value::List)
            }
            _ => self.row(field, lengths.first().copied(), env),
        }
    }

    fn has_round(
        &mut self,
        repeat: &Repeat,
        done: i128,
        count: Option<i128>,
        env: &Env,
    ) -> Result<bool, InputError> {
        if let Form::Until { rounds, sentinel } = &repeat.form {
            return self.goes_on(sentinel.as_deref(), done, env.fields[*rounds].kind.range(env));
        }
        if Some(done) < count {
            return Ok(true);
        }
        if let Some(last) = repeat.open_line().filter(|_| repeat.is_inline() || done > 0) {
            self.line_end(&env.fields[last])?;
        }
        Ok(false)
    }

    fn finish(&self) -> Result<(), InputError> {
        match self.rest() {
            "" => Ok(()),
            _ => Err(self.unexpected("the end of the input".into())),
        }
    }
}

impl<'a> TextReader<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn token(&self, ends: &[char]) -> &'a str {
        self.rest().split(ends).next().unwrap_or_default()
    }

    fn at_line_start(&self) -> bool {
        self.at == 0 || self.text.as_bytes()[self.at - 1] == b'\n'
    }

    fn unexpected(&self, expected: String) -> InputError {
        let line = self.token(&['\n']);
        let found = match self.rest().chars().next() {
            None => "the end of the input".into(),
            Some('\n') if self.at_line_start() => "an empty line".into(),
            Some('\n') => "the end of the line".into(),
            Some('\r') => "a carriage return".into(),
            Some('\t') => "a tab".into(),
            Some(' ') if line.trim().is_empty() => "a space at the end of the line".into(),
            Some(' ') if self.at_line_start() || self.text[..self.at].ends_with(' ') => {
                "an extra space".into()
            }
            Some(_) => quote(line.trim_start_matches(' ')),
        };
        self.error(self.at, expected, found)
    }

    /// Whether another round follows so many. If not, it steps over the sentinel.
    fn goes_on(
        &mut self,
        sentinel: Option<&str>,
        done: i128,
        allowed: Interval,
    ) -> Result<bool, InputError> {
        let Interval { low, high } = allowed;
        let ending = || sentinel.map_or("the end of the input".into(), quote);
        let is_over = match sentinel {
            Some(line) => line == self.token(&['\n']),
            None => self.rest().is_empty(),
        };
        let expected = if is_over && done < low {
            format!("at least {}", plural(low as usize, "round"))
        } else if is_over {
            self.at += self.rest().split_inclusive('\n').next().map_or(0, str::len);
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

    /// How many values of `list` the rest of the line holds.
    fn length_ahead(&self, length: &Field, list: &Field, env: &Env) -> Result<Value, InputError> {
        let line = self.token(&['\n']);
        let line = line.strip_prefix(' ').filter(|_| !self.at_line_start()).unwrap_or(line);
        let count =
            if list.is_packed() { line.chars().count() } else { line.split_whitespace().count() };
        if length.kind.range(env).contains(count as i128) {
            return Ok(Value::Number(count as i128));
        }
        let expected = format!("{} values of `{}`", length.written, list.name);
        Err(self.error(self.start_of(0), expected, count.to_string()))
    }

    fn row(&mut self, field: &Field, length: Option<i128>, env: &Env) -> Result<Value, InputError> {
        let row = match length {
            None => self.cell(field, None, env)?,
            Some(length) => {
                let cells = (0..length).map(|index| self.cell(field, Some(index), env));
                Value::List(cells.collect::<Result<_, _>>()?)
            }
        };
        if field.ends_line {
            self.line_end(field)?;
        }
        Ok(row)
    }

    fn cell(&mut self, field: &Field, index: Option<i128>, env: &Env) -> Result<Value, InputError> {
        let expected = || field.expectation(index);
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
        let value = parse(token, &field.kind, env)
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
