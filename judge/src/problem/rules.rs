//! The tables of `problem.toml` that say how to judge: limits, comparison, interaction, files, input.

use std::collections::BTreeMap;

use strum::VariantArray;

use super::fields::{Field, Table};
use super::units;
use crate::language::Languages;
use crate::model::{
    Comparison, Helper, InputRules, InputValidator, Limits, NamedFiles, Protocol, Result,
    TokenRules, Tolerance, Unordered, ValidationLimits, ValueRules,
};
use crate::text::list_names;

pub const LIMIT_KEYS: &[&str] =
    &["time", "time_factor", "memory", "output", "validation_time", "validation_memory"];
pub const INPUT_KEYS: &[&str] = &["description", "validator", "generator"];
pub const INPUT_VALIDATOR_KEYS: &[&str] = &["program", "args", "protocol"];
pub const FILES_KEYS: &[&str] = &["input", "output"];
pub const INTERACTOR_KEYS: &[&str] = &["interactor", "args", "protocol"];
pub const COMPARE_KEYS: &[&str] = &[
    "mode",
    "ignore_case",
    "exact_spacing",
    "absolute_tolerance",
    "relative_tolerance",
    "unordered",
    "several_answers",
    "checker",
    "args",
    "protocol",
];

/// Each mode, with the keys that it takes.
const MODES: [(&str, &[&str]); 6] = [
    ("lines", &[]),
    ("tokens", &["ignore_case", "exact_spacing"]),
    ("float", &["ignore_case", "exact_spacing", "absolute_tolerance", "relative_tolerance"]),
    ("exact", &[]),
    ("checker", &["checker", "args", "protocol"]),
    ("values", &["unordered", "several_answers", "absolute_tolerance", "relative_tolerance"]),
];

pub fn limits(field: Field) -> Result<(Limits, ValidationLimits)> {
    let (table, default) = (field.table(LIMIT_KEYS)?, Limits::default());
    let limits = Limits {
        time: table.read("time", units::time)?.unwrap_or(default.time),
        memory: table.read("memory", units::memory)?.unwrap_or(default.memory),
        output: table.read("output", units::size)?.unwrap_or(default.output),
    };
    let time = table.read("validation_time", units::time)?.unwrap_or_default();
    let memory = table.read("validation_memory", units::size)?.unwrap_or_default();
    Ok((limits, ValidationLimits { time, memory }))
}

/// Those in `[limits]`, by language id. A language that is unknown here may be a row of the
/// setter's own, so its name is kept, and judging warns of it.
pub fn time_factors(limits: Field) -> Result<BTreeMap<String, f64>> {
    let mut factors = BTreeMap::new();
    let Some(field) = limits.table(LIMIT_KEYS)?.get("time_factor") else { return Ok(factors) };
    let languages = Languages::load()?;
    for (name, factor) in field.open_table(|| "`time_factor = { python = 3 }`".into())?.entries() {
        let id = languages.named(name).map_or_else(|_| name.to_lowercase(), |row| row.id.clone());
        if factors.insert(id.clone(), units::time_factor(factor)?).is_some() {
            return Err(factor.error(format!("`{id}` has two time factors"), "keep one of them"));
        }
    }
    Ok(factors)
}

