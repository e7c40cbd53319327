//! Functions in C++.
//!
//! A generated file becomes the main one. It includes the standard headers first, so that they can
//! be precompiled; then the driver, and the author's file as it is.

use super::binding::Binding;
use super::driver::{DRIVER, Driver, Start};
use super::routine::{Routine, unreserved};
use crate::language::Language;
use crate::model::{Class, Parameter, Signature, Type};
use crate::source::{Source, Sources};
use crate::text::{file_name, is_header, lossy};

pub const CPP: Driver = Driver { extension: "cpp", attach, function, class };

/// Those that are likely as a parameter's name.
const KEYWORDS: &str = "auto bool case char class const default delete double float friend int long \
    new operator private public register short signed switch template this union";

fn attach(sources: &mut Sources, binding: &Binding, language: &Language) -> Start {
    // An `#include` has no way to spell these.
    let name = file_name(&sources.main).replace(['"', '\n'], "_");
    sources.rename_main(sources.main.with_file_name(&name));
    let code = sources.files.iter().filter(|(file, _)| **file == sources.main || is_header(file));
    let text: String = code.map(|(_, content)| lossy(content) + "\n").collect();
    let source = Source::scan(&text, language);

    let calls = match (&binding.class, &binding.routines[..]) {
        (Some(class), [constructor, methods @ ..]) => {
            class_calls(class, constructor, methods, binding)
        }
        (_, routines) => routines.iter().map(|own| function_calls(own, binding, &source)).collect(),
    };
    let glue = format!(
        "#include <bits/stdc++.h>\n#include \"{DRIVER}.hpp\"\nusing namespace std;\n{}\
         #include \"{name}\"\nvoid judge_driver::serve() {{\n{calls}}}\n",
        given_nodes(&source, binding),
    );
    sources.main.set_file_name(format!("{DRIVER}.cpp"));
    sources.files.insert(sources.main.with_extension("hpp"), include_bytes!("driver.hpp").into());
    sources.files.insert(sources.main.clone(), glue.into());
    Start::AsBuilt
}

/// Defines the sites' nodes that the source uses and lacks.
fn given_nodes(source: &Source, binding: &Binding) -> String {
    let (has_list, has_tree) = (binding.has(&Type::ListNode), binding.has(&Type::TreeNode));
    let nodes = [
        ("ListNode", "LINKED", true),
        ("TreeNode", "TREE", true),
        ("LinkedListNode", "LINKED", has_list),
        ("BinaryTreeNode", "TREE", has_tree),
        ("Node", if has_tree { "TREE" } else { "LINKED" }, has_list || has_tree),
    ];
    let uses_data = source.has(&["->", "data"]) && !source.has(&["->", "val"]);
    let field = if uses_data { "data" } else { "val" };
    let mut text = String::new();
    for (name, kind, may_be_given) in nodes {
        if may_be_given && source.has(&[name]) && !defines_type(source, name) {
            let is_template = source.has(&[name, "<"]);
            let (head, item) = if is_template { ("template <class T> ", "T") } else { ("", "int") };
            text += &format!("{head}JUDGE_DRIVER_{kind}({name}, {item}, {field});\n");
        }
    }
    text
}

/// A `struct ListNode *head` defines nothing.
fn defines_type(source: &Source, name: &str) -> bool {
    let has_body =
        |keyword| ["{", ":", "final"].iter().any(|next| source.has(&[keyword, name, next]));
    let is_alias = source.has(&["using", name, "="]) || source.has(&["}", name, ";"]);
    has_body("struct") || has_body("class") || is_alias
}

fn function_calls(routine: &Routine, binding: &Binding, source: &Source) -> String {
    let name = binding.spelled(&routine.name);
    let is_method = binding.is_method(routine) || source.has(&["Solution", "::", name]);
    let body = if is_method && defines_type(source, "Solution") {
        // On the heap, as its arrays may be large.
        let call = call(&format!("judge_object->{name}"), routine);
        format!("auto judge_object = new ::Solution();\n{call}delete judge_object;\n")
    } else {
        // Without the `::`, a template of the standard library's could be a better match.
        call(&format!("::{name}"), routine)
    };
    format!("while (next_call()) {{\n{body}}}\n")
}

fn class_calls(
    class: &str,
    constructor: &Routine,
    methods: &[Routine],
    binding: &Binding,
) -> String {
    let (reads, arguments) = arguments(constructor);
    let mut text = format!(
        "if (!next_call()) return;\n{reads}auto judge_object = new ::{class}({arguments});\n\
         write_no_result();\nwhile (next_call()) {{\n"
    );
    for method in methods {
        let name = binding.spelled(&method.name);
        let call = call(&format!("judge_object->{name}"), method);
        text += &format!("if (call_is(\"{name}\")) {{\n{call}}}\n");
    }
    text + "}\n"
}

fn call(callee: &str, routine: &Routine) -> String {
    let (mut text, arguments) = arguments(routine);
    text += &match &routine.result {
        Some(kind) => format!("write_result<{}>({callee}({arguments}));\n", shape(kind)),
        None => format!("{callee}({arguments});\nwrite_no_result();\n"),
    };
    text.extend(routine.changes.map(|place| format!("judge_argument_{place}.write_back();\n")));
    text
}

/// The lines that declare them, and their names with commas between.
fn arguments(routine: &Routine) -> (String, String) {
    let (mut lines, mut names) = (String::new(), Vec::new());
    for (place, kind) in routine.arguments.iter().enumerate() {
        let shape = kind.as_ref().map_or("any_shape".into(), shape);
        let is_changed = routine.changes == Some(place);
        lines += &format!("Argument<{shape}, {is_changed}> judge_argument_{place};\n");
        names.push(format!("judge_argument_{place}"));
    }
    (lines, names.join(", "))
}

fn shape(kind: &Type) -> String {
    match kind {
        Type::Long => "int_shape".into(),
        Type::ListNode => "linked_shape".into(),
        Type::TreeNode => "tree_shape".into(),
        Type::List(item) => format!("list_shape<{}>", shape(item)),
        plain => format!("{plain}_shape"),
    }
}

fn function(signature: &Signature, _: Option<usize>) -> String {
    format!("class Solution {{\npublic:\n{}}};\n", method(signature))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let methods = methods.iter().map(method);
    let parts: Vec<_> = [member("", constructor)].into_iter().chain(methods).collect();
    format!("class {} {{\npublic:\n{}}};\n", constructor.name, parts.join("\n"))
}

fn method(signature: &Signature) -> String {
    member(&(signature.result.as_ref().map_or("void".into(), spell) + " "), signature)
}

fn member(result: &str, Signature { name, parameters, .. }: &Signature) -> String {
    let parameters: Vec<_> = parameters.iter().map(parameter).collect();
    format!("    {result}{name}({}) {{\n\n    }}\n", parameters.join(", "))
}

fn parameter(Parameter { name, kind }: &Parameter) -> String {
    let reference = if matches!(kind, Type::List(_)) { "&" } else { "" };
    format!("{}{reference} {}", spell(kind), unreserved(name, KEYWORDS))
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Long => "long long".into(),
        Type::Float => "double".into(),
        Type::Int | Type::Bool | Type::Char | Type::String => kind.to_string(),
        Type::ListNode | Type::TreeNode => format!("{kind}*"),
        Type::List(item) => format!("vector<{}>", spell(item)),
    }
}
