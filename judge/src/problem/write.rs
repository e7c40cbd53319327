//! The one writer of `problem.toml`.

use std::path::Path;
use std::time::Duration;

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, Table, Value};

use super::{PROBLEM_FILE, load};
use crate::disk::{copy_new, write_new};
use crate::model::{
    ACCEPTED, Case, Class, Comparison, Data, Error, Group, Helper, InputValidator, Interface, MIB,
    Members, Problem, Protocol, Result, Scoring, Tolerance, ValueRules,
};
use crate::text::{self, decode, hyphenate, read_at_most, tidy};

const INLINE_LINES: usize = 20;
const INLINE_BYTES: usize = 1000;
const STEM_BYTES: usize = 50;

/// A commented file for a new problem.
pub fn starter(title: &str, reference: Option<&str>, description: &str) -> String {
    let reference = reference.map(|name| format!("reference = \"{name}\"\n")).unwrap_or_default();
    let text = include_str!("starter.toml").replace("{title}", title);
    text.replace("# {reference}\n", &reference).replace("{description}\n", description)
}

/// The same for a problem that asks for a function.
pub fn function_starter(title: &str, reference: &str) -> String {
    include_str!("function_starter.toml")
        .replace("{title}", title)
        .replace("{reference}", reference)
}

/// Writes the problem's file and its data into `folder`, where its programs must be already.
pub fn create(problem: &Problem, folder: &Path) -> Result<()> {
    let mut document = DocumentMut::from(settings(problem));
    for (index, case) in problem.cases.iter().enumerate() {
        push_case(&mut document, problem, case, |data, extension| {
            let name = format!("data/{:03}-{}.{extension}", index + 1, file_stem(&case.name));
            copy_new(&folder.join(&name), text::open(data)?).map(|()| name)
        })?;
    }
    write_new(&folder.join(PROBLEM_FILE), document.to_string().as_bytes())?;
    load(folder).map(drop)
}

/// Puts a case after the others of its kind. `store` saves data in a file with the given extension,
/// and gives that file's name.
pub(super) fn push_case(
    document: &mut DocumentMut,
    problem: &Problem,
    case: &Case,
    mut store: impl FnMut(&Data, &str) -> Result<String>,
) -> Result<()> {
    let mut entry = table([
        ("name", Some(case.name.as_str().into())),
        ("generated_by", case.generated_by.as_ref().map(|it| it.written().into())),
        ("groups", strings(&case.groups)),
    ]);
    let shown = case.shown_output.as_ref().map(|data| ("shown_output", data, "shown"));
    let sides = [("input", &case.input, "in"), ("output", &case.output, "out")];
    for (key, data, extension) in sides.into_iter().chain(shown) {
        let (key, value) = side(key, data, problem.raw, || store(data, extension))?;
        entry[&key] = value.into();
    }
    if let Some(own) = &case.comparison {
        entry["compare"] = comparison(problem, own).into_inline_table().into();
    }
    if let Some(own) = &case.input_validators {
        entry["input_validator"] = input_validators(problem, own).into();
    }
    if document.get(case.kind.name()).and_then(Item::as_array).is_some_and(Array::is_empty) {
        document.remove(case.kind.name());
    }
    match document.entry(case.kind.name()).or_insert(ArrayOfTables::new().into()) {
        Item::ArrayOfTables(cases) => cases.push(entry),
        Item::Value(Value::Array(cases)) => cases.push(entry.into_inline_table()),
        // One case, written as a table of its own.
        lone => {
            let first = std::mem::take(lone).into_table().into_iter();
            *lone = first.chain([entry]).collect::<ArrayOfTables>().into();
        }
    }
    Ok(())
}

/// The key and the value for one side of a case, from which the loader gives the same bytes back.
/// Short text stands inline, and all else goes to `store`.
pub(super) fn side(
    key: &str,
    data: &Data,
    raw: bool,
    store: impl FnOnce() -> Result<String>,
) -> Result<(String, Value)> {
    let needs_inline = matches!(data, Data::Bytes(bytes) if !raw && !is_clean(bytes));
    let most = if needs_inline { u64::MAX } else { INLINE_BYTES as u64 + 1 };
    let start = read_at_most(text::open(data)?, most)?;
    match str::from_utf8(&start).ok().filter(|text| tidy(text) == *text) {
        Some(text) if needs_inline || reads_well_inline(text) => {
            // A single line reads better without its newline, which the loader puts back.
            let line =
                text.strip_suffix('\n').filter(|line| !line.is_empty() && !line.contains('\n'));
            Ok((key.into(), line.unwrap_or(text).into()))
        }
        _ if needs_inline => Err(Error::new("this case's data is not plain UTF-8 text")
            .help("to keep data byte for byte, set `raw = true` in problem.toml")),
        _ => Ok((format!("{key}_file"), store()?.into())),
    }
}

