//! The package's statement, with its pictures.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::data::ascii_slug;
use super::draft::{Draft, Version};
use super::latex;
use crate::disk::write_new;
use crate::formats::public::{Secrets, find_picture, linked_files, note_on_link, prose};
use crate::model::{AtPath, Result};
use crate::problem::statement;
use crate::text::{extension, file_stem, list_names};

/// So many pixels fill the width of the text, which is about as wide as a page has room in height.
const PAGE_PIXELS: f64 = 640.0;

pub fn write(draft: &mut Draft, secrets: &Secrets) -> Result<()> {
    let Draft { problem, version, folder, ref mut notes } = *draft;
    let folder = folder.join(match version {
        Version::Current => "statement",
        Version::Legacy => "problem_statement",
    });
    let markdown = statement(problem)?.unwrap_or_default();
    let mut commands = BTreeMap::new();
    for link in linked_files(&markdown) {
        let why = match (find_picture(problem, &link, secrets), extension(&link).as_str()) {
            (Ok(file), ending @ ("png" | "jpg" | "jpeg")) => {
                let content = fs::read(&file).at_path("read", &file)?;
                // Its own name may be one that LaTeX or the format does not take.
                let name =
                    format!("{}-{}.{ending}", commands.len() + 1, ascii_slug(&file_stem(&link)));
                write_new(&folder.join(&name), &content)?;
                let size = format!("width={:.3}\\textwidth", width(&content));
                commands.insert(link, format!("\\includegraphics[{size}]{{{name}}}"));
                continue;
            }
            (Ok(_), _) => "LaTeX cannot show it; save it as PNG or JPEG".into(),
            (Err(why), _) => why.to_string(),
        };
        notes.push(note_on_link(&link, why));
    }
    let text = latex::from_prose(&problem.title, &prose(problem)?, &commands, notes);
    notes.extend(note_on_letters(&text));
    write_new(&folder.join("problem.en.tex"), text.as_bytes())
}

/// As a share of the text's.
fn width(picture: &[u8]) -> f64 {
    let Ok(size) = imagesize::blob_size(picture) else { return 0.6 };
    let longest = (size.width.max(size.height) as f64).max(PAGE_PIXELS);
    (0.9 * size.width as f64 / longest).max(0.01)
}

/// pdfLaTeX stops at such a letter, and LuaLaTeX drops it silently if its font lacks it.
fn note_on_letters(latex: &str) -> Option<String> {
    let typeset = latex.lines().filter(|line| !line.starts_with('%')).flat_map(str::chars);
    let is_rare = |it: char| it > 'ž' && !"–—‘’“”„…•€".contains(it) || "ĦħĸĿŀŉŦŧ".contains(it);
    let rare: BTreeSet<_> = typeset.filter(|it| is_rare(*it)).collect();
    (!rare.is_empty()).then(|| {
        let letters = list_names(rare.into_iter().map(String::from));
        format!("LaTeX may not print these letters of the statement, so look at its PDF: {letters}")
    })
}
