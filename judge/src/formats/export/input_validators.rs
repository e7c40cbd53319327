//! The package's `input_validators/`. Kattis runs each of them on every case, and only 42 accepts.

use super::data::{InputArguments, ascii_slug};
use super::draft::Draft;
use super::programs::{read, write_files};
use super::wrapper::{WRAPPABLE, wrap};
use crate::disk::write_new;
use crate::input_spec::Description;
use crate::model::{AtPath, Case, InputValidator, Problem, Result};
use crate::text::{file_name, file_stem};

/// The name of the one that is made from the description.
const DESCRIBED: &str = "description";

/// Gives the arguments for each case.
pub fn write(draft: &mut Draft, description: Option<&Description>) -> Result<Vec<InputArguments>> {
    let Draft { problem, folder, ref mut notes, .. } = *draft;
    let mut arguments = vec![InputArguments::new(); problem.cases.len()];
    let (into, mut names) = (folder.join("input_validators"), Vec::new());
    if let Some(description) = description {
        let script = description.validator_script(problem.raw).at_path("write", &into)?;
        write_new(&into.join(DESCRIBED).join("validate.py"), script.as_bytes())?;
        names.push(DESCRIBED.to_owned());
    }
    for (validator, turn) in uses(problem) {
        let left_out = format!("the input validator {} is left out", file_name(&validator.program));
        let args = |case: &Case| {
            let own = problem.input_validators_for(case).iter();
            Some(own.filter(|own| is_same(own, validator)).nth(turn)?.args.clone())
        };
        let Some(args) = problem.cases.iter().map(args).collect::<Option<Vec<_>>>() else {
            notes.push(left_out + ", as only some cases have it, and Kattis would run it on all");
            continue;
        };
        let files = read(&validator.program)?;
        let files = if validator.follows_kattis { Some(files) } else { wrap(files, accept_zero) };
        let Some(files) = files else {
            let why = "a script that turns its exit code 0 into 42";
            notes.push(format!("{left_out}, as {why} needs {WRAPPABLE}"));
            continue;
        };
        // Each gets a folder, as the tools differ on whether a file's name has its extension.
        let mut name = ascii_slug(&file_stem(&validator.program));
        while names.contains(&name) {
            name += "-2";
        }
        write_files(&files, &into.join(&name))?;
        arguments.iter_mut().zip(args).for_each(|(all, own)| _ = all.insert(name.clone(), own));
        names.push(name);
    }
    if names.is_empty() {
        notes.push("Kattis wants an input validator; add a `description` under [input]".into());
    }
    Ok(arguments)
}

/// Each program once, and again for each further time that one case runs it; with the count of those before.
fn uses(problem: &Problem) -> Vec<(&InputValidator, usize)> {
    let mut uses: Vec<(&InputValidator, usize)> = Vec::new();
    for own in problem.cases.iter().map(|case| problem.input_validators_for(case)) {
        for (place, validator) in own.iter().enumerate() {
            let turn = own[..place].iter().filter(|it| is_same(it, validator)).count();
            if !uses.iter().any(|it| is_same(it.0, validator) && it.1 == turn) {
                uses.push((validator, turn));
            }
        }
    }
    uses
}

fn is_same(one: &InputValidator, other: &InputValidator) -> bool {
    (&one.program, one.follows_kattis) == (&other.program, other.follows_kattis)
}

fn accept_zero(start: &str) -> String {
    format!(
        r#"# Kattis takes only 42 for a valid input.
{start} "$@"
case $? in
  0 | 42) exit 42 ;;
esac
exit 43
"#
    )
}
