//! A problem's input description and its groups' rules, parsed.

use crate::input_spec::{Description, Mistake};
use crate::model::{Error, Group, Interface, Members, Problem, Result};

const IMPORT_FIRST: &str =
    "convert it with `judge import`, then describe its input in problem.toml";

/// The description of the inputs that a group's rule allows.
pub struct GroupRule {
    /// Its place among the problem's groups.
    pub group: usize,
    pub name: String,
    pub description: Description,
}

/// The problem's description, if it has one.
pub fn description(problem: &Problem) -> Result<Option<Description>> {
    let parse = |written: &crate::model::Description| {
        let bound = Description::parse(&written.text).and_then(|parsed| {
            match &problem.function.interface {
                Some(Interface::Single { signature, .. }) => {
                    parsed.of_arguments(&signature.parameters)
                }
                Some(Interface::Class(class)) => parsed.of_calls(class),
                Some(Interface::Calls(_)) | None => parsed.of_text(),
            }
        });
        bound.map_err(|mistake| located(problem, mistake))
    };
    problem.input.description.as_ref().map(parse).transpose()
}

/// One for each group that has a rule. `whole` is the problem's description.
pub fn group_rules(problem: &Problem, whole: Option<&Description>) -> Result<Vec<GroupRule>> {
    let Some(whole) = whole else { return Ok(Vec::new()) };
    let rule = |(group, Group { name, members, .. }): (usize, &Group)| {
        let Members::Meeting(rule) = members else { return None };
        Some(match whole.narrowed(&rule.text) {
            Ok(description) => Ok(GroupRule { group, name: name.clone(), description }),
            Err(Mistake { message, help, span }) => {
                Err(rule.locate(Error::new(message).help(help), span))
            }
        })
    };
    problem.groups.iter().enumerate().filter_map(rule).collect()
}

/// The error of a command that cannot do without a description. `so` says what follows from that.
pub fn undescribed(problem: &Problem, so: &str) -> Error {
    let describe = "add a `description` under [input] in problem.toml";
    let help = if problem.origin.is_some() { IMPORT_FIRST } else { describe };
    Error::new(format!("{} does not describe its input, so {so}", problem.slug)).help(help)
}

/// Shows a mistake at its place in the problem's file.
pub fn located(problem: &Problem, mistake: Mistake) -> Error {
    let error = Error::new(mistake.message).help(mistake.help);
    match &problem.input.description {
        _ if problem.origin.is_some() => error.help(IMPORT_FIRST),
        Some(written) => written.locate(error, mistake.span),
        None => error,
    }
}
