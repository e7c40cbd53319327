//! The interview question that a solver keeps as a README beside their program.

use std::path::{Path, PathBuf};

use super::beside::home_of;
use crate::disk::entries;
use crate::formats::{STARTER_LANGUAGES, can_be_starter, has_examples};
use crate::language::Languages;
use crate::text::{extension, file_name};

const MOST_STARTERS: usize = 8;

/// The first README with examples that can be read, as a folder may have one for each language.
pub fn page_beside(candidate: &Path) -> Option<PathBuf> {
    let is_readme = |file: &Path| {
        file_name(file).to_lowercase().starts_with("readme") && extension(file) == "md"
    };
    let mut files = entries(home_of(candidate)).ok()?.into_iter();
    let page = files.find(|file| is_readme(file) && file.is_file() && has_examples(file))?;
    Some(page.strip_prefix(".").unwrap_or(&page).into())
}

/// The files that may give a page its signature: the candidate, if its language can. Else those
/// beside the candidate, or beside the page if there is no candidate.
pub fn starters(candidate: Option<&Path>, page: &Path, languages: &Languages) -> Vec<PathBuf> {
    let language = |file: &Path| can_be_starter(file, languages).filter(|_| file.is_file());
    if let Some(own) = candidate.filter(|candidate| language(candidate).is_some()) {
        return vec![own.into()];
    }
    if !page.is_file() {
        return Vec::new();
    }
    let files = entries(home_of(candidate.unwrap_or(page))).unwrap_or_default();
    let in_language = |id| files.iter().filter(move |file| language(file) == Some(id));
    STARTER_LANGUAGES.into_iter().flat_map(in_language).take(MOST_STARTERS).cloned().collect()
}
