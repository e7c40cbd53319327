//! Turns an input of ordinary text into a call for each of its instances.

use serde_json::Value;

use super::description::{description, undescribed};
use crate::function::{Invocation, Notation, Target};
use crate::input_spec::{Description, InputError};
use crate::model::{Argument, Call, Error, Problem, Result, Type};
use crate::text::{lossy, read_all};

/// How expected outputs write false and true. The first pair is used if they show none.
const TRUTHS: [[&str; 2]; 7] = [
    ["false", "true"],
    ["False", "True"],
    ["FALSE", "TRUE"],
    ["no", "yes"],
    ["No", "Yes"],
    ["NO", "YES"],
    ["0", "1"],
];

pub(super) struct DescribedCalls<'a> {
    description: Description,
    /// Each with its arguments' types.
    calls: Vec<(&'a Call, Vec<Type>)>,
    truths: [&'static str; 2],
}

impl<'a> DescribedCalls<'a> {
    pub fn new(problem: &Problem, calls: &'a [Call]) -> Result<Self> {
        let description = description(problem)?
            .ok_or_else(|| undescribed(problem, "its `call` has nothing to pass"))?;
        let typed = |call: &'a Call| {
            let types = call.arguments.iter().map(|argument| {
                type_of(argument, &description).ok_or_else(|| {
                    Error::new(format!("the problem.toml of {} cannot pass `{argument}` in the call `{call}`", problem.slug))
                        .help("pass names that the input description has, and list only names of one type")
                })
            });
            Ok((call, types.collect::<Result<_>>()?))
        };
        let calls: Vec<_> = calls.iter().map(typed).collect::<Result<_>>()?;
        Ok(Self { description, calls, truths: truths(problem)? })
    }

    /// `place` is that of the call among the problem's.
    pub fn invocations(&self, input: &str, place: usize) -> Result<Vec<Invocation>, InputError> {
        let (call, types) = &self.calls[place];
        let names: Vec<_> = call.arguments.iter().flat_map(Argument::names).collect();
        let invocation = |values: Vec<Value>| {
            let mut values = values.into_iter();
            let arguments = call.arguments.iter().map(|argument| value_of(argument, &mut values));
            Invocation {
                target: Target::Function,
                name: call.name.clone(),
                arguments: arguments.zip(types.iter().cloned()).collect(),
                result: Some(call.result.clone()),
                changes: None,
            }
        };
        Ok(self.description.instances(input, &names)?.into_iter().map(invocation).collect())
    }

    pub fn notation(&self) -> Notation<'_> {
        Notation::Lines(self.truths)
    }
}

fn type_of(argument: &Argument, description: &Description) -> Option<Type> {
    match argument {
        Argument::Name(name) => description.type_of(name),
        Argument::List(items) => {
            let types = items.iter().map(|item| type_of(item, description));
            let shared = types.reduce(|left, right| match (left?, right?) {
                (Type::Int, Type::Long) | (Type::Long, Type::Int) => Some(Type::Long),
                (left, right) => (left == right).then_some(left),
            });
            shared?.map(Type::list_of)
        }
    }
}

/// `values` has one for each of the argument's names, in their order.
fn value_of(argument: &Argument, values: &mut dyn Iterator<Item = Value>) -> Value {
    match argument {
        Argument::Name(_) => values.next().unwrap_or_default(),
        Argument::List(items) => items.iter().map(|item| value_of(item, values)).collect(),
    }
}

/// The pair that the first case's expected output starts with.
fn truths(problem: &Problem) -> Result<[&'static str; 2]> {
    let Some(case) = problem.cases.first() else { return Ok(TRUTHS[0]) };
    let bytes = read_all(&case.output)?;
    let text = lossy(&bytes);
    let word = text.split_whitespace().next().unwrap_or_default();
    Ok(TRUTHS.into_iter().find(|pair| pair.contains(&word)).unwrap_or(TRUTHS[0]))
}
