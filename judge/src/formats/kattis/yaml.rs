//! A package's YAML files. Most keys take a word, a list or a map, so they are read loosely.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::model::{Error, Result};
use crate::text::nearest;

pub struct Yaml {
    /// As the user knows it.
    file: PathBuf,
    text: String,
    pub root: Value,
}

impl Yaml {
    pub fn parse(text: String, file: &Path) -> Result<Self> {
        let mut options = serde_saphyr::Options::default();
        // An argument such as `yes` or `n` is a word.
        (options.with_snippet, options.strict_booleans) = (false, true);
        let root = serde_saphyr::from_str_with_options(&text, options).and_then(|root: Value| {
            let is_map = root.is_object() || root.is_null();
            if is_map { Ok(root) } else { Err(serde::de::Error::custom("expected `key: value`")) }
        });
        let root = root.map_err(|cause| {
            Error::new(format!("cannot read {} as YAML: {cause}", file.display()))
        })?;
        Ok(Self { file: file.into(), text, root })
    }

    /// `key` may go into maps: `limits/memory`. An empty value counts as none.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.root.pointer(&format!("/{key}")).filter(|value| !value.is_null())
    }

    /// A list's items, or a string's words.
    pub fn words(&self, key: &str) -> Result<Option<Vec<String>>> {
        let read = |value: &Value| match value {
            Value::Array(items) => items.iter().map(scalar).collect(),
            _ => Some(scalar(value)?.split_whitespace().map(str::to_owned).collect()),
        };
        let wrong = || self.error(key, "must be a list of words");
        self.get(key).map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        let read = |value| scalar(value)?.parse().ok().filter(|it| (0.001..=1e6).contains(it));
        let wrong = || self.error(key, "must be a number from 0.001 to 1000000");
        self.get(key).map(|value| read(value).ok_or_else(wrong)).transpose()
    }

    /// Refuses a slip in one of `decisive`, the keys that bear on verdicts. Gives the other keys that
    /// are not `harmless`. The lists hold names with spaces between.
    pub fn unknown(&self, map: &Value, decisive: &str, harmless: &str) -> Result<Vec<String>> {
        let is_known = |key: &str| [decisive, harmless].join(" ").split(' ').any(|it| it == key);
        let keys = map.as_object().into_iter().flat_map(|map| map.keys());
        let check = |key: &String| match nearest(key, decisive.split(' ')).first() {
            Some(meant) if strsim::damerau_levenshtein(&key.to_lowercase(), meant) <= 2 => {
                Err(self.error(key, "is no key of the format").help(format!("write `{meant}`")))
            }
            _ => Ok(key.clone()),
        };
        keys.filter(|key| !is_known(key)).map(check).collect()
    }

    pub fn error(&self, key: &str, what: &str) -> Error {
        let name = key.rsplit('/').next().unwrap_or(key);
        self.locate(key, Error::new(format!("`{name}` {what}")))
    }

    pub fn locate(&self, key: &str, error: Error) -> Error {
        let name = key.rsplit('/').next().unwrap_or(key);
        let mut places = self.text.match_indices(name).map(|(at, _)| at);
        let starts_line = |&at: &usize| {
            let before = self.text[..at].trim_end_matches(' ');
            before.is_empty() || before.ends_with('\n')
        };
        let at = places.clone().find(starts_line).or_else(|| places.next()).unwrap_or(0);
        error.at(&self.file, &self.text, at..at + name.len())
    }
}

pub fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(_) | Value::Bool(_) => Some(value.to_string()),
        _ => None,
    }
}
