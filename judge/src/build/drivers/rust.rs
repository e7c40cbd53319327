//! Functions in Rust.
//!
//! The author's file stays the crate's root. A last line includes the generated code, which has the
//! driver as a module.

use heck::ToSnakeCase;

use super::binding::Binding;
use super::driver::{DRIVER, Driver, Start};
use super::routine::{Routine, unreserved};
use crate::language::Language;
use crate::model::{Class, Signature, Type};
use crate::source::{Source, Sources};
use crate::text::lossy;

pub const RUST: Driver = Driver { extension: "rs", attach, function, class };

/// Those that are likely as a name.
const KEYWORDS: &str =
    "as box final fn gen impl in let loop match mod move ref struct type use where";
/// In two pieces, as the judge's own code is searched for this macro.
const UNSOLVED: &str = concat!("todo!", "()");

fn attach(sources: &mut Sources, binding: &Binding, language: &Language) -> Start {
    let mut text = lossy(sources.main_content());
    let source = Source::scan(&text, language);
    let calls = match (&binding.class, &binding.routines[..]) {
        (Some(class), [constructor, methods @ ..]) => {
            class_calls(class, constructor, methods, binding)
        }
        (_, routines) => routines.iter().map(|own| function_calls(own, binding, &source)).collect(),
    };
    let glue = format!(
        "#[allow(unused_imports)]\nuse {DRIVER}::given::*;\n\
         fn main() {{ {DRIVER}::serve(&mut {DRIVER}::Session::start()) }}\n\
         mod {DRIVER} {{\n{}{}pub fn serve(session: &mut Session) {{\n{calls}}}\n}}\n",
        include_str!("driver.rs.in"),
        nodes(&source, binding),
    );
    // The new name is as long, so columns stay; and with its `_`, it need not be used.
    if let Some(own_main) = source.name_at_top("fn", "main") {
        text.replace_range(own_main, "_own");
    }
    text += &format!("\ninclude!(\"{DRIVER}.rs\");\n");
    sources.files.insert(sources.main.clone(), text.into());
    sources.files.insert(sources.main.with_file_name(format!("{DRIVER}.rs")), glue.into());
    Start::AsBuilt
}

/// The path of one of the author's items, from the driver's module.
fn authors(name: &str) -> String {
    ["super", name].join("::")
}

/// Tells the driver how to take apart the nodes that the problem has.
fn nodes(source: &Source, binding: &Binding) -> String {
    let mut text = String::new();
    for (kind, implement) in [(Type::ListNode, "linked"), (Type::TreeNode, "tree")] {
        if binding.has(&kind) {
            let name = kind.to_string();
            let field = own_value_field(source, &name).unwrap_or("val");
            text += &format!("{DRIVER}_{implement}!({}, {field});\n", authors(&name));
        }
    }
    text
}

fn own_value_field<'a>(source: &Source<'a>, node: &str) -> Option<&'a str> {
    let body = source.tokens[source.find(&["struct", node, "{"])?..].iter().map(|token| token.text);
    body.take_while(|word| *word != "}").find(|word| ["val", "data", "value"].contains(word))
}

fn function_calls(routine: &Routine, binding: &Binding, source: &Source) -> String {
    let name = binding.spelled(&routine.name);
    let has_receiver = |rest: &[&str]| source.has(&[&["fn", name, "(", "&"], rest].concat());
    let callee = if !binding.is_method(routine) || !source.has(&["Solution", "{"]) {
        authors(&format!("r#{name}"))
    } else if has_receiver(&["self"]) || has_receiver(&["mut", "self"]) {
        format!("({} {{}}).r#{name}", authors("Solution"))
    } else {
        authors(&format!("Solution::r#{name}"))
    };
    format!("while session.next_call() {{\n{}}}\n", call(&callee, routine))
}

