//! The folders of `data/`, and the groups that are made of them.

use std::ops::Range;
use std::path::PathBuf;

use crate::formats::foreign::one_line;
use crate::formats::kattis::yaml::Yaml;
use crate::model::{Error, Group, Result};

pub struct Folder {
    /// From the top of the package.
    pub path: PathBuf,
    pub settings: Option<Yaml>,
    /// The places of all the cases in and below it.
    pub cases: Range<usize>,
    pub folders: Vec<Folder>,
}

/// A group, and the places of its cases.
pub type Placed = (Group, Range<usize>);

impl Folder {
    /// As a group's.
    pub(super) fn name(&self) -> String {
        let is_group = self.path.iter().count() > 2 && self.path.starts_with("data/secret");
        let inner = self.path.strip_prefix(if is_group { "data/secret" } else { "data" });
        one_line(&inner.unwrap_or(&self.path).to_string_lossy())
    }

    /// Empty for a list or a map.
    pub(super) fn setting(&self, key: &str) -> Option<&str> {
        self.settings.as_ref()?.text(key)
    }

    pub(super) fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        self.settings_with(key).map(|settings| settings.words(key)).transpose()
    }

    pub(super) fn points(&self, key: &str) -> Result<Option<f64>> {
        match self.setting(key).map(str::parse) {
            None => Ok(None),
            Some(Ok(points @ 0.0..)) => Ok(Some(points)),
            Some(_) => Err(self.refuse(key, &format!("has no number from 0 up as its `{key}`"))),
        }
    }

    /// The first folder, this one or any below it, that sets one of `keys`; and that key.
    pub(super) fn find<'k>(&self, keys: &[&'k str]) -> Option<(&Self, &'k str)> {
        let own = keys.iter().find(|key| self.setting(key).is_some()).map(|key| (self, *key));
        own.or_else(|| self.folders.iter().find_map(|inner| inner.find(keys)))
    }

    pub(super) fn has_own_cases(&self) -> bool {
        self.folders.iter().map(|it| it.cases.len()).sum::<usize>() < self.cases.len()
    }

    /// Points at `key`, if the folder's own settings have it.
    pub(super) fn refuse(&self, key: &str, what: &str) -> Error {
        let error = cannot_score(&format!("{} {what}", self.path.display()));
        match self.settings_with(key) {
            Some(settings) => settings.locate(key, error),
            None => error,
        }
    }

    fn settings_with(&self, key: &str) -> Option<&Yaml> {
        self.settings.as_ref().filter(|settings| settings.get(key).is_some())
    }
}

pub(super) fn cannot_score(why: &str) -> Error {
    Error::new(format!("this problem cannot be scored here: {why}"))
        .help("without that, points could differ from the original's")
}
