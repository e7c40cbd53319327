//! A package's `include/`, which is followed where it holds a driver for each language.

use std::path::Path;

use super::metadata::Metadata;
use super::programs::{copy, programs};
use crate::formats::foreign::{ForeignProblem, refuse};
use crate::formats::language_codes::ids_of;
use crate::formats::tree::Tree;
use crate::language::{Language, Languages};
use crate::model::Result;
use crate::source::Source;
use crate::text::{file_name, lossy};

pub fn read(tree: &Tree, metadata: &Metadata, foreign: &mut ForeignProblem) -> Result<()> {
    for folder in programs(tree, "include")? {
        let refusal = || {
            let place = tree.shown(&folder);
            refuse(format!(
                "it adds files other than one driver to each submission, in {}",
                place.display()
            ))
        };
        let (known, code) = (Languages::load()?, file_name(&folder).to_lowercase());
        let [file] = &tree.files(&folder)?[..] else { return Err(refusal()) };
        let text = tree.bytes(file)?;
        for id in ids_of(&code) {
            let language = known.by_id(id).ok_or_else(refusal)?;
            if !is_driver(file, &lossy(&text), language) {
                return Err(refusal());
            }
            let driver = copy(tree, metadata, file, foreign)?;
            foreign.problem.function.drivers.insert(id.into(), driver);
        }
    }
    Ok(())
}

/// A script finds the submission only under the name that we give it, `solution`.
fn is_driver(file: &Path, text: &str, language: &Language) -> bool {
    let source = Source::scan(text, language);
    match language.links() {
        true => source.has_main(),
        false => file.file_stem().is_some_and(|stem| stem == "main") && text.contains("solution"),
    }
}
