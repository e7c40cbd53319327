//! Reads a case of a function or a class.

use serde_json::{Deserializer, Value};

use super::invocation::{Invocation, Target};
use super::types::{Origin, Stray, check};
use crate::model::{Class, Interface, Parameter, Signature};
use crate::text::{list_names, plural};

/// Where a case does not fit its signature. It quotes none of the case.
#[derive(Debug, Clone)]
pub struct Misfit {
    pub line: usize,
    pub expected: String,
}

/// A JSON value of a case.
struct Entry<'a> {
    /// The `k` of `k = 1`.
    name: Option<&'a str>,
    value: Value,
    line: usize,
}

/// One value for each parameter, in their order. The text has one a line, or `a = 1, b = [2]`.
pub fn read_arguments(text: &str, parameters: &[Parameter]) -> Result<Vec<Value>, Misfit> {
    let mut values = vec![None; parameters.len()];
    for (number, Entry { name, value, line }) in entries(text)?.into_iter().enumerate() {
        let misfit = |expected| Misfit { line, expected };
        let named = |name| parameters.iter().position(|parameter| parameter.name == name);
        let place =
            name.map_or(Some(number), named).filter(|&place| values.get(place) == Some(&None));
        let place = place.ok_or_else(|| {
            let names = list_names(parameters.iter().map(|parameter| &parameter.name));
            misfit(format!("{}, each once: {names}", plural(parameters.len(), "argument")))
        })?;
        let Parameter { name, kind } = &parameters[place];
        check(&value, kind, Origin::Argument).map_err(|stray| misfit(stray.about(name)))?;
        values[place] = Some(value);
    }
    let line = text.trim_end().lines().count() + 1;
    let given = |(value, parameter): (Option<Value>, &Parameter)| {
        value.ok_or_else(|| Misfit { line, expected: format!("the argument `{parameter}`") })
    };
    values.into_iter().zip(parameters).map(given).collect()
}

/// The calls of a class's case, the constructor first. The text has a list of names, and one of arguments.
pub fn read_calls<'a>(
    text: &str,
    class: &'a Class,
) -> Result<Vec<(&'a Signature, Vec<Value>)>, Misfit> {
    let shape = || Misfit {
        line: 1,
        expected: "a list of calls, and an equally long list of their arguments".into(),
    };
    let [names, arguments] = <[Entry; 2]>::try_from(entries(text)?).map_err(|_| shape())?;
    let (Value::Array(called), Value::Array(lists)) = (names.value, arguments.value) else {
        return Err(shape());
    };
    if called.is_empty() || called.len() != lists.len() {
        return Err(shape());
    }
    let call = |(place, (name, list)): (usize, (Value, Value))| {
        let allowed =
            if place == 0 { std::slice::from_ref(&class.constructor) } else { &class.methods };
        let signature =
            allowed.iter().find(|signature| name == signature.name).ok_or_else(|| {
                let known = list_names(allowed.iter().map(|signature| &signature.name));
                Misfit {
                    line: names.line,
                    expected: format!("one of {known} as call {}", place + 1),
                }
            })?;
        let misfit = |what| Misfit {
            line: arguments.line,
            expected: format!("{what} in call {}", place + 1),
        };
        let values = match list {
            Value::Array(values) if values.len() == signature.parameters.len() => values,
            // LeetCode sometimes writes no arguments so.
            Value::Array(values) if signature.parameters.is_empty() && values == [Value::Null] => {
                Vec::new()
            }
            _ => {
                return Err(misfit(format!(
                    "a list of {}",
                    plural(signature.parameters.len(), "argument")
                )));
            }
        };
        for (value, Parameter { name, kind }) in values.iter().zip(&signature.parameters) {
            check(value, kind, Origin::Argument).map_err(|stray| misfit(stray.about(name)))?;
        }
        Ok((signature, values))
    };
    called.into_iter().zip(lists).enumerate().map(call).collect()
}

/// The calls that a case asks for. One of ordinary text has none by itself.
pub fn invocations(text: &str, interface: &Interface) -> Result<Vec<Invocation>, Misfit> {
    let invocation = |target, signature: &Signature, values: Vec<Value>, changes| Invocation {
        target,
        name: signature.name.clone(),
        arguments: values
            .into_iter()
            .zip(signature.parameters.iter().map(|own| own.kind.clone()))
            .collect(),
        result: signature.result.clone(),
        changes,
    };
    Ok(match interface {
        Interface::Single { signature, changes } => {
            let values = read_arguments(text, &signature.parameters)?;
            vec![invocation(Target::Function, signature, values, *changes)]
        }
        Interface::Class(class) => {
            let targets = [Target::New].into_iter().chain(std::iter::repeat(Target::Method));
            let calls = read_calls(text, class)?.into_iter().zip(targets);
            calls
                .map(|((signature, values), target)| invocation(target, signature, values, None))
                .collect()
        }
        Interface::Calls(_) => Vec::new(),
    })
}

/// Whether an expected output is one value, of the type that the answer has.
pub fn check_output(text: &str, interface: &Interface) -> Result<(), Misfit> {
    let one = || Misfit { line: 1, expected: "one JSON value".into() };
    let [entry] = <[Entry; 1]>::try_from(entries(text)?).map_err(|_| one())?;
    let kind = match interface {
        _ if entry.name.is_some() => return Err(one()),
        Interface::Single { signature, changes: Some(place) } => {
            Some(&signature.parameters[*place].kind)
        }
        Interface::Single { signature, changes: None } => signature.result.as_ref(),
        Interface::Class(_) | Interface::Calls(_) => None,
    };
    let checked = kind.map_or(Ok(()), |kind| check(&entry.value, kind, Origin::Result));
    checked.map_err(|stray| Misfit { line: entry.line, expected: stray.about("output") })
}

/// A line `name = value` for each argument, each of at most `most_bytes`. A case can be written so too.
pub fn by_name<'a>(
    arguments: impl Iterator<Item = (String, &'a Value)>,
    most_bytes: usize,
) -> String {
    let line = |(name, value): (String, &Value)| {
        let value = value.to_string();
        let (shown, rest) = value.split_at(value.floor_char_boundary(most_bytes));
        format!("{name} = {shown}{}\n", if rest.is_empty() { "" } else { "…" })
    };
    arguments.map(line).collect()
}

fn entries(text: &str) -> Result<Vec<Entry<'_>>, Misfit> {
    let is_gap = |next: char| next.is_whitespace() || next == ',';
    let (mut entries, mut rest, mut line) = (Vec::new(), text, 1);
    loop {
        let start = rest.trim_start_matches(is_gap);
        if start.is_empty() {
            return Ok(entries);
        }
        line += rest[..rest.len() - start.len()].matches('\n').count();
        let after_word =
            start.trim_start_matches(|next: char| next.is_alphanumeric() || next == '_');
        let assigned = after_word.trim_start_matches(' ').strip_prefix('=');
        let name = assigned.map(|_| &start[..start.len() - after_word.len()]);
        let json = assigned.unwrap_or(start);
        let mut values = Deserializer::from_str(json).into_iter::<Value>();
        let value = values.next().and_then(Result::ok);
        let value = value.ok_or_else(|| Misfit { line, expected: "a JSON value".into() })?;
        entries.push(Entry { name, value, line });
        let (read, unread) = json.split_at(values.byte_offset());
        (rest, line) = (unread, line + read.matches('\n').count());
    }
}

impl Stray {
    fn about(&self, name: &str) -> String {
        format!("{} for `{name}{}`", self.wanted, self.path)
    }
}

impl std::fmt::Display for Misfit {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "line {}: expected {}", self.line, self.expected)
    }
}
