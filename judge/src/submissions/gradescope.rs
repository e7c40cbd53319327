//! Gradescope's export: numbered folders, and a file that says whose each one is.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};

use serde::Deserialize;

use super::item::{Item, Kind};
use super::lms::stamped_time;
use super::upload::Owner;
use crate::model::{AtPath, Error, Result};
use crate::text::lossy;

const METADATA: &str = "submission_metadata.yml";
const FOLDER: &str = "submission_";

pub struct Entry {
    /// A group has several.
    pub owners: Vec<Owner>,
    pub order: Option<u64>,
}

#[derive(Deserialize)]
struct Submitter {
    #[serde(rename = ":name")]
    name: Option<String>,
    #[serde(rename = ":sid")]
    id: Option<String>,
    #[serde(rename = ":email")]
    email: Option<String>,
}

impl Submitter {
    fn owner(self, folder: &str) -> Owner {
        let filled = |field: Option<String>| field.filter(|text| !text.trim().is_empty());
        let id = filled(self.id).or(filled(self.email));
        Owner { name: filled(self.name).or(id.clone()).unwrap_or(folder.into()), id }
    }
}

/// The place of the file of metadata, if these are an export's contents.
pub fn metadata(items: &[Item]) -> Option<usize> {
    let has_folder =
        items.iter().any(|item| item.kind == Kind::Folder && item.name.starts_with(FOLDER));
    items.iter().position(|item| has_folder && item.kind == Kind::File && item.name == METADATA)
}

/// By the name of their folder. Only the submitters are parsed: the rest holds all that an autograder
/// ever printed, and is not always one YAML document.
pub fn read(file: &Item) -> Result<HashMap<String, Entry>> {
    let lines = BufReader::new(File::open(&file.real).at_path("read", &file.shown)?).split(b'\n');
    let (mut found, mut is_in_list) = (Vec::new(), false);
    for (number, line) in (1..).zip(lines) {
        let line = lossy(&line.at_path("read", &file.shown)?);
        let line = line.trim_start_matches('\u{feff}').trim_end();
        if let Some(folder) = line.strip_suffix(':').filter(|it| it.starts_with(FOLDER)) {
            found.push((folder.to_owned(), number, String::new(), None));
        }
        let Some((_, _, list, order)) = found.last_mut() else { continue };
        is_in_list &= line.is_empty() || line.starts_with("  ") && !line.starts_with("  :");
        list.extend(is_in_list.then(|| format!("{line}\n")));
        is_in_list |= line == "  :submitters:";
        if let Some(time) = line.strip_prefix("  :created_at: ") {
            // It may follow an anchor, such as `&1`.
            let anchored = time.strip_prefix('&').and_then(|it| Some(it.split_once(' ')?.1));
            *order = stamped_time(anchored.unwrap_or(time));
        }
    }
    let refuse = |place: String, why: String| {
        Error::new(format!("{}{place}: {why}", file.shown.display())).help(
            "export the submissions again; without this file, the folders' names are the authors",
        )
    };
    if found.is_empty() {
        return Err(refuse(String::new(), "it lists no submission".into()));
    }
    let entry = |(folder, line, list, order): (String, usize, String, _)| {
        let submitters: Option<Vec<Submitter>> = serde_saphyr::from_str(&list).map_err(|_| {
            refuse(format!(":{line}"), format!("the submitters of {folder} cannot be read"))
        })?;
        let owners = submitters.into_iter().flatten().map(|one| one.owner(&folder)).collect();
        Ok((folder, Entry { owners, order }))
    };
    found.into_iter().map(entry).collect()
}
