//! The files from which a program of the setter's is built.

use std::path::{Path, PathBuf};

use crate::language::Languages;
use crate::model::Result;
use crate::source::{Project, Role, Sources};

/// All of a folder, as a script may use any of it. Of the headers beside a file, those that it names.
pub fn files_of(program: &Path, languages: &Languages) -> Result<Vec<PathBuf>> {
    let language = languages.for_file(program);
    if language.is_none() && !program.is_dir() {
        return Ok(vec![program.into()]);
    }
    let Sources { files, main, .. } = Sources::read(program, Role::Setter, &[])?;
    Ok(match language.filter(|_| !program.is_dir()) {
        Some(language) => {
            let named = Project::new(&files, language).needs([main.as_path()]);
            named.into_iter().map(|name| program.with_file_name(name)).collect()
        }
        None => files.keys().map(|name| program.join(name)).collect(),
    })
}
