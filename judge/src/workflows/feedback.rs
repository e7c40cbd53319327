//! Writes feedback into a folder that may hold earlier gradings and the teacher's own words.

use std::collections::BTreeSet;
use std::path::Path;

use crate::disk::OwnedFolder;
use crate::model::{GradeReport, Result};
use crate::report::feedback::{self, Letter};

const RECORD: &str = ".judge-feedback";

/// Gives the names of the files that had to go beside the teacher's.
pub fn write(folder: &Path, report: &GradeReport) -> Result<Vec<String>> {
    let mut owned = OwnedFolder::open(folder, RECORD)?;
    let letters: Vec<_> = feedback::render(report).collect();
    let mut taken: BTreeSet<_> = letters.iter().map(|letter| letter.file.clone()).collect();
    let mut beside = Vec::new();
    for Letter { file, text, is_absent } in &letters {
        // Their work may have been graded another day.
        if *is_absent && folder.join(file).symlink_metadata().is_ok() {
            continue;
        }
        let mut name = file.clone();
        while !deliver(&mut owned, name.as_ref(), text.as_bytes())? {
            name = name_beside(&name, &taken);
        }
        // It would hold an older text.
        owned.remove(name_beside(&name, &taken).as_ref())?;
        if name != *file {
            taken.insert(name.clone());
            beside.push(name);
        }
    }
    owned.close().map(|()| beside)
}

/// Gives whether the file now has `text`, or is the teacher's edit of it.
fn deliver(owned: &mut OwnedFolder, name: &Path, text: &[u8]) -> Result<bool> {
    match owned.check(name, Some(text)) {
        Ok(()) => owned.write(name, text).map(|()| true),
        Err(_) => Ok(owned.has_written(name, text)),
    }
}

/// `ana (new).txt` for `ana.txt`, unless that is another author's file.
fn name_beside(name: &str, taken: &BTreeSet<String>) -> String {
    let beside = format!("{} (new).txt", name.strip_suffix(".txt").unwrap_or(name));
    if taken.contains(&beside) { name_beside(&beside, taken) } else { beside }
}
