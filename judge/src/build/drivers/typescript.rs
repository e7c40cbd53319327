//! Functions in TypeScript, which has JavaScript's driver.

use super::binding::Binding;
use super::driver::{Driver, Start};
use super::javascript::add_driver;
use crate::language::Language;
use crate::model::{Class, Signature, Type};
use crate::source::Sources;

pub const TYPESCRIPT: Driver = Driver { extension: "ts", attach, function, class };

/// The build bundles the driver with the author's files.
fn attach(sources: &mut Sources, binding: &Binding, language: &Language) -> Start {
    sources.main = add_driver(sources, binding, language);
    Start::AsBuilt
}

fn function(signature: &Signature, _: Option<usize>) -> String {
    format!("function {} {{\n\n}};\n", head(signature))
}

fn class(Class { constructor, methods }: &Class) -> String {
    let mut heads = vec![format!("constructor({})", parameters(constructor))];
    heads.extend(methods.iter().map(head));
    let members = Vec::from_iter(heads.iter().map(|head| format!("    {head} {{\n\n    }}\n")));
    format!("class {} {{\n{}}}\n", constructor.name, members.join("\n"))
}

fn head(signature: &Signature) -> String {
    let result = signature.result.as_ref().map_or("void".into(), spell);
    format!("{}({}): {result}", signature.name, parameters(signature))
}

fn parameters(signature: &Signature) -> String {
    let parameters = signature.parameters.iter();
    Vec::from_iter(parameters.map(|own| format!("{}: {}", own.name, spell(&own.kind)))).join(", ")
}

fn spell(kind: &Type) -> String {
    match kind {
        Type::Int | Type::Long | Type::Float => "number".into(),
        Type::Bool => "boolean".into(),
        Type::Char | Type::String => "string".into(),
        Type::ListNode | Type::TreeNode => format!("{kind} | null"),
        Type::List(item) if matches!(**item, Type::ListNode | Type::TreeNode) => {
            format!("Array<{}>", spell(item))
        }
        Type::List(item) => format!("{}[]", spell(item)),
    }
}
