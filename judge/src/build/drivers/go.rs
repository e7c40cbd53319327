//! Functions in Go.
//!
//! The driver calls by reflection. The generated code passes each function to it through a generic
//! one, so that the compiler checks the types.

use std::path::PathBuf;

use super::binding::Binding;
use super::driver::{DRIVER, Driver, Start};
use super::go_source::complete;
use super::routine::{Routine, unreserved};
use crate::language::Language;
use crate::model::{Class, Parameter, Signature, Type};
use crate::source::{Source, Sources};
use crate::text::lossy;

pub const GO: Driver = Driver { extension: "go", attach, function, class };

/// Those that are likely as a parameter's name.
const KEYWORDS: &str = "case chan const default func go import map package range select type var";
const NODES: [(&str, &str); 2] = [
    ("ListNode", "struct { Val int; Next *ListNode }"),
    ("TreeNode", "struct { Val int; Left, Right *TreeNode }"),
];

fn attach(sources: &mut Sources, binding: &Binding, language: &Language) -> Start {
    let text = lossy(sources.main_content());
    let source = Source::scan(&text, language);
    let calls = match (&binding.class, &binding.routines[..]) {
        (Some(class), [_, methods @ ..]) => class_calls(class, methods, binding, &source),
        (_, routines) => routines.iter().map(|own| function_calls(own, binding)).collect(),
    };
    let mut program = include_str!("driver.go").to_owned() + &given_nodes(sources, language);
    for (place, routine) in binding.routines.iter().enumerate() {
        program += &caller(place, routine, place == 0 && binding.class.is_some());
    }
    program += &format!(
        "func main() {{\ndefer judgeReportPanic()\njudgeCalls := judgeStart()\n{calls}}}\n"
    );
    sources.files.insert(sources.main.clone(), complete(&text, &source).into());
    sources.main.set_file_name(format!("{DRIVER}.go"));
    sources.files.insert(sources.main.clone(), program.into());
    Start::AsBuilt
}

/// The sites have `min` and `max`, which came with Go 1.21, as did the package `slices`. A newer Go
/// keeps its own, which work on constants too. `toolchain` holds its folders.
pub fn make_up_for_old_go(sources: &mut Sources, language: &Language, toolchain: &[PathBuf]) {
    let is_new = |root: &PathBuf| root.join("src/slices").is_dir();
    if !sources.main.ends_with(format!("{DRIVER}.go")) || toolchain.iter().any(is_new) {
        return;
    }
    let text = all_code(sources, language);
    let source = Source::scan(&text, language);
    for (name, beats) in [("min", "<"), ("max", ">")] {
        let is_own = source.has(&["func", name]) || source.name_at_top("var", name).is_some();
        if source.has(&[name, "("]) && !is_own {
            let definition = format!(
                "func {name}[T judgeInt | judgeFloat | judgeString](best T, rest ...T) T {{\n\
                 for _, next := range rest {{ if next {beats} best {{ best = next }} }}\nreturn best\n}}\n"
            );
            sources.files.entry(sources.main.clone()).or_default().extend(definition.bytes());
        }
    }
}

fn all_code(sources: &Sources, language: &Language) -> String {
    let code = sources.files.iter().filter(|(file, _)| language.owns(file));
    code.map(|(_, content)| lossy(content) + "\n").collect()
}

/// Defines those that no file of the author's does.
fn given_nodes(sources: &Sources, language: &Language) -> String {
    let text = all_code(sources, language);
    let source = Source::scan(&text, language);
    let is_own = |name| source.has(&["type", name]) || source.has(&[name, "struct"]);
    let lacking = NODES.into_iter().filter(|(name, _)| !is_own(name));
    lacking.map(|(name, body)| format!("type {name} {body}\n")).collect()
}

fn function_calls(routine: &Routine, binding: &Binding) -> String {
    let is_method = binding.is_method(routine) && binding.declared.contains("Solution");
    let (owner, name) =
        (if is_method { "(&Solution{})." } else { "" }, binding.spelled(&routine.name));
    format!("for judgeCalls.nextCall() {{\njudgeCall0(judgeCalls, {owner}{name})\n}}\n")
}

