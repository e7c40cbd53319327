//! A testset's tests: those that the package holds, and the commands that make the others.

use std::path::PathBuf;

use super::groups::{self, Worth};
use super::programs::Programs;
use super::xml::Element;
use crate::formats::foreign::ForeignProblem;
use crate::formats::script::{GeneratorCall, MissingData};
use crate::formats::tree::Tree;
use crate::model::{CaseKind, Data, Error, Result};
use crate::problem::MAX_CASES;

/// Adds the cases and their groups. Gives the name of each case's group in Polygon.
pub fn read<'a>(
    tree: &Tree,
    testset: Element<'a>,
    programs: &Programs,
    foreign: &mut ForeignProblem,
) -> Result<Vec<Option<&'a str>>> {
    let inputs = testset.required("input-path-pattern")?;
    let answers = testset.required("answer-path-pattern")?;
    let stored = |path: &PathBuf| tree.has(path).then(|| tree.file(path)).transpose();
    let mut worths = Vec::new();
    for (number, test) in (1..).zip(tests(testset)?) {
        let input_path = numbered(inputs, number)?;
        let (input, answer) = (stored(&input_path)?, stored(&numbered(answers, number)?)?);
        let generator = match (&input, test.attribute("cmd")) {
            (Some(_), _) => None,
            (None, Some(command)) => Some(generator_call(test, command, programs)?),
            (None, None) => {
                let file = tree.shown(input_path);
                let message = format!("{} is missing, and no command makes it", file.display());
                return Err(test.error(message));
            }
        };
        let name = format!("test {number}");
        if input.is_none() || answer.is_none() {
            if foreign.reference.is_none() {
                let message = format!("{name} needs an answer, and no solution has the tag `main`");
                return Err(test.locate(Error::new(message).help("download the full package")));
            }
            foreign.script.missing.insert(name.clone(), MissingData { generator });
        }
        let kind = if test.is_set("sample") { CaseKind::Test } else { CaseKind::Hidden };
        let data = |file: Option<PathBuf>| file.map_or_else(|| Data::bytes(""), Data::TextFile);
        foreign.add_case(&name, kind, data(input), data(answer));
        worths.push(Worth::of(test)?);
    }
    groups::add(testset, &worths, &mut foreign.problem)?;
    Ok(worths.iter().map(|worth| worth.group).collect())
}

/// A package that only counts its tests says nothing more of any.
fn tests(testset: Element) -> Result<Vec<Element>> {
    let listed = testset.all("tests/test");
    let Some(count) = testset.first("test-count") else { return Ok(listed) };
    match count.number(count.text(), 0..=MAX_CASES)? {
        stated if listed.is_empty() => Ok(vec![count; stated]),
        stated if stated == listed.len() => Ok(listed),
        stated => Err(count.error(format!("it counts {stated} tests, and lists {}", listed.len()))),
    }
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: Element, number: usize) -> Result<PathBuf> {
    let fill = || {
        let (before, rest) = pattern.text().split_once('%')?;
        let (width, after) = rest.split_once('d')?;
        let width = if width.is_empty() { 0 } else { width.parse::<u8>().ok()?.into() };
        Some(format!("{before}{number:0width$}{after}"))
    };
    let path = fill().ok_or_else(|| pattern.error("this is no pattern such as `tests/%02d`"))?;
    pattern.inside_package(&path)
}

fn generator_call(test: Element, command: &str, programs: &Programs) -> Result<GeneratorCall> {
    let mut arguments = split(command);
    let name = if arguments.is_empty() { String::new() } else { arguments.remove(0) };
    let program = programs.generator(&name).ok_or_else(|| {
        test.error(format!("the generator `{name}` is not among the package's executables"))
    })?;
    let file = test.attribute("from-file").map(|file| test.inside_package(file)).transpose()?;
    Ok(GeneratorCall { program, arguments, file })
}

/// As Windows does, on which Polygon runs: only double quotes are special.
fn split(command: &str) -> Vec<String> {
    let mut is_quoted = false;
    let words = command.split(|character: char| {
        is_quoted ^= character == '"';
        character.is_whitespace() && !is_quoted
    });
    words.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}
