//! A package's statement, in English if it has that.

use std::path::{Path, PathBuf};

use super::metadata::Metadata;
use crate::formats::foreign::ForeignProblem;
use crate::formats::markdown::code_block;
use crate::formats::public::{goes_down, is_picture, linked_files};
use crate::formats::tex::{self, Statement};
use crate::formats::tree::Tree;
use crate::model::Result;
use crate::text::{extension, folder_of};

pub fn read(tree: &Tree, metadata: &Metadata, foreign: &mut ForeignProblem) -> Result<Statement> {
    let mut files = [tree.entries("statement")?, tree.entries("problem_statement")?].concat();
    let chosen = files.iter().filter_map(|file| Some((rank(file)?, file.clone()))).min();
    let mut statement = Statement::default();
    // No verdict depends on a statement, so one that cannot be read is only named.
    if let Some((_, file)) = chosen
        && let Ok(Some(text)) = tree.text(&file)
    {
        let folder = folder_of(&file);
        statement = match extension(&file).as_str() {
            "tex" => tex::convert(&with_constants(&text, metadata), tree, folder),
            _ => from_markdown(&metadata.with_constants(text), tree, folder),
        };
        let used: Vec<_> = statement.pictures.keys().map(|name| folder.join(name)).collect();
        files.retain(|other| *other != file && !used.iter().any(|it| it.starts_with(other)));
        foreign.files.append(&mut statement.pictures);
    }
    foreign.note_all("left out of the statement", &files);
    for file in tree.entries("data/sample")?.iter().filter(|it| extension(it) == "interaction") {
        let dialogue = code_block(&tree.text(file)?.unwrap_or_default());
        statement.markdown += &format!("\n\n## Sample dialogue\n\n{dialogue}");
    }
    Ok(statement)
}

fn with_constants(latex: &str, metadata: &Metadata) -> String {
    let mut pieces = latex.split("\\constant{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (name, after) = piece.split_once('}').unwrap_or(("", piece));
        let value = metadata.constant(&name.replace("\\_", "_")).unwrap_or_default();
        filled.extend(["{", &value, "}", after]);
    }
    filled
}

fn from_markdown(text: &str, tree: &Tree, folder: &Path) -> Statement {
    let markdown = text.replace("{{nextsample}}", "").replace("{{remainingsamples}}", "");
    let links = linked_files(&markdown).into_iter().filter(|it| is_picture(it) && goes_down(it));
    let read = |link: PathBuf| tree.bytes(&folder.join(&link)).ok().map(|content| (link, content));
    // `./a.png` and `a.png` are one file.
    let plain = |link: PathBuf| link.strip_prefix(".").unwrap_or(&link).to_owned();
    let pictures = links.map(plain).filter_map(read).collect();
    Statement { title: None, markdown, pictures }
}

/// Lower is better; `None` for a file that is no statement.
fn rank(file: &Path) -> Option<(bool, bool)> {
    let (stem, kind) = (file.file_stem()?.to_str()?, extension(file));
    let language = stem.strip_prefix("problem").filter(|_| kind == "md" || kind == "tex")?;
    Some((!language.is_empty() && !language.starts_with(".en"), kind != "md"))
}
