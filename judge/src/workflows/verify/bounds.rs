//! Whether some case reaches each bound and each alternative that the description states.

use super::subject::Subject;
use crate::model::{Check, Finding, Result};
use crate::text::{list_names, lossy, read_all, shell_quote};

pub(super) fn check(subject: &Subject) -> Result<Option<Finding>> {
    let Subject { problem, evaluator, inputs, .. } = subject;
    let Some(description) = &inputs.description else { return Ok(None) };
    let mut unreached = description.stated_features();
    let reached = evaluator.judge.map(&problem.cases, |case| {
        let profile = description.profile(&lossy(&read_all(&case.input)?)).unwrap_or_default();
        Ok(Vec::from_iter(unreached.iter().copied().filter(|it| profile.features.contains_key(it))))
    })?;
    unreached
        .retain(|&it| !reached.iter().any(|case| case.contains(&it)) && description.may_have(it));
    let message =
        format!("no case has {}", list_names(unreached.iter().map(|&it| description.name(it))));
    let help = match problem.file.is_some() && inputs.can_make().is_ok() {
        true => format!("`judge harden {}` adds cases for the bounds", shell_quote(&problem.slug)),
        false => "add cases that do, or narrow the description".into(),
    };
    Ok((!unreached.is_empty()).then(|| Finding::new(Check::Bounds, message, help)))
}
