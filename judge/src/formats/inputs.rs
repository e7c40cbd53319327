//! A folder of inputs, which need have no answers and no telling names.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::pairs::{case_name, files_of, names_a_side, natural_order, pair};
use super::tree::Tree;
use crate::model::{Error, Result};
use crate::text::extension;

pub struct InputFile {
    /// For its case.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// The inputs in natural order, of which there is at least one; and the files and folders left out.
pub fn inputs_in(folder: &Path) -> Result<(Vec<InputFile>, Vec<PathBuf>)> {
    let tree = Tree::new(folder, folder)?;
    let mut files = files_of(&tree, Path::new(""))?;
    let mut unread = tree.entries(Path::new(""))?;
    unread.retain(|it| tree.is_folder(it) && !files.iter().any(|file| file.starts_with(it)));
    // Reading a pipe would never end.
    files.retain(|file| folder.join(file).metadata().map_or(true, |it| it.is_file()));
    let mut pairs = pair(&files);
    // Where inputs are marked by `.in` or have answers, a `notes.txt` is none of them.
    if !pairs.iter().any(|(input, answer)| answer.is_some() || extension(input) == "in") {
        let is_plain = |file: &&PathBuf| {
            let ending = extension(file);
            !names_a_side(file) && (ending == "txt" || ending.bytes().all(|it| it.is_ascii_digit()))
        };
        let answer = |input: &Path| {
            let beside =
                ["ans", "out"].map(|it| PathBuf::from(format!("{}.{it}", case_name(input))));
            beside.into_iter().find(|it| files.contains(it))
        };
        pairs.extend(files.iter().filter(is_plain).map(|it| (it.clone(), answer(it))));
        pairs.sort_by_cached_key(|(input, _)| natural_order(input));
    }
    if pairs.is_empty() {
        let help = match unread.first() {
            Some(inner) => format!(
                "folders in it are not read; give one, such as {}",
                folder.join(inner).display()
            ),
            None => "name the inputs like `1.in`, `input1.txt` or `large.txt`".into(),
        };
        return Err(Error::new(format!("{} holds no input", folder.display())).help(help));
    }
    let used: HashSet<_> = pairs.iter().flat_map(|it| it.1.iter().chain([&it.0])).collect();
    let unused = files.iter().filter(|file| !used.contains(file));
    let others = unused.chain(&unread).map(|path| folder.join(path)).collect();
    let inputs = pairs.iter().map(|(input, answer)| InputFile {
        name: case_name(input),
        input: folder.join(input),
        answer: answer.as_ref().map(|it| folder.join(it)),
    });
    Ok((inputs.collect(), others))
}
