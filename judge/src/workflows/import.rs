//! Writes another tool's problem into a problem set: all of it or nothing, and never over anything.

use std::path::Path;

use crate::catalog::prepare;
use crate::disk::{create_folder, write_new};
use crate::evaluate::Judge;
use crate::formats::{ForeignProblem, slug};
use crate::model::{CaseKind, Error, Events, ImportReport, Result};
use crate::problem;

/// `name` replaces the slug that the source suggests.
pub fn import(
    judge: &Judge,
    mut foreign: ForeignProblem,
    set: &Path,
    name: Option<&str>,
    events: Events,
) -> Result<ImportReport> {
    if let Some(name) = name.filter(|&name| slug(name) != name) {
        return Err(Error::new(format!("`{name}` cannot be a slug"))
            .help(format!("use lower-case letters, digits and `-`, as in `{}`", slug(name))));
    }
    let name = name.map_or_else(|| free_slug(&foreign, set), String::from);
    let target = set.join(&name);
    if target.symlink_metadata().is_ok() {
        return Err(Error::new(format!("{} exists, and is left as it is", target.display()))
            .help("remove it, or choose another name with --slug or another set with --into"));
    }
    foreign.problem.require_named_checker()?;
    prepare(judge, &mut foreign, events)?;
    create_folder(&target, |folder| {
        foreign.files.iter().try_for_each(|(name, file)| write_new(&folder.join(name), file))?;
        problem::create(&foreign.problem, folder)
    })?;
    Ok(ImportReport {
        problem: name,
        from: foreign.format,
        folder: target.display().to_string(),
        tests: foreign.problem.count(CaseKind::Test),
        validators: foreign.problem.count(CaseKind::Hidden),
        title: foreign.problem.title,
        started: None,
        notes: foreign.caveat.into_iter().chain(foreign.notes).collect(),
    })
}

/// Adds the contest's name to the slug if another problem already has that slug.
fn free_slug(foreign: &ForeignProblem, set: &Path) -> String {
    let own = &foreign.problem;
    let Some(contest) = foreign.contest.as_deref().map(slug) else { return own.slug.clone() };
    let is_anothers = |name: &str| {
        let other = problem::load(&set.join(name));
        other.is_ok_and(|other| (&other.source, &other.title) != (&own.source, &own.title))
    };
    let longer = format!("{}-{contest}", own.slug);
    let numbered = (2..).map(|number| format!("{longer}-{number}"));
    let mut names = [own.slug.clone(), longer.clone()].into_iter().chain(numbered);
    names.find(|name| !is_anothers(name)).unwrap_or_default()
}