/// Whether a text file of these bytes is read as they are.
pub(super) fn is_clean(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).is_ok() && !bytes.contains(&0) && decode(bytes) == bytes
}

/// Editors strip spaces at line ends, so those are kept out of the file that people edit.
fn reads_well_inline(text: &str) -> bool {
    let is_plain = |line: &str| !line.ends_with(' ') && !line.contains(char::is_control);
    text.len() <= INLINE_BYTES && text.lines().count() <= INLINE_LINES && text.lines().all(is_plain)
}

/// A name for a case's files that every file system takes.
pub(super) fn file_stem(name: &str) -> String {
    let stem = hyphenate(name, char::is_ascii_alphanumeric, STEM_BYTES);
    if stem.is_empty() { "case".into() } else { stem }
}

fn settings(problem: &Problem) -> Table {
    let mut top = table([
        ("title", Some(problem.title.as_str().into())),
        ("aliases", strings(&problem.aliases)),
        ("difficulty", problem.difficulty.map(|difficulty| difficulty.to_string().into())),
        ("tags", strings(&problem.tags)),
        ("source", problem.source.as_deref().map(Value::from)),
        ("languages", strings(&problem.languages)),
        ("reference", chosen_reference(problem).map(|program| path(problem, program))),
        ("raw", problem.raw.then(|| true.into())),
        ("own_files", problem.own_files.then(|| true.into())),
        ("test", problem.cases.is_empty().then(|| Array::new().into())),
    ]);
    if problem.function.interface.is_some() || !problem.function.drivers.is_empty() {
        top["function"] = function(problem).into();
    }
    let has_limits = (problem.limits, problem.validation_limits) != Default::default();
    if has_limits || !problem.time_factors.is_empty() {
        top["limits"] = limits(problem).into();
    }
    if problem.comparison != problem.function.usual_comparison() {
        top["compare"] = comparison(problem, &problem.comparison).into();
    }
    if let Some(interactor) = &problem.interactor {
        top["interactive"] = helper(problem, Table::new(), "interactor", interactor).into();
    }
    if problem.lacks_interactor {
        top["interactive"] = Table::new().into();
    }
    let name = |name: &Option<String>| name.as_deref().map(Value::from);
    let files = [("input", name(&problem.files.input)), ("output", name(&problem.files.output))];
    let validators = Some(&problem.input.validators).filter(|all| !all.is_empty());
    let input = [
        ("description", problem.input.description.as_ref().map(|own| own.text.as_str().into())),
        ("validator", validators.map(|all| input_validators(problem, all))),
    ];
    let tables = [("files", table(files)), ("input", table(input))];
    top.extend(tables.into_iter().filter(|(_, keys)| !keys.is_empty()));
    if !problem.groups.is_empty() {
        top["group"] = problem.groups.iter().map(group).collect::<ArrayOfTables>().into();
    }
    top
}

/// One of the accepted submissions, if it is not the first of them, which needs no key.
fn chosen_reference(problem: &Problem) -> Option<&Path> {
    let chosen = problem.references.first().filter(|it| it.submission_name().is_some())?;
    let usual = problem.solutions.iter().find(|solution| solution.label == Ok(ACCEPTED))?;
    (chosen.path != usual.path).then_some(&chosen.path)
}

fn function(problem: &Problem) -> Table {
    let text = |own: &dyn ToString| Some(Value::from(own.to_string()));
    let mut keys = match &problem.function.interface {
        None => Table::new(),
        Some(Interface::Single { signature, changes }) => table([
            ("signature", text(signature)),
            ("changes", changes.and_then(|place| text(&signature.parameters[place].name))),
        ]),
        Some(Interface::Class(Class { constructor, methods })) => table([
            ("class", text(constructor)),
            ("methods", strings(&Vec::from_iter(methods.iter().map(ToString::to_string)))),
        ]),
        Some(Interface::Calls(calls)) => {
            table([("call", strings(&Vec::from_iter(calls.iter().map(ToString::to_string))))])
        }
    };
    let drivers =
        problem.function.drivers.iter().map(|(id, file)| (id.as_str(), path(problem, file)));
    keys.extend(Some(("drivers", Table::from_iter(drivers))).filter(|(_, all)| !all.is_empty()));
    keys
}

