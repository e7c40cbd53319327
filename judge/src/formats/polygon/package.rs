//! Reads a whole package.

use std::time::Duration;

use super::judging::Judging;
use super::programs::Programs;
use super::xml::{self, Element};
use super::{cases, statement};
use crate::formats::foreign::{ForeignProblem, one_line, slug};
use crate::formats::tree::Tree;
use crate::model::{Error, Limits, MIB, NamedFiles, Result};
use crate::problem::{MAX_BYTES, MAX_SECONDS};

pub const DESCRIPTOR: &str = "problem.xml";
/// Polygon judges by this testset, unless it is told another.
const MAIN_TESTSET: &str = "tests";
/// A package states none.
const OUTPUT_LIMIT: u64 = 256 * MIB;

/// `name` is that of its folder.
pub fn read(tree: &Tree, name: &str) -> Result<ForeignProblem> {
    let (text, file) = (tree.text(DESCRIPTOR)?.unwrap_or_default(), tree.shown(DESCRIPTOR));
    let document = xml::parse(&text, &file)?;
    let root = Element::root(&document, &file);
    let judging = root.first("judging").ok_or_else(|| {
        root.locate(Error::new("this is not Polygon's problem.xml, as it has no <judging>"))
            .help("rename it, to use the cases beside it by themselves")
    })?;
    if judging.attribute("run-count").is_some_and(|runs| runs != "1") {
        return Err(judging.refuse("it runs a solution more than once on each test"));
    }

    let short_name = root.attribute("short-name").unwrap_or(name);
    let title = statement::in_best_language(root.all("names/name"));
    let title = title.and_then(|title| title.attribute("value"));
    let mut foreign = ForeignProblem::new("polygon", title.unwrap_or(short_name));
    let testset = main_testset(judging, &mut foreign)?;
    let problem = &mut foreign.problem;
    problem.slug = slug(short_name);
    let tags = root.all("tags/tag").into_iter().filter_map(|tag| tag.attribute("value"));
    problem.tags = tags.map(one_line).collect();
    problem.limits = limits(testset)?;
    problem.files = NamedFiles {
        input: named_file(judging, "input-file", "stdin")?,
        output: named_file(judging, "output-file", "stdout")?,
    };

    let mut programs = Programs::new(tree, root)?;
    programs.add_generators(&mut foreign)?;
    programs.add_solutions(&mut foreign)?;
    let groups = cases::read(tree, testset, &programs, &mut foreign)?;
    Judging { root, settings: judging, testset, programs: &programs }.add(&groups, &mut foreign)?;
    foreign.script.trims_spaces = root.all("properties/property").into_iter().any(|property| {
        property.attribute("name") == Some("tests-wellformed") && property.is_set("value")
    });
    statement::read(tree, root, &mut foreign)?;
    Ok(foreign)
}

fn main_testset<'a>(judging: Element<'a>, foreign: &mut ForeignProblem) -> Result<Element<'a>> {
    let mut testsets = judging.all("testset");
    let named = testsets.iter().position(|set| set.attribute("name") == Some(MAIN_TESTSET));
    let Some(main) = named.or((testsets.len() == 1).then_some(0)) else {
        return Err(judging.refuse(format!("it has no testset called `{MAIN_TESTSET}`")));
    };
    let main = testsets.remove(main);
    let others: Vec<_> = testsets.iter().filter_map(|set| set.attribute("name")).collect();
    foreign.note_all("testsets left out", &others);
    Ok(main)
}

fn limits(testset: Element) -> Result<Limits> {
    let read = |name, most| {
        let limit = testset.required(name)?;
        limit.number(limit.text(), 1..=most)
    };
    let time = Duration::from_millis(read("time-limit", MAX_SECONDS as u64 * 1000)?);
    Ok(Limits { time, memory: read("memory-limit", MAX_BYTES as u64)?, output: OUTPUT_LIMIT })
}

/// None for the standard `stream`.
fn named_file(judging: Element, attribute: &str, stream: &str) -> Result<Option<String>> {
    match judging.attribute(attribute).filter(|name| *name != stream) {
        Some(name) if !NamedFiles::allows(name) => {
            Err(judging.error(format!("`{name}` cannot be a file in a program's folder")))
        }
        name => Ok(name.map(String::from)),
    }
}
