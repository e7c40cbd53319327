//! Functions in JavaScript. TypeScript is attached in the same way.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::binding::Binding;
use super::driver::{DRIVER, Driver, Start};
use super::preamble::{self, JAVASCRIPT_HOOK};
use crate::language::Language;
use crate::model::{Class, Signature, Type};
use crate::source::{Source, Sources, Token};
use crate::text::{extension, file_name, lossy};

pub const JAVASCRIPT: Driver = Driver { extension: "js", attach, function, class };

/// Globals of LeetCode's. A source gets them only if it uses one of `names`.
struct Globals {
    file: &'static str,
    names: &'static [&'static str],
    code: &'static str,
}

const GIVEN: [Globals; 2] = [
    Globals {
        file: "queues",
        names: &["Deque", "Queue", "PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
        code: include_str!("node/queues.js"),
    },
    Globals { file: "underscore", names: &["_"], code: include_str!("node/underscore.js") },
];

/// The build checks only the author's file, and Node loads the rest.
fn attach(sources: &mut Sources, binding: &Binding, language: &Language) -> Start {
    Start::Script(add_driver(sources, binding, language))
}

/// Gives the file that starts the driver.
pub fn add_driver(sources: &mut Sources, binding: &Binding, language: &Language) -> PathBuf {
    let text = lossy(sources.main_content());
    let tokens = Source::scan(&text, language).tokens;
    preamble::insert(sources, start_of_code(&text, &tokens), JAVASCRIPT_HOOK);

    let is_lacking = |token: &Token, globals: &Globals| {
        globals.names.contains(&token.text) && !binding.declared.contains(token.text)
    };
    let (mut entry, reads_element) = (String::new(), reads_element(&tokens));
    for globals in GIVEN.iter().filter(|own| tokens.iter().any(|token| is_lacking(token, own))) {
        let module = add_module(sources, globals.file, globals.code);
        let options = format!("{{ readsElement: {reads_element} }}");
        entry += &format!("Object.assign(globalThis, {module}({options}));\n");
    }
    let run = add_module(sources, "run", include_str!("node/driver.js"));
    let (load, wanted) = (load(sources, &tokens), Value::from(binding.wanted.as_str()));
    entry += &format!("{run}(() => {load}, {wanted});\n");
    let script = sources.main.with_file_name(format!("{DRIVER}.cjs"));
    sources.files.insert(script.clone(), entry.into());
    script
}

/// Gives the expression that loads it.
fn add_module(sources: &mut Sources, name: &str, code: &str) -> String {
    let name = format!("{DRIVER}_{name}.cjs");
    sources.files.insert(sources.main.with_file_name(&name), code.into());
    format!("require('./{name}')")
}

/// The expression that runs the author's file. `import` would serve any file, but is slower to start.
fn load(sources: &Sources, tokens: &[Token]) -> String {
    let is_module_word = |token: &Token| ["import", "export", "await"].contains(&token.text);
    let package = sources.files.get(Path::new("package.json")).map(|content| lossy(content));
    let may_be_module = extension(&sources.main) == "mjs"
        || package.is_some_and(|package| package.contains("\"module\""))
        || tokens.iter().any(is_module_word);
    let path = Value::from(format!("./{}", file_name(&sources.main)));
    format!("{}({path})", if may_be_module { "import" } else { "require" })
}

/// A `#!` line and `"use strict"` count only at the very start.
fn start_of_code(text: &str, tokens: &[Token]) -> usize {
    let start = if text.starts_with("#!") { text.find('\n').map_or(0, |end| end + 1) } else { 0 };
    let first = tokens.iter().find(|token| token.span.start >= start);
    first.filter(|first| first.string() == Some("use strict")).map_or(start, |first| first.span.end)
}

/// Whether it has `.element` or `{ element }`, as a solution for LeetCode's older priority queues does.
fn reads_element(tokens: &[Token]) -> bool {
    let mut mentions = tokens.windows(3).filter(|near| near[1].text == "element");
    mentions.any(|near| {
        matches!((near[0].text, near[2].text), (".", _) | ("{", ",") | ("{" | ",", ":" | "}"))
    })
}

fn function(signature: &Signature, _: Option<usize>) -> String {
    assignment(&format!("var {}", signature.name), signature, Some(result(signature)))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let name = &constructor.name;
    let mut parts = vec![assignment(&format!("var {name}"), constructor, None)];
    for method in methods {
        let target = format!("{name}.prototype.{}", method.name);
        parts.push(assignment(&target, method, Some(result(method))));
    }
    parts.join("\n")
}

/// An empty function, with its types in a comment.
fn assignment(target: &str, signature: &Signature, result: Option<String>) -> String {
    let mut comment = String::new();
    for parameter in &signature.parameters {
        comment += &format!(" * @param {{{}}} {}\n", spell(&parameter.kind), parameter.name);
    }
    comment.extend(result.map(|result| format!(" * @return {{{result}}}\n")));
    let names = Vec::from_iter(signature.parameters.iter().map(|own| own.name.as_str())).join(", ");
    format!("/**\n{comment} */\n{target} = function({names}) {{\n\n}};\n")
}

fn result(signature: &Signature) -> String {
    signature.result.as_ref().map_or("void".into(), spell)
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long | Type::Float => "number".into(),
        Type::Bool => "boolean".into(),
        Type::Char => "character".into(),
        Type::String | Type::ListNode | Type::TreeNode => kind.to_string(),
        Type::List(item) => format!("{}[]", spell(item)),
    }
}
