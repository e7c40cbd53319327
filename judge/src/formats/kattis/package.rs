//! Reads a whole package.

use super::metadata::Metadata;
use super::{cases, domjudge, drivers, programs, statement};
use crate::formats::foreign::{ForeignProblem, one_line, refuse, slug};
use crate::formats::tree::Tree;
use crate::model::Result;

const LEFT_OUT: [&str; 9] = [
    "attachments",
    "generators",
    "graders",
    "solution",
    "input_visualizer",
    "output_visualizer",
    "data/invalid_input",
    "data/invalid_output",
    "data/valid_output",
];

/// DOMjudge's packages may lack `problem.yaml`.
pub fn is_package(tree: &Tree) -> bool {
    ["problem.yaml", "data/secret", "data/sample"].iter().any(|part| tree.has(part))
}

/// `name` is that of its folder.
pub fn read(tree: &Tree, name: &str) -> Result<ForeignProblem> {
    let metadata = Metadata::read(tree)?;
    if !tree.entries("static_validator")?.is_empty() {
        let place = tree.shown("static_validator");
        return Err(refuse(format!("it judges the source code itself, in {}", place.display())));
    }
    let mut foreign = ForeignProblem::new("kattis", name);
    let statement = statement::read(tree, &metadata, &mut foreign)?;
    let title = metadata.title().or(statement.title).filter(|title| !title.trim().is_empty());
    foreign.problem.title = one_line(title.as_deref().unwrap_or(name));
    (foreign.problem.slug, foreign.problem.raw) = (slug(name), true);
    foreign.problem.own_files = true;
    if !statement.markdown.is_empty() {
        foreign.add_statement(&statement.markdown);
    }
    metadata.describe(&mut foreign)?;
    metadata.allow_languages(&mut foreign)?;
    drivers::read(tree, &metadata, &mut foreign)?;
    metadata.limit(tree, &mut foreign)?;

    cases::read(tree, &metadata, &mut foreign)?;
    domjudge::refuse_unread(tree, &foreign.problem)?;
    programs::submissions(tree, &metadata, &mut foreign)?;
    let left_out: Vec<_> = LEFT_OUT.into_iter().filter(|folder| tree.has(folder)).collect();
    foreign.note_all("left out", &left_out);
    Ok(foreign)
}
