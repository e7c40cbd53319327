//! Turns a statement's examples into cases, and fits the signature to what they show.

use regex_lite::Captures;
use serde_json::{Deserializer, Value};

use super::pattern::Pattern;
use super::statement::{Example, Statement};
use super::types::{depth, leaves, replace_innermost};
use crate::function::{check_output, invocations};
use crate::model::{Interface, Parameter, Signature, Type};

/// Matches strings too, so that nothing inside one is taken for a name.
static NAME: Pattern = Pattern::new(r#""(?:[^"\\]|\\.)*"|([A-Za-z_]\w*)\s*[=:]"#);
static SINGLY_QUOTED: Pattern = Pattern::new(r#""(?:[^"\\]|\\.)*"|'([^'"]*)'"#);
/// As in `2, nums = [1,2,_]`.
static LENGTH_AND_LIST: Pattern = Pattern::new(r"^(?:Return )?\d+,[^\[\n]*(\[.*\])");
static BLANKS: Pattern = Pattern::new(r"[, _]+\]$");
static CAPITALISED: Pattern = Pattern::new(r"^(True|False)\b");
static AFTER_OUTPUT: Pattern = Pattern::new(r"^[ \t.]*(\n|$|Expla|\(|//)");

pub struct Sample {
    pub input: String,
    pub output: String,
}

/// The `a` and `b` of `a = 1, b = [2]`.
pub fn argument_names(input: &str) -> Vec<String> {
    NAME.captures_iter(input).filter_map(|found| Some(found.get(1)?.as_str().into())).collect()
}

/// The class and the methods that an example calls, if it starts with a list of names.
pub fn called_names(input: &str) -> Vec<String> {
    let first = values(input).and_then(|values| values.into_iter().next());
    first.and_then(|names| serde_json::from_value(names).ok()).unwrap_or_default()
}

/// The values in the order in which they are written.
fn values(input: &str) -> Option<Vec<Value>> {
    let unname =
        |found: &Captures| if found.get(1).is_some() { " ".into() } else { found[0].to_owned() };
    let requote = |found: &Captures| match found.get(1) {
        Some(inner) => format!("\"{}\"", inner.as_str()),
        None => found[0].to_owned(),
    };
    let requoted = SINGLY_QUOTED.replace_all(input, requote);
    let unnamed = NAME.replace_all(&requoted, unname);
    let (mut values, mut rest) = (Vec::new(), unnamed.as_ref());
    loop {
        rest = rest.trim_start_matches(|next: char| next.is_whitespace() || ",;.".contains(next));
        if rest.is_empty() {
            return Some(values);
        }
        let (value, after) = first_value(rest)?;
        values.push(value);
        rest = after;
    }
}

fn first_value(text: &str) -> Option<(Value, &str)> {
    let mut stream = Deserializer::from_str(text).into_iter();
    let value = stream.next()?.ok()?;
    Some((value, &text[stream.byte_offset()..]))
}

/// The values in the order of the parameters.
fn arguments(example: &Example, parameters: &[Parameter]) -> Option<Vec<Value>> {
    let (names, values) = (argument_names(&example.input), values(&example.input)?);
    let named = |parameter: &Parameter| {
        values.get(names.iter().position(|name| *name == parameter.name)?).cloned()
    };
    let by_name = parameters.iter().map(named).collect::<Option<Vec<_>>>();
    Some(by_name.filter(|by_name| by_name.len() == values.len()).unwrap_or(values))
}

fn answer(example: &Example) -> Option<Value> {
    if let Some(list) = LENGTH_AND_LIST.group(&example.output) {
        let list = BLANKS.replace(list, "]");
        return serde_json::from_str(&list).ok();
    }
    let text = CAPITALISED.replace(&example.output, |found: &Captures| found[0].to_lowercase());
    let (value, after) = first_value(&text)?;
    AFTER_OUTPUT.is_match(after).then_some(value)
}

/// The error says what does not fit.
pub fn sample(example: &Example, interface: &Interface) -> Result<Sample, String> {
    let values = match interface {
        Interface::Single { signature, .. } => arguments(example, &signature.parameters),
        _ => values(&example.input).map(without_null_arguments),
    };
    let values = values.ok_or("its input is not made of JSON values")?;
    let input: String = values.iter().map(|value| format!("{value}\n")).collect();
    let calls =
        invocations(&input, interface).map_err(|misfit| format!("expected {}", misfit.expected))?;
    let mut answer = answer(example).ok_or("its output is no JSON value")?;
    match (interface, &mut answer) {
        (Interface::Class(_), Value::Array(results)) if results.len() == calls.len() => {
            for (result, call) in results.iter_mut().zip(&calls) {
                settle(result, call.result.as_ref());
            }
        }
        (Interface::Single { signature, changes }, _) => {
            settle(&mut answer, answer_type(signature, *changes))
        }
        _ => return Err("expected a result for each call".into()),
    }
    let output = format!("{answer}\n");
    check_output(&output, interface).map_err(|misfit| format!("expected {}", misfit.expected))?;
    Ok(Sample { input, output })
}

/// Some examples write `[null]` for a call without arguments.
fn without_null_arguments(mut values: Vec<Value>) -> Vec<Value> {
    let lists = values.last_mut().and_then(Value::as_array_mut).into_iter().flatten();
    for list in lists.filter_map(Value::as_array_mut).filter(|list| list[..] == [Value::Null]) {
        list.clear();
    }
    values
}

pub fn answer_type(signature: &Signature, changes: Option<usize>) -> Option<&Type> {
    let changed = changes.and_then(|place| signature.parameters.get(place));
    changed.map(|parameter| &parameter.kind).or(signature.result.as_ref())
}

/// Spells a result as a driver's is spelled.
fn settle(value: &mut Value, kind: Option<&Type>) {
    match (kind, &mut *value) {
        (None, _) => *value = Value::Null,
        (Some(Type::List(item)), Value::Array(items)) => {
            items.iter_mut().for_each(|own| settle(own, Some(item)))
        }
        (Some(Type::ListNode | Type::TreeNode), Value::Null) => *value = Value::Array(Vec::new()),
        (Some(Type::TreeNode), Value::Array(items)) => {
            while items.pop_if(|last| last.is_null()).is_some() {}
        }
        (Some(Type::Float), Value::Number(number)) => *value = number.as_f64().into(),
        _ => {}
    }
}

/// The argument that is the answer: the first list or tree, if there is no result or the examples
/// show a list with its length.
pub fn changed_argument(signature: &Signature, examples: &[Example]) -> Option<usize> {
    let shows_list = examples.iter().any(|example| LENGTH_AND_LIST.is_match(&example.output));
    let mut kinds = signature.parameters.iter().map(|parameter| &parameter.kind);
    match signature.result {
        None => kinds.position(|kind| depth(kind) > 0),
        Some(Type::Int) if shows_list => kinds.position(|kind| matches!(kind, Type::List(_))),
        Some(_) => None,
    }
}

/// The constraints use the examples' names, whatever a solver has called the parameters.
pub fn adopt_names(signature: &mut Signature, example: &Example) {
    let names = argument_names(&example.input);
    let is_in_its_place = |(place, name): (usize, &String)| {
        let mut others =
            signature.parameters.iter().enumerate().filter(|(other, _)| *other != place);
        !names[..place].contains(name) && others.all(|(_, other)| other.name != *name)
    };
    if names.len() == signature.parameters.len() && names.iter().enumerate().all(is_in_its_place) {
        for (parameter, name) in signature.parameters.iter_mut().zip(names) {
            parameter.name = name;
        }
    }
}

/// Python has one type for `int` and `long`, and one for `string` and `char`.
pub fn refine_python_types(interface: &mut Interface, statement: &Statement) {
    let examples = &statement.examples;
    match interface {
        Interface::Single { signature, .. } => {
            let calls: Vec<_> = examples
                .iter()
                .filter_map(|example| arguments(example, &signature.parameters))
                .collect();
            let results: Vec<_> = examples.iter().filter_map(answer).collect();
            refine(signature, &calls, &results, statement);
        }
        Interface::Class(class) => {
            for signature in class.methods.iter_mut().chain([&mut class.constructor]) {
                let (calls, results): (Vec<_>, Vec<_>) =
                    examples.iter().flat_map(|example| calls_of(&signature.name, example)).unzip();
                refine(signature, &calls, &results, statement);
            }
        }
        Interface::Calls(_) => {}
    }
}

/// The arguments and the result of each call of one method.
fn calls_of(method: &str, example: &Example) -> Vec<(Vec<Value>, Value)> {
    let lists = values(&example.input).and_then(|mut values| values.pop()).unwrap_or_default();
    let results = answer(example).unwrap_or_default();
    let names = called_names(&example.input).into_iter().enumerate();
    let call = |place: usize| {
        (lists[place].as_array().cloned().unwrap_or_default(), results[place].clone())
    };
    names.filter(|(_, name)| name == method).map(|(place, _)| call(place)).collect()
}

fn refine(
    signature: &mut Signature,
    calls: &[Vec<Value>],
    results: &[Value],
    statement: &Statement,
) {
    let is_long =
        |value: &Value| value.as_i64().is_some_and(|number| i32::try_from(number).is_err());
    let is_char = |value: &Value| value.as_str().is_some_and(|text| text.chars().count() == 1);
    for (place, Parameter { name, kind }) in signature.parameters.iter_mut().enumerate() {
        let seen: Vec<_> =
            calls.iter().filter_map(|call| call.get(place)).flat_map(leaves).collect();
        if seen.iter().copied().any(is_long) {
            replace_innermost(kind, &Type::Int, &Type::Long);
        }
        let length = format!("{name}{}.length", ["", "[i]", "[i][j]"][depth(kind).min(2)]);
        let has_length = statement.text.contains(&length);
        let may_be_char = *kind.innermost() == Type::String && !seen.is_empty() && !has_length;
        if may_be_char && seen.iter().copied().all(is_char) {
            replace_innermost(kind, &Type::String, &Type::Char);
        }
    }
    if let Some(kind) = &mut signature.result
        && results.iter().flat_map(leaves).any(is_long)
    {
        replace_innermost(kind, &Type::Int, &Type::Long);
    }
}
