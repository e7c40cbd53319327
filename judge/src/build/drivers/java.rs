//! Functions in Java.

use std::collections::HashSet;

use serde_json::Value;

use super::binding::Binding;
use super::driver::{DRIVER, Driver, Start};
use super::preamble::{self, JAVA_IMPORTS};
use crate::language::Language;
use crate::model::{Class, Signature, Type};
use crate::source::{Classes, Outline, Source, Sources, Token};
use crate::text::{file_name, lossy};

pub const JAVA: Driver = Driver { extension: "java", attach, function, class };

/// It is the same for every source, and has a package of its own.
pub const JAVA_DRIVER: &str = include_str!("jvm/Driver.java");
pub const JAVA_DRIVER_FILE: &str = "judge_driver/Driver.java";
/// The sites' classes. A source gets those that it uses and that none of its files declares.
const GIVEN: [(&str, &str); 4] = [
    ("ListNode", include_str!("jvm/ListNode.java")),
    ("TreeNode", include_str!("jvm/TreeNode.java")),
    ("Node", include_str!("jvm/Node.java")),
    ("Pair", include_str!("jvm/Pair.java")),
];
/// LeetCode's `Pair` is JavaFX's, which a JDK lacks.
const PAIR_IMPORT: [&str; 7] = ["import", "javafx", ".", "util", ".", "Pair", ";"];

fn attach(sources: &mut Sources, binding: &Binding, language: &Language) -> Start {
    let text = lossy(sources.main_content());
    let source = Source::scan(&text, language);
    let (classes, given) = (source.classes(), given_classes(sources, language));

    sources.files.insert(sources.main.clone(), without_pair_import(&text, &source.tokens).into());
    preamble::insert(sources, end_of_package(&source.tokens), JAVA_IMPORTS);
    if let Some(class) = &classes.public {
        sources.rename_main(sources.main.with_file_name(format!("{class}.java")));
    }

    let package = classes.package.strip_suffix('.').map(|name| format!("package {name};\n"));
    let entry = entry(&file_name(&sources.main), &classes, &binding.wanted);
    sources.main.set_file_name(format!("{DRIVER}_entry.java"));
    sources
        .files
        .insert(sources.main.clone(), [package.unwrap_or_default(), given, entry].concat().into());
    sources.files.insert(JAVA_DRIVER_FILE.into(), JAVA_DRIVER.into());
    Start::AsBuilt
}

fn given_classes(sources: &Sources, language: &Language) -> String {
    let (mut used, mut declared) = (HashSet::new(), HashSet::new());
    for (_, content) in sources.files.iter().filter(|(name, _)| language.owns(name)) {
        let outline = Outline::of(content, language);
        used.extend(outline.used);
        declared.extend(outline.declared);
    }
    let lacking =
        GIVEN.iter().filter(|(name, _)| used.contains(*name) && !declared.contains(*name));
    let code: String = lacking.map(|(_, code)| *code).collect();
    // Coding Ninjas has LeetCode's classes, but calls their field `data`.
    if used.contains("data") && !used.contains("val") { code.replace("val", "data") } else { code }
}

/// Spaces take its place, so that every other token stays where it is.
fn without_pair_import(text: &str, tokens: &[Token]) -> String {
    let is_import = |tokens: &&[Token]| tokens.iter().map(|token| token.text).eq(PAIR_IMPORT);
    let mut text = text.to_owned();
    for token in tokens.windows(PAIR_IMPORT.len()).filter(is_import).flatten() {
        text.replace_range(token.span.clone(), &" ".repeat(token.span.len()));
    }
    text
}

fn end_of_package(tokens: &[Token]) -> usize {
    let has_package = tokens.first().is_some_and(|first| first.text == "package");
    let end = tokens.iter().find(|token| has_package && token.text == ";");
    end.map_or(0, |end| end.span.end)
}

/// The class that is started. As it names the author's `file`, no build leaves that out.
fn entry(file: &str, classes: &Classes, wanted: &str) -> String {
    let mut names = Vec::from_iter(&classes.all);
    names.sort_by_key(|name| *name != "Solution");
    let names = names.iter().map(|name| format!("{}{name}", classes.package));
    let texts = [file.to_owned(), wanted.to_owned()].into_iter().chain(names);
    let arguments = Vec::from_iter(texts.map(|text| Value::from(text).to_string())).join(", ");
    let main = "public static void main(String[] none) throws Throwable";
    format!("class {DRIVER}_entry {{ {main} {{ {DRIVER}.Driver.run({arguments}); }} }}\n")
}

fn function(signature: &Signature, _: Option<usize>) -> String {
    format!("class Solution {{\n{}}}\n", method(signature))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let (name, parameters) = (&constructor.name, parameters(constructor));
    let methods = String::from_iter(methods.iter().map(|own| format!("\n{}", method(own))));
    format!("class {name} {{\n    public {name}({parameters}) {{\n\n    }}\n{methods}}}\n")
}

fn method(signature: &Signature) -> String {
    let (result, body) = match &signature.result {
        Some(kind) => (spell(kind), format!("        return {};", placeholder(kind))),
        None => ("void".into(), String::new()),
    };
    format!(
        "    public {result} {}({}) {{\n{body}\n    }}\n",
        signature.name,
        parameters(signature)
    )
}

fn parameters(signature: &Signature) -> String {
    let parameters = signature.parameters.iter();
    Vec::from_iter(parameters.map(|own| format!("{} {}", spell(&own.kind), own.name))).join(", ")
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Float => "double".into(),
        Type::Bool => "boolean".into(),
        Type::String => "String".into(),
        Type::Int | Type::Long | Type::Char | Type::ListNode | Type::TreeNode => kind.to_string(),
        Type::List(item) => format!("{}[]", spell(item)),
    }
}

/// What starter code returns, so that it builds.
fn placeholder(kind: &Type) -> &'static str {
    match kind {
        Type::Int | Type::Long | Type::Float => "0",
        Type::Bool => "false",
        Type::Char => "' '",
        Type::String | Type::ListNode | Type::TreeNode | Type::List(_) => "null",
    }
}
