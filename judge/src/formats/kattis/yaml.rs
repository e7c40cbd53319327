//! A package's YAML files. Most keys take a word, a list or a map, so they are read loosely.

use std::fmt;
use std::path::{Path, PathBuf};

use serde::de::{self, Deserialize, DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_saphyr::{from_str_with_options, with_deserializer_from_str_with_options};

use crate::model::{Error, Result};
use crate::text::{is_among, nearest};

pub struct Yaml {
    /// As the user knows it.
    file: PathBuf,
    text: String,
    /// Every scalar is the string that was written, so that an argument `010` stays `010`.
    pub root: Value,
    /// The same, with numbers as numbers.
    pub typed: Value,
}

/// Reads a value again, to put its scalars' spelling in their place. Serde gives the spelling only
/// to a reader that knows that a scalar comes next.
struct Respell<'a>(&'a mut Value);

impl Yaml {
    pub fn parse(text: String, file: &Path) -> Result<Self> {
        let mut options = serde_saphyr::Options::default();
        options.with_snippet = false;
        // A constant such as `yes` or `n` is a word.
        options.strict_booleans = true;
        options.non_finite_float_policy = serde_saphyr::NonFiniteFloatPolicy::AsString;
        let unreadable = |cause: serde_saphyr::Error| {
            Error::new(format!("cannot read {} as YAML: {cause}", file.display()))
        };
        let typed: Value = from_str_with_options(&text, options.clone()).map_err(unreadable)?;
        let mut root = typed.clone();
        match typed {
            Value::Null => Ok(()),
            Value::Object(_) => with_deserializer_from_str_with_options(&text, options, |reader| {
                Respell(&mut root).deserialize(reader)
            }),
            _ => Err(de::Error::custom("expected `key: value`")),
        }
        .map_err(unreadable)?;
        Ok(Self { file: file.into(), text, root, typed })
    }

    /// `key` may go into maps: `limits/memory`. An empty value counts as none.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.root.pointer(&format!("/{key}")).filter(|value| !value.is_null())
    }

    /// Empty for a list or a map.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key).map(|value| value.as_str().unwrap_or_default())
    }

    /// A list's items, or a string's words. A missing key has none.
    pub fn words(&self, key: &str) -> Result<Vec<String>> {
        let words = match self.get(key) {
            None => Some(Vec::new()),
            Some(Value::Array(items)) => {
                items.iter().map(|item| Some(item.as_str()?.into())).collect()
            }
            Some(Value::String(text)) => Some(text.split_whitespace().map(String::from).collect()),
            Some(_) => None,
        };
        words.ok_or_else(|| self.error(key, "must be a list of words"))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>> {
        match self.text(key).map(|text| text.replace('_', "").parse()) {
            None => Ok(None),
            Some(Ok(number @ 0.001..=1e6)) => Ok(Some(number)),
            Some(_) => Err(self.error(key, "must be a number from 0.001 to 1000000")),
        }
    }

    /// Refuses a slip in one of `decisive`, the keys that bear on verdicts. Gives the other keys that
    /// are not `harmless`. The lists hold names with spaces between.
    pub fn unknown(&self, map: &Value, decisive: &str, harmless: &str) -> Result<Vec<String>> {
        let is_known = |key: &str| is_among(decisive, key) || is_among(harmless, key);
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

impl<'de> DeserializeSeed<'de> for Respell<'_> {
    type Value = ();

    fn deserialize<D: de::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        match self.0 {
            Value::Array(_) | Value::Object(_) => reader.deserialize_any(self),
            Value::Null => IgnoredAny::deserialize(reader).map(drop),
            scalar => String::deserialize(reader).map(|spelling| *scalar = spelling.into()),
        }
    }
}

impl<'de> Visitor<'de> for Respell<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list or a map")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        for item in self.0.as_array_mut().into_iter().flatten() {
            list.next_element_seed(Respell(item))?;
        }
        list.next_element::<IgnoredAny>().map(drop)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            map.next_value_seed(Respell(self.0.get_mut(key).unwrap_or(&mut Value::Null)))?;
        }
        Ok(())
    }
}
