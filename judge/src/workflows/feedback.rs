//! Writes feedback into a folder that may hold earlier gradings and the teacher's own words.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;

use crate::disk::OwnedFolder;
use crate::model::{GradeReport, Result, Roster};
use crate::report::feedback::{self, Letter};
use crate::roster::Index;
use crate::text::{file_name, file_stem};

const RECORD: &str = ".judge-feedback";

/// Gives the names of the files that had to go beside the teacher's.
pub fn write(folder: &Path, report: &GradeReport, roster: Option<&Roster>) -> Result<Vec<String>> {
    let mut owned = OwnedFolder::open(folder, RECORD)?;
    let letters = feedback::render(report);
    let earlier = earlier_letters(&owned, roster);
    let mut taken: BTreeSet<_> = letters.iter().map(|letter| letter.file.clone()).collect();
    let mut beside = Vec::new();
    for Letter { file, text, is_absent, row } in &letters {
        let own = row.and_then(|row| earlier.get(&row)).map_or(&[][..], Vec::as_slice);
        let mut under_other_names = own.iter().filter(|name| !taken.contains(*name));
        // Their work may have been graded another day.
        if *is_absent {
            if under_other_names.next().is_some() || folder.join(file).symlink_metadata().is_ok() {
                continue;
            }
        } else {
            // Such as the letter that said that they had handed in nothing.
            under_other_names.try_for_each(|name| owned.remove(name.as_ref()))?;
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

/// The judge's files in the folder, by the row of the one student whom each is named after.
fn earlier_letters(owned: &OwnedFolder, roster: Option<&Roster>) -> HashMap<usize, Vec<String>> {
    let students = roster.map_or(&[][..], |roster| &roster.students);
    let (index, mut letters) = (Index::new(students), HashMap::<_, Vec<_>>::new());
    for file in owned.names_in(Path::new("")) {
        let stem = file_stem(&file);
        let id = stem.strip_suffix(')').and_then(|rest| Some(rest.rsplit_once(" (")?.1));
        if let [place] = Vec::from_iter(index.fitting(id.unwrap_or(&stem)))[..] {
            letters.entry(students[place].row).or_default().push(file_name(&file));
        }
    }
    letters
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