/// `usual` is the problem's comparison if it names none. Its mode holds if `field` names none.
pub fn comparison(field: Field, usual: &Comparison) -> Result<Comparison> {
    let table = field.table(COMPARE_KEYS)?;
    let place = table.read("mode", |mode| mode.place_among(&MODES.map(|(name, _)| name)))?;
    let (mode, keys) =
        MODES[place.or(MODES.iter().position(|(mode, _)| *mode == usual.mode())).unwrap_or(0)];

    // A key that would be ignored is a setter's wish that would not come true.
    let stray =
        COMPARE_KEYS[1..].iter().filter(|key| !keys.contains(key)).find_map(|key| table.get(key));
    if let Some(stray) = stray {
        let fitting = MODES.iter().filter(|(_, keys)| keys.contains(&stray.key));
        let fitting =
            list_names(fitting.map(|(mode, _)| format!("mode = \"{mode}\""))).replace(", ", " or ");
        let message = format!("`{}` has no effect in mode `{mode}`", stray.key);
        return Err(stray.error(message, format!("remove it, or set {fitting}")));
    }

    let rules = TokenRules {
        ignore_case: table.read("ignore_case", Field::flag)?.unwrap_or(false),
        exact_spacing: table.read("exact_spacing", Field::flag)?.unwrap_or(false),
        tolerance: None,
    };
    Ok(match mode {
        "lines" => Comparison::Lines,
        "exact" => Comparison::Exact,
        "tokens" => Comparison::Tokens(rules),
        "float" => Comparison::Tokens(TokenRules { tolerance: Some(tolerance(&table)?), ..rules }),
        "values" => Comparison::Values(ValueRules {
            tolerance: tolerance(&table)?,
            unordered: table.read("unordered", |field| field.choice(Unordered::VARIANTS))?,
            several_answers: table.read("several_answers", Field::flag)?.unwrap_or(false),
        }),
        _ => Comparison::Checker(helper(&table, "checker")?),
    })
}

fn tolerance(table: &Table) -> Result<Tolerance> {
    let absolute = table.read("absolute_tolerance", units::tolerance)?;
    let relative = table.read("relative_tolerance", units::tolerance)?;
    Ok(if absolute.or(relative).is_none() {
        Tolerance::USUAL
    } else {
        Tolerance { absolute, relative }
    })
}

/// None if the table is empty, as that of a problem whose interactor is still to be written.
pub fn interactor(field: Field) -> Result<Option<Helper>> {
    let table = field.table(INTERACTOR_KEYS)?;
    let is_filled = INTERACTOR_KEYS.iter().any(|key| table.get(key).is_some());
    is_filled.then(|| helper(&table, "interactor")).transpose()
}

pub fn files(field: Field) -> Result<NamedFiles> {
    let table = field.table(FILES_KEYS)?;
    let help = "give a name without a folder, such as \"paint.in\"";
    let name = |field: Field| match field.text()?.trim() {
        name if NamedFiles::allows(name) => Ok(name.to_owned()),
        _ => Err(field.error("this is not a file's name", help)),
    };
    let (input, output) = (table.read("input", name)?, table.read("output", name)?);
    let Some(repeated) = table.get("output").filter(|_| input == output) else {
        return Ok(NamedFiles { input, output });
    };
    Err(repeated.error("the input and the output are one file", "give each a name of its own"))
}

fn helper<'a>(table: &Table<'a>, key: &'a str) -> Result<Helper> {
    let missing =
        || table.error(format!("no {key} is named"), format!("add `{key} = \"{key}.py\"`"));
    Ok(Helper {
        program: table.read(key, Field::path)?.ok_or_else(missing)?,
        args: table.read("args", Field::strings)?.unwrap_or_default(),
        protocol: table
            .read("protocol", |field| field.choice(Protocol::VARIANTS))?
            .unwrap_or_default(),
    })
}

pub fn input(field: Field) -> Result<InputRules> {
    let table = field.table(INPUT_KEYS)?;
    Ok(InputRules {
        description: table.read("description", Field::description)?,
        validators: table.read("validator", input_validators)?.unwrap_or_default(),
        generator: table.read("generator", Field::path)?,
    })
}

/// One or a list; each a path, or a table.
pub fn input_validators(field: Field) -> Result<Vec<InputValidator>> {
    let one = |field: Field| {
        if !field.is_table() {
            let program = field.path()?;
            return Ok(InputValidator { program, args: Vec::new(), follows_kattis: false });
        }
        let table = field.table(INPUT_VALIDATOR_KEYS)?;
        let missing = || table.error("no program is named", "add `program = \"validate.py\"`");
        Ok(InputValidator {
            program: table.read("program", Field::path)?.ok_or_else(missing)?,
            args: table.read("args", Field::strings)?.unwrap_or_default(),
            follows_kattis: table.read("protocol", |field| field.choice(&["kattis"]))?.is_some(),
        })
    };
    field.items().into_iter().map(one).collect()
}
