//! What one author handed in at one time.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::item::Item;
use crate::model::Reason;

/// Who handed something in.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Owner {
    pub name: String,
    /// From a course site.
    pub id: Option<String>,
}

pub struct Upload {
    pub owner: Owner,
    pub form: Form,
    /// Which of several classes it is in, if only its place there names its author.
    pub class: Option<usize>,
    /// By their places among the author's files. An archive stands as a folder.
    pub files: BTreeMap<PathBuf, Item>,
    pub folders: BTreeMap<PathBuf, Item>,
    /// The problem of a program that names none.
    pub problem: Option<String>,
}

/// How an upload came, and so how well its author is known.
#[derive(Clone, PartialEq)]
pub enum Form {
    /// One file, whose name has already told its author and its problem.
    File { among_strangers: bool },
    /// Files that a course site has named.
    Site,
    /// A folder in a class. It may yet turn out to be a section.
    InClass,
    /// A folder that the user gave. It may yet turn out to be a class.
    Given,
}

/// A file or a folder that is not graded.
pub struct Left {
    pub item: Item,
    pub owner: Option<Owner>,
    pub reason: Reason,
}

impl Upload {
    /// The folder that holds it all, unless a course site gave loose files.
    pub fn top(&self) -> Option<&Item> {
        self.folders.values().next()
    }
}

impl Owner {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), id: None }
    }
}
