//! A package's statement, in English if it has that.

use std::path::Path;

use super::metadata::Metadata;
use super::tex::{self, Statement};
use crate::formats::foreign::ForeignProblem;
use crate::formats::markdown::code_block;
use crate::formats::tree::Tree;
use crate::model::Result;
use crate::text::extension;

pub fn read(tree: &Tree, metadata: &Metadata, foreign: &mut ForeignProblem) -> Result<Statement> {
    let mut files = [tree.entries("statement")?, tree.entries("problem_statement")?].concat();
    let chosen = files.iter().filter_map(|file| Some((rank(file)?, file.clone()))).min();
    let mut statement = Statement::default();
    // No verdict depends on a statement, so one that cannot be read is only named.
    if let Some((_, file)) = chosen
        && let Ok(Some(text)) = tree.text(&file)
    {
        files.retain(|other| *other != file);
        statement = match extension(&file).as_str() {
            "tex" => tex::convert(&text, metadata),
            _ => {
                let text = text.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "");
                Statement { title: None, markdown: metadata.with_constants(text) }
            }
        };
    }
    foreign.note_all("left out of the statement", &files);
    for file in tree.entries("data/sample")?.iter().filter(|it| extension(it) == "interaction") {
        let dialogue = code_block(&tree.text(file)?.unwrap_or_default());
        statement.markdown += &format!("\n\n## Sample dialogue\n\n{dialogue}");
    }
    Ok(statement)
}

/// Lower is better; `None` for a file that is no statement.
fn rank(file: &Path) -> Option<(bool, bool)> {
    let (stem, kind) = (file.file_stem()?.to_str()?, extension(file));
    let language = stem.strip_prefix("problem").filter(|_| kind == "md" || kind == "tex")?;
    Some((!language.is_empty() && !language.starts_with(".en"), kind != "md"))
}
