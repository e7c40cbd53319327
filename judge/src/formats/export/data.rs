//! The cases in the package's `data/`, whichever version's settings lie beside them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::disk::copy_new;
use crate::formats::foreign::slug;
use crate::model::{Case, CaseKind, Group, Result};
use crate::text;

/// A case, as the package has it.
pub struct Entry<'a> {
    /// With all its groups.
    pub case: &'a Case,
    /// Of its files. It starts with a number, which keeps the order.
    pub name: String,
    pub output_arguments: Vec<String>,
    pub input_arguments: InputArguments,
}

/// For one case, by each input validator's name in the package.
pub type InputArguments = BTreeMap<String, Vec<String>>;

impl Entry<'_> {
    pub fn is_sample(&self) -> bool {
        self.case.kind == CaseKind::Test
    }

    pub fn is_secret_of_no_group(&self) -> bool {
        !self.is_sample() && self.case.groups.is_empty()
    }

    pub fn is_in(&self, group: &str) -> bool {
        self.case.groups.iter().any(|it| it == group)
    }

    pub fn has_arguments_of(&self, other: &Self) -> bool {
        self.output_arguments == other.output_arguments
            && self.input_arguments == other.input_arguments
    }

    pub fn file(&self, folder: &Path, ending: &str) -> PathBuf {
        folder.join(format!("{}.{ending}", self.name))
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        copy_new(&self.file(folder, "in"), text::open(&self.case.input)?)?;
        copy_new(&self.file(folder, "ans"), text::open(&self.case.output)?)
    }
}

pub fn select<'a>(entries: &'a [Entry], holds: impl Fn(&Entry) -> bool) -> Vec<&'a Entry<'a>> {
    entries.iter().filter(|it| holds(it)).collect()
}

/// A name for the one at `index` among `total`, which sorts in their order.
pub fn numbered(index: usize, total: usize, name: &str) -> String {
    format!("{:0digits$}-{}", index + 1, ascii_slug(name), digits = total.to_string().len())
}

/// The groups' folders, and that of the secret cases of no group. Kattis orders them by name, so they
/// are numbered unless their names are in order.
pub fn group_folders(groups: &[Group]) -> (Vec<String>, String) {
    let mut names: Vec<_> = groups.iter().map(|it| ascii_slug(&it.name)).collect();
    if !names.is_sorted_by(|a, b| a < b) {
        names = names.iter().enumerate().map(|(at, it)| numbered(at, names.len(), it)).collect();
    }
    let rest = format!("{}-other", names.last().map_or("", String::as_str));
    (names, rest)
}

pub fn ascii_slug(name: &str) -> String {
    slug(&name.replace(|character: char| !character.is_ascii(), ""))
}
