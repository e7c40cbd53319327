//! Functions in Python.

use super::binding::Binding;
use super::driver::{DRIVER, Driver, Start};
use crate::language::Language;
use crate::model::{Class, Signature, Type};
use crate::source::Sources;

pub const PYTHON: Driver = Driver { extension: "py", attach, function, class };

/// The slower ones of the modules that `driver.py` imports for every function.
pub const PYTHON_IMPORTS: [&str; 7] =
    ["array", "bisect", "heapq", "re", "string", "struct", "typing"];

fn attach(sources: &mut Sources, _: &Binding, _: &Language) -> Start {
    let main = sources.main.as_os_str().as_encoded_bytes().to_vec();
    let script = format!("{DRIVER}.py");
    sources.files.insert(format!("{DRIVER}.txt").into(), main);
    sources.files.insert(script.clone().into(), include_bytes!("driver.py").into());
    Start::Script(script.into())
}

fn function(signature: &Signature, _: Option<usize>) -> String {
    format!("class Solution:\n{}", method(&signature.name, signature))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let methods = methods.iter().map(|signature| method(&signature.name, signature));
    let parts: Vec<_> = [method("__init__", constructor)].into_iter().chain(methods).collect();
    format!("class {}:\n{}", constructor.name, parts.join("\n"))
}

fn method(name: &str, Signature { parameters, result, .. }: &Signature) -> String {
    let parameters = parameters.iter().map(|own| format!(", {}: {}", own.name, spell(&own.kind)));
    let (parameters, result) =
        (String::from_iter(parameters), result.as_ref().map_or("None".into(), spell));
    format!("    def {name}(self{parameters}) -> {result}:\n        pass\n")
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long => "int".into(),
        Type::Float => "float".into(),
        Type::Bool => "bool".into(),
        Type::Char | Type::String => "str".into(),
        Type::ListNode | Type::TreeNode => format!("Optional[{kind}]"),
        Type::List(item) => format!("List[{}]", spell(item)),
    }
}
