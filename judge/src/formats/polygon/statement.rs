//! A package's statement, in English if it has that, and the samples as it shows them.

use std::path::Path;

use super::xml::Element;
use crate::formats::foreign::{Example, ForeignProblem};
use crate::formats::markdown::dialogue;
use crate::formats::tex::{self, Statement};
use crate::formats::tree::Tree;
use crate::model::Result;
use crate::text::{extension, file_stem, folder_of, is_number};

pub fn in_best_language(translations: Vec<Element>) -> Option<Element> {
    translations.into_iter().min_by_key(|it| it.attribute("language") != Some("english"))
}

/// No verdict depends on a statement, so one that cannot be read is only named.
pub fn read(tree: &Tree, root: Element, foreign: &mut ForeignProblem) -> Result<()> {
    let mut statements = root.all("statements/statement");
    statements.retain(|statement| statement.attribute("type") == Some("application/x-tex"));
    let Some(chosen) = in_best_language(statements) else {
        foreign.note("problem.xml names no statement in LaTeX");
        return Ok(());
    };
    let file = chosen.path()?;
    let Ok(Some(latex)) = tree.text(&file) else {
        foreign.note_all("the statement is left out, as it cannot be read", &[file]);
        return Ok(());
    };
    let folder = folder_of(&file);
    let Statement { mut markdown, pictures, .. } = tex::convert(&latex, tree, folder);
    foreign.files.extend(pictures);
    for example in examples(tree, folder)? {
        if foreign.problem.is_interactive() {
            markdown += &dialogue("Sample dialogue", &example.input, &example.output);
        } else {
            foreign.examples.push(example);
        }
    }
    foreign.add_statement(&markdown);
    Ok(())
}

/// From the files `example.01` and `example.01.a`.
fn examples(tree: &Tree, folder: &Path) -> Result<Vec<Example>> {
    let mut inputs = tree.entries(folder)?;
    inputs.retain(|file| file_stem(file) == "example" && is_number(&extension(file)));
    let read = |input: &Path| {
        let output = tree.text(input.with_added_extension("a")).ok()??;
        Some(Example { input: tree.text(input).ok()??, output })
    };
    Ok(inputs.iter().filter_map(|input| read(input)).collect())
}