fn class_calls(
    class: &str,
    constructor: &Routine,
    methods: &[Routine],
    binding: &Binding,
) -> String {
    let (reads, arguments) = arguments(constructor);
    let mut text = format!(
        "if !session.next_call() {{ return; }}\n{reads}let mut object = {}::new({arguments});\n\
         session.write_no_result();\nwhile session.next_call() {{\n",
        authors(class)
    );
    for method in methods {
        let name = binding.spelled(&method.name);
        let call = call(&format!("(&mut object).r#{name}"), method);
        text += &format!("if session.name == \"{name}\" {{\n{call}}}\n");
    }
    text + "}\nstd::mem::forget(object);\n"
}

/// The result is not dropped, which for a long list would take a deep recursion.
fn call(callee: &str, routine: &Routine) -> String {
    let (mut text, arguments) = arguments(routine);
    text += &format!("let result = {callee}({arguments});\n");
    text += &match &routine.result {
        Some(kind) => format!("session.write::<{}, _>(&result);\n", shape(kind)),
        None => "session.write_no_result();\n".into(),
    };
    text += "std::mem::forget(result);\n";
    let write_back = |place| format!("session.write::<AnyShape, _>(&argument_{place});\n");
    text.extend(routine.changes.map(write_back));
    text
}

/// The lines that read them, and what is passed. Their types are inferred from the parameters.
fn arguments(routine: &Routine) -> (String, String) {
    let (mut lines, mut passed) = (String::new(), Vec::new());
    for (place, kind) in routine.arguments.iter().enumerate() {
        let shape = kind.as_ref().map_or("AnyShape".into(), shape);
        let pass = if routine.changes == Some(place) { "share" } else { "Parameter::pass" };
        lines += &format!("let mut argument_{place} = session.read::<{shape}, _>();\n");
        passed.push(format!("{pass}(&mut argument_{place})"));
    }
    (lines, passed.join(", "))
}

fn shape(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "IntShape".into(),
        Type::Float => "FloatShape".into(),
        Type::Bool => "BoolShape".into(),
        Type::Char => "CharShape".into(),
        Type::String => "StringShape".into(),
        Type::ListNode => "LinkedShape".into(),
        Type::TreeNode => "TreeShape".into(),
        Type::List(item) => format!("ListShape<{}>", shape(item)),
    }
}

fn function(signature: &Signature, changes: Option<usize>) -> String {
    let head = head(signature, None, changes);
    format!("impl Solution {{\n{}}}\n", unsolved(&format!("pub fn {head}")))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let new = Signature { name: "new".into(), ..constructor.clone() };
    let mut parts = vec![unsolved(&format!("fn {} -> Self", head(&new, None, None)))];
    for method in methods {
        parts.push(unsolved(&format!("fn {}", head(method, Some("&mut self"), None))));
    }
    format!("struct {0} {{}}\n\nimpl {0} {{\n{1}}}\n", constructor.name, parts.join("\n"))
}

fn unsolved(head: &str) -> String {
    format!("    {head} {{\n        {UNSOLVED}\n    }}\n")
}

fn head(signature: &Signature, receiver: Option<&str>, changes: Option<usize>) -> String {
    let mut parameters = Vec::from_iter(receiver.map(String::from));
    for (place, parameter) in signature.parameters.iter().enumerate() {
        let reference = if changes == Some(place) { "&mut " } else { "" };
        let (name, kind) = (identifier(&parameter.name), spell(&parameter.kind));
        parameters.push(format!("{name}: {reference}{kind}"));
    }
    let result = signature.result.as_ref().map(|kind| format!(" -> {}", spell(kind)));
    let name = identifier(&signature.name);
    format!("{name}({}){}", parameters.join(", "), result.unwrap_or_default())
}

fn identifier(name: &str) -> String {
    unreserved(&name.to_snake_case(), KEYWORDS)
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Int => "i32".into(),
        Type::Long => "i64".into(),
        Type::Float => "f64".into(),
        Type::Bool | Type::Char => kind.to_string(),
        Type::String => "String".into(),
        Type::ListNode => "Option<Box<ListNode>>".into(),
        Type::TreeNode => "Option<Rc<RefCell<TreeNode>>>".into(),
        Type::List(item) => format!("Vec<{}>", spell(item)),
    }
}