fn class_calls(class: &str, methods: &[Routine], binding: &Binding, source: &Source) -> String {
    let usual = format!("New{class}");
    let constructor = if source.has(&["func", &usual]) && !source.has(&["func", "Constructor"]) {
        &usual
    } else {
        "Constructor"
    };
    let mut text = format!(
        "if !judgeCalls.nextCall() {{ return }}\njudgeObject := judgeCall0(judgeCalls, {constructor})\n\
         _ = judgeObject\nfor judgeCalls.nextCall() {{\n"
    );
    for (place, method) in (1..).zip(methods) {
        let (sent, exported) = (binding.spelled(&method.name), capitalised(&method.name));
        // Beside `Find`, a `find` is a helper.
        let name = if source.has(&[")", &exported, "("]) { &exported } else { sent };
        text += &format!(
            "if judgeCalls.name == \"{sent}\" {{ judgeCall{place}(judgeCalls, judgeObject.{name}) }}\n"
        );
    }
    text + "}\n"
}

/// A function that takes only a function with the routine's types, and makes one call of it.
fn caller(place: usize, routine: &Routine, is_constructor: bool) -> String {
    let mut generics = Vec::new();
    let parameters: Vec<_> =
        routine.arguments.iter().map(|kind| pattern(kind.as_ref(), &mut generics)).collect();
    let result = match &routine.result {
        None if !is_constructor => String::new(),
        kind => pattern(kind.as_ref(), &mut generics),
    };
    let body = match is_constructor {
        true => format!("{result} {{ return calls.call(function).({result}) }}"),
        false => "{ calls.call(function) }".into(),
    };
    let generics =
        if generics.is_empty() { String::new() } else { format!("[{}]", generics.join(", ")) };
    format!(
        "func judgeCall{place}{generics}(calls *judgeSession, function func({}) {result}) {body}\n",
        parameters.join(", ")
    )
}

/// Spells `kind` with a new type parameter, which it adds to `generics`.
fn pattern(kind: Option<&Type>, generics: &mut Vec<String>) -> String {
    let (pointer, constraint) = match kind {
        Some(Type::List(item)) => return format!("[]{}", pattern(Some(item), generics)),
        Some(Type::Int | Type::Long) => ("", "judgeInt"),
        Some(Type::Float) => ("", "judgeFloat"),
        Some(Type::Bool) => ("", "judgeBool"),
        Some(Type::Char) => ("", "judgeChar"),
        Some(Type::String) => ("", "judgeString"),
        Some(Type::ListNode | Type::TreeNode) => ("*", "judgeAny"),
        None => ("", "judgeAny"),
    };
    let name = format!("T{}", generics.len());
    generics.push(format!("{name} {constraint}"));
    format!("{pointer}{name}")
}

fn function(signature: &Signature, _: Option<usize>) -> String {
    unsolved(&signature.name, signature, signature.result.as_ref().map(spell))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let class = &constructor.name;
    let mut parts = vec![format!("type {class} struct {{\n}}\n")];
    parts.push(unsolved("Constructor", constructor, Some(class.clone())));
    for method in methods {
        let name = format!("(this *{class}) {}", capitalised(&method.name));
        parts.push(unsolved(&name, method, method.result.as_ref().map(spell)));
    }
    parts.join("\n")
}

fn unsolved(name: &str, signature: &Signature, result: Option<String>) -> String {
    let parameters: Vec<_> = signature.parameters.iter().map(parameter).collect();
    let result = result.map(|result| result + " ").unwrap_or_default();
    format!("func {name}({}) {result}{{\n\tpanic(\"not implemented\")\n}}\n", parameters.join(", "))
}

fn parameter(Parameter { name, kind }: &Parameter) -> String {
    format!("{} {}", unreserved(name, KEYWORDS), spell(kind))
}

fn capitalised(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Long => "int64".into(),
        Type::Float => "float64".into(),
        Type::Char => "byte".into(),
        Type::Int | Type::Bool | Type::String => kind.to_string(),
        Type::ListNode | Type::TreeNode => format!("*{kind}"),
        Type::List(item) => format!("[]{}", spell(item)),
    }
}