fn group(group: &Group) -> Table {
    let is_all = matches!(group.members, Members::All).then(|| true.into());
    table([
        ("name", Some(group.name.as_str().into())),
        ("points", Some(number(group.points))),
        ("require", group.rule().map(Value::from).or(is_all)),
        ("scoring", (group.scoring != Scoring::All).then(|| group.scoring.to_string().into())),
        ("needs", strings(&group.needs)),
    ])
}

fn limits(problem: &Problem) -> Table {
    let (limits, validation) = (problem.limits, problem.validation_limits);
    let factors = problem.time_factors.iter().map(|(id, &factor)| (id, number(factor)));
    let factors = InlineTable::from_iter(factors);
    let time = |time: Duration| Some(format!("{}s", time.as_nanos() as f64 / 1e9).into());
    let size = |bytes: u64| Some(format!("{}MiB", bytes as f64 / MIB as f64).into());
    table([
        ("time", time(limits.time)),
        ("time_factor", (!factors.is_empty()).then(|| factors.into())),
        ("memory", size(limits.memory)),
        ("output", size(limits.output)),
        ("validation_time", time(validation.time).filter(|_| !validation.time.is_zero())),
        ("validation_memory", size(validation.memory).filter(|_| validation.memory > 0)),
    ])
}

pub(super) fn comparison(problem: &Problem, comparison: &Comparison) -> Table {
    let mode = ("mode", Some(comparison.mode().into()));
    match comparison {
        Comparison::Lines | Comparison::Exact => table([mode]),
        Comparison::Checker(checker) => helper(problem, table([mode]), "checker", checker),
        Comparison::Values(ValueRules { tolerance, unordered, several_answers }) => {
            let own = |bound: Option<f64>| {
                bound.filter(|_| *tolerance != Tolerance::USUAL).map(Value::from)
            };
            table([
                mode,
                ("unordered", unordered.map(|levels| levels.to_string().into())),
                ("several_answers", several_answers.then(|| true.into())),
                ("absolute_tolerance", own(tolerance.absolute)),
                ("relative_tolerance", own(tolerance.relative)),
            ])
        }
        Comparison::Tokens(rules) => table([
            mode,
            ("ignore_case", rules.ignore_case.then(|| true.into())),
            ("exact_spacing", rules.exact_spacing.then(|| true.into())),
            ("absolute_tolerance", rules.tolerance.and_then(|it| it.absolute).map(Value::from)),
            ("relative_tolerance", rules.tolerance.and_then(|it| it.relative).map(Value::from)),
        ]),
    }
}

fn helper(problem: &Problem, mut start: Table, key: &str, helper: &Helper) -> Table {
    start.extend(table([
        (key, Some(path(problem, &helper.program))),
        ("args", strings(&helper.args)),
        ("protocol", (helper.protocol == Protocol::Testlib).then(|| "testlib".into())),
    ]));
    start
}

fn input_validators(problem: &Problem, validators: &[InputValidator]) -> Value {
    let one = |validator: &InputValidator| {
        let keys = table([
            ("program", Some(path(problem, &validator.program))),
            ("args", strings(&validator.args)),
            ("protocol", validator.follows_kattis.then(|| "kattis".into())),
        ]);
        Value::from(keys.into_inline_table())
    };
    if let [only] = validators {
        return one(only);
    }
    let mut lines = Array::new();
    validators.iter().for_each(|it| lines.push_formatted(one(it).decorated("\n  ", "")));
    lines.set_trailing_comma(true);
    lines.set_trailing("\n");
    lines.into()
}

fn path(problem: &Problem, path: &Path) -> Value {
    path.strip_prefix(&problem.folder).unwrap_or(path).to_string_lossy().as_ref().into()
}

fn table<const N: usize>(entries: [(&str, Option<Value>); N]) -> Table {
    entries.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn number(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

fn strings(items: &[String]) -> Option<Value> {
    (!items.is_empty()).then(|| Array::from_iter(items).into())
}
