//! What an input is passed to, and how its lines become a list of JSON values and back.

use serde_json::Value as Json;

use super::layout::{Layout, Rounds, Spelling};
use crate::function::{Misfit, read_arguments, read_calls};
use crate::input_spec::description::{Block, Field, Form, Item, Repeat, Role};
use crate::input_spec::mistake::{Mistake, Span, refuse};
use crate::input_spec::notation::source::InputError;
use crate::model::{Class, Parameter};
use crate::text::list_names;

const CALLS: &str = "declare the constructor's arguments, then \
    `repeat 0..=100 until end { one of { … } }` with a line for each method";

/// Either has a list of values. A class's are its constructor's arguments, and then one list
/// with a name and a list of arguments for each later call.
#[derive(Clone, Debug)]
pub enum Interface {
    Arguments(Vec<Parameter>),
    Calls(Class),
}

/// A part of one of an interface's values.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub value: usize,
    pub indexes: Vec<usize>,
}

impl Interface {
    /// One for each of its values.
    pub(super) fn layouts(&self, root: &Block, fields: &[Field]) -> Result<Vec<Layout>, Mistake> {
        let class = match self {
            Self::Arguments(parameters) => {
                return arguments(parameters, &root.items, fields, &(0..0));
            }
            Self::Calls(class) => class,
        };
        let calls = root.items.iter().enumerate().find_map(|(slot, item)| {
            let Item::Repeat(repeat) = item else { return None };
            let word = repeat.body.own_fields().find(|&id| fields[id].role == Role::Word)?;
            Some((slot, repeat, word))
        });
        let Some((slot, repeat, word)) = calls else {
            return refuse(&(0..0), "the description does not say which calls are made", CALLS);
        };
        let mut layouts =
            arguments(&class.constructor.parameters, &root.items[..slot], fields, &(0..0))?;
        let mut methods = Vec::new();
        for (slot, item) in repeat.body.items.iter().enumerate() {
            if let Item::Repeat(alternative) = item
                && let Form::Alternative { word: own, choice } = alternative.form
                && own == word
            {
                let row = method(class, &fields[word].kind.words()[choice], alternative, fields)?;
                methods.push(Rounds::new(alternative, slot, row));
            }
        }
        let call = Layout::Row(vec![Layout::Field(word, Spelling::Plain), Layout::Chosen(methods)]);
        layouts.push(Layout::Rounds(Rounds::new(repeat, slot, call)));
        Ok(layouts)
    }

    /// Its values, which have the types of the signature.
    pub(super) fn read(&self, text: &str) -> Result<Vec<Json>, InputError> {
        let unfit = |Misfit { line, expected }| InputError {
            line,
            column: 1,
            expected,
            found: "something else".into(),
        };
        let class = match self {
            Self::Arguments(parameters) => return read_arguments(text, parameters).map_err(unfit),
            Self::Calls(class) => class,
        };
        let mut calls = read_calls(text, class).map_err(unfit)?.into_iter();
        let mut values = calls.next().map(|(_, arguments)| arguments).unwrap_or_default();
        let later = calls
            .map(|(method, arguments)| vec![method.name.as_str().into(), Json::from(arguments)]);
        values.push(later.collect());
        Ok(values)
    }

    /// The reverse of `read`.
    pub(super) fn write(&self, mut values: Vec<Json>) -> String {
        if let Self::Calls(class) = self {
            let later = values.pop().unwrap_or_default();
            let calls = || later.as_array().into_iter().flatten();
            let mut names = vec![class.constructor.name.as_str().into()];
            names.extend(calls().map(|call| call[0].clone()));
            let mut arguments = vec![Json::from(values)];
            arguments.extend(calls().map(|call| call[1].clone()));
            values = vec![Json::Array(names), Json::Array(arguments)];
        }
        values.iter().map(|value| format!("{value}\n")).collect()
    }

    /// Its line is that of the argument, and what it found says which element.
    pub(super) fn error(&self, at: &Place, expected: String, found: String) -> InputError {
        let element = |parameter: &Parameter| {
            let indexes: String = at.indexes.iter().map(|index| format!("[{index}]")).collect();
            format!("`{}{indexes}`", parameter.name)
        };
        let (line, part) = match self {
            Self::Arguments(parameters) => (at.value + 1, parameters.get(at.value).map(element)),
            Self::Calls(class) => {
                match (class.constructor.parameters.get(at.value), &at.indexes[..]) {
                    (Some(parameter), _) => (2, Some(element(parameter))),
                    (None, [call, 1, ..]) => (2, Some(format!("call {}", call + 2))),
                    (None, [call, ..]) => (1, Some(format!("call {}", call + 2))),
                    (None, []) => (1, None),
                }
            }
        };
        let part = part.map(|part| format!(", in {part}")).unwrap_or_default();
        InputError { line, column: 1, expected, found: found + &part }
    }
}

/// The arguments of the method that an alternative calls.
fn method(
    class: &Class,
    name: &str,
    alternative: &Repeat,
    fields: &[Field],
) -> Result<Layout, Mistake> {
    let Some(method) = class.methods.iter().find(|method| method.name == name) else {
        let message = format!("`{}` has no method `{name}`", class.constructor.name);
        let known = list_names(class.methods.iter().map(|method| &method.name));
        return refuse(&alternative.span, &message, &format!("it has {known}"));
    };
    arguments(&method.parameters, &alternative.body.items, fields, &alternative.span)
        .map(Layout::Row)
}

/// `span` is where a missing one is shown.
fn arguments(
    parameters: &[Parameter],
    items: &[Item],
    fields: &[Field],
    span: &Span,
) -> Result<Vec<Layout>, Mistake> {
    let argument = |parameter: &Parameter| {
        let Some(mut layout) = Layout::named(&parameter.name, items, fields) else {
            let message = format!("the argument `{parameter}` is not described");
            return refuse(span, &message, &format!("declare a value named `{}`", parameter.name));
        };
        let Err(unfit) = layout.spell_as(&parameter.kind, fields) else { return Ok(layout) };
        let help = match layout.plain_type(fields) {
            Some(kind) => format!("the description makes it `{kind}`; change one of the two"),
            None => "give all its columns one type".into(),
        };
        refuse(&fields[unfit].span, &format!("this does not fit the argument `{parameter}`"), &help)
    };
    parameters.iter().map(argument).collect()
}
