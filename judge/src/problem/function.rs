//! The `[function]` table of `problem.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::fields::{Field, Table};
use crate::function::{check_output, invocations, parse_call, parse_signature};
use crate::language::Languages;
use crate::model::{
    Case, Class, Comparison, Function, Interface, Problem, Result, Signature, Type,
};
use crate::text::suggest;

pub const FUNCTION_KEYS: &[&str] = &["signature", "changes", "class", "methods", "call", "drivers"];
const FORMS: [&str; 3] = ["signature", "class", "call"];

pub fn function(field: Field) -> Result<Function> {
    let table = field.table(FUNCTION_KEYS)?;
    if let Some(second) = FORMS.iter().filter_map(|key| table.get(key)).nth(1) {
        return Err(
            second.error("a problem has only one of `signature`, `class` and `call`", "keep one")
        );
    }
    for (key, owner) in [("changes", "signature"), ("methods", "class")] {
        if let Some(stray) = table.get(key).filter(|_| table.get(owner).is_none()) {
            return Err(
                stray.error(format!("`{key}` has no effect without `{owner}`"), "remove it")
            );
        }
    }
    let interface = (table.read("signature", |field| single(field, &table))?)
        .or(table.read("class", |field| class(field, &table))?)
        .or(table.read("call", calls)?);
    let drivers = table.read("drivers", drivers)?.unwrap_or_default();
    if interface.is_none() && drivers.is_empty() {
        return Err(
            field.error("no function is named", "add `signature = \"add(a: int, b: int) -> int\"`")
        );
    }
    Ok(Function { interface, drivers })
}

fn signature(field: Field) -> Result<Signature> {
    let help = "write it as in `nearest(points: int[][], k: int) -> int[]`";
    parse_signature(field.text()?).map_err(|why| field.error(why, help))
}

fn single(field: Field, table: &Table) -> Result<Interface> {
    let signature = signature(field)?;
    let changes = table.read("changes", |changes| changed_argument(changes, &signature))?;
    if changes.is_none() && signature.result.is_none() {
        let help = "add its type after `->`, or name the argument that it changes with `changes`";
        return Err(field.error("this function has no result", help));
    }
    Ok(Interface::Single { signature, changes })
}

fn changed_argument(field: Field, signature: &Signature) -> Result<usize> {
    let (name, parameters) = (field.text()?, &signature.parameters);
    let place =
        parameters.iter().position(|parameter| parameter.name == name).ok_or_else(|| {
            let names = parameters.iter().map(|parameter| parameter.name.as_str());
            field.error(format!("there is no argument `{name}`"), suggest(name, names, "it has"))
        })?;
    match (&parameters[place].kind, &signature.result) {
        (Type::List(_), Some(Type::Int)) | (Type::List(_) | Type::ListNode | Type::TreeNode, None) => Ok(place),
        _ => Err(field.error(
            format!("`{name}` cannot be the answer"),
            "it must be a list or a tree; a function that has a result too gives the list's length, an `int`",
        )),
    }
}

fn class(field: Field, table: &Table) -> Result<Interface> {
    let (constructor, mut methods) = (signature(field)?, Vec::<Signature>::new());
    if constructor.result.is_some() {
        return Err(field.error("a constructor has no result", "remove `->` and the type"));
    }
    for item in table.items("methods") {
        let method = signature(item)?;
        if methods.iter().any(|earlier| earlier.name == method.name) {
            return Err(
                item.error(format!("two methods are called `{}`", method.name), "rename one")
            );
        }
        methods.push(method);
    }
    if methods.is_empty() {
        return Err(
            field.error("this class has no methods", "add `methods = [\"total() -> int\"]`")
        );
    }
    Ok(Interface::Class(Class { constructor, methods }))
}

fn calls(field: Field) -> Result<Interface> {
    let help = "write it with the description's names, as in `distance([x, y], n) -> int`";
    let call = |item: Field| parse_call(item.text()?).map_err(|why| item.error(why, help));
    match field.items().into_iter().map(call).collect::<Result<Vec<_>>>()? {
        none if none.is_empty() => Err(field.error("`call` is empty", help)),
        calls => Ok(Interface::Calls(calls)),
    }
}

fn drivers(field: Field) -> Result<BTreeMap<String, PathBuf>> {
    let languages = Languages::load()?;
    let ids: Vec<_> = languages.all().iter().map(|language| language.id.as_str()).collect();
    let (table, mut drivers) = (field.table(&ids)?, BTreeMap::new());
    for (id, driver) in table.entries() {
        drivers.insert(id.to_owned(), driver.path()?);
    }
    Ok(drivers)
}

/// Refuses what cannot go with a function.
pub fn check_settings(table: &Table, problem: &Problem) -> Result<()> {
    let (Some(field), Some(interface)) = (table.get("function"), &problem.function.interface)
    else {
        return Ok(());
    };
    if let Some(other) = ["interactive", "files"].into_iter().find(|key| table.get(key).is_some()) {
        return Err(field.error(format!("[function] cannot go with [{other}]"), "keep one of them"));
    }
    if matches!(interface, Interface::Calls(_)) && problem.input.description.is_none() {
        let help = "add a `description` under [input]";
        return Err(field.error("a `call` takes its names from the input description", help));
    }
    Ok(())
}

/// Checks the sides of a case that stand in the file. A data file is checked when it is read.
pub fn check_case(table: &Table, case: &Case, problem: &Problem) -> Result<()> {
    let Some(interface) =
        problem.function.interface.as_ref().filter(|_| problem.function.has_values())
    else {
        return Ok(());
    };
    let refuse = |field: Field, misfit| {
        let message = format!("this {} does not fit the signature: {misfit}", field.key);
        field.error(message, "write one JSON value a line")
    };
    if let Some(input) = table.get("input") {
        invocations(input.text()?, interface).map_err(|misfit| refuse(input, misfit))?;
    }
    let is_value = matches!(problem.comparison_for(case), Comparison::Values(_));
    if let Some(output) = table.get("output").filter(|_| is_value) {
        check_output(output.text()?, interface).map_err(|misfit| refuse(output, misfit))?;
    }
    Ok(())
}
