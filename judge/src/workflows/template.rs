//! Starts the source of an imported problem as a copy of the solver's template.

use std::path::{Path, PathBuf};

use crate::disk::write_new;
use crate::language::Languages;
use crate::model::{AtPath, Error, ImportReport, Result};
use crate::problem::{Matcher, ProblemSet, split_title};
use crate::source::{Role, Sources};
use crate::text::{extension, folder_of};

pub struct SourceTemplate {
    extension: String,
    content: Vec<u8>,
}

impl SourceTemplate {
    pub fn read(file: &Path, languages: &Languages) -> Result<Self> {
        let kind = file.metadata().at_path("read the template", file)?;
        if !kind.is_file() || languages.for_file(file).is_none() {
            return Err(Error::new(format!("the template {} is no source file", file.display()))
                .help("give one file with its language's extension, such as template.cpp"));
        }
        let content = Sources::read(file, Role::Candidate, &[])?.main_content().to_vec();
        Ok(Self { extension: extension(file), content })
    }

    /// For the problem of `report`, which is in `set` by now. So a failure is only a note.
    pub fn start(&self, set: &Path, report: &mut ImportReport) {
        let file = self.source_path(set, report);
        if file.symlink_metadata().is_ok() {
            return report.notes.push(format!("{} exists, and is left as it is", file.display()));
        }
        match write_new(&file, &self.content) {
            Ok(()) => report.started = Some(file.display().to_string()),
            Err(error) => report.notes.push(error.to_string()),
        }
    }

    /// Where `judge run` finds the set, and named after the title's label if that means this problem.
    fn source_path(&self, set: &Path, report: &ImportReport) -> PathBuf {
        let folder = if set.ends_with("problems") { folder_of(set) } else { set };
        let problems = ProblemSet::open(set).unwrap_or_default();
        let matcher = Matcher { set: &problems, chosen: &[] };
        let means_it = |label: &String| matches!(matcher.of_file(label.as_ref()), Ok(Some(found)) if found.slug == report.problem);
        let label = split_title(&report.title).map(|(label, _)| label.to_lowercase());
        let name = label.filter(means_it).unwrap_or_else(|| report.problem.clone());
        folder.join(format!("{name}.{}", self.extension))
    }
}
