//! Reads values out of a parsed TOML file, with errors that point into it.

use std::cell::RefCell;
use std::fs::Metadata;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::disk::entries;
use crate::model::{Description, Error, Result};
use crate::text::{file_name, fold_name, nearest, suggest};

pub struct Source<'a> {
    /// As the user named it.
    pub file: &'a Path,
    pub text: &'a Arc<str>,
    /// With symlinks resolved.
    pub folder: &'a Path,
    /// The folder of the last file that was named, as written and with symlinks resolved.
    pub last_folder: RefCell<(PathBuf, PathBuf)>,
}

/// A table whose keys are all known.
pub struct Table<'a> {
    source: &'a Source<'a>,
    entries: &'a DeTable<'a>,
    span: Range<usize>,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    source: &'a Source<'a>,
    pub key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    pub fn new(source: &'a Source<'a>, entries: &'a DeTable<'a>, span: Range<usize>) -> Self {
        Self { source, entries, span }
    }

    /// Refuses the first key that is not one of `known`.
    pub fn allow(self, known: &[&str]) -> Result<Self> {
        let unknown = self.entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let name = key.get_ref().as_ref();
        let is_top = known.contains(&"limits");
        let help = match name {
            "time_factor" if is_top => "write `limits.time_factor = { python = 3 }`".into(),
            _ if is_top && name.starts_with("time") => "write `limits.time = \"2s\"`".into(),
            _ if is_top && name.starts_with("mem") => "write `limits.memory = \"256MiB\"`".into(),
            _ => suggest(name, known.iter().copied(), "the keys here are"),
        };
        let error = Error::new(format!("unknown key `{name}`")).help(help);
        Err(error.at(self.source.file, self.source.text, key.span()))
    }

    pub fn get(&self, key: &'a str) -> Option<Field<'a>> {
        self.entries.get(key).map(|value| Field { source: self.source, key, value })
    }

    pub fn entries(&self) -> impl Iterator<Item = (&'a str, Field<'a>)> {
        let source = self.source;
        self.entries.iter().map(move |(key, value)| {
            let key = key.get_ref().as_ref();
            (key, Field { source, key, value })
        })
    }

    /// Reads an optional key.
    pub fn read<T>(
        &self,
        key: &'a str,
        read: impl FnOnce(Field<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// As `Field::items`. A missing key has none.
    pub fn items(&self, key: &'a str) -> Vec<Field<'a>> {
        self.get(key).map(Field::items).unwrap_or_default()
    }

    pub fn error(&self, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::new(message).help(help).at(self.source.file, self.source.text, self.span.clone())
    }
}

impl<'a> Field<'a> {
    pub fn error(self, message: impl Into<String>, help: impl Into<String>) -> Error {
        Error::new(message).help(help).at(self.source.file, self.source.text, self.span())
    }

    fn span(self) -> Range<usize> {
        self.value.span()
    }

    fn mismatch(self, wanted: &str, example: &str) -> Error {
        let (key, found) = (self.key, self.value.get_ref().type_str());
        let message = format!("`{key}` must be {wanted}, not this {found}");
        self.error(message, format!("write {example}"))
    }

    /// A string; or a number, date or truth value, spelled as it stands in the file.
    pub fn text(self) -> Result<&'a str> {
        match self.value.get_ref() {
            DeValue::String(text) => Ok(text),
            DeValue::Array(_) | DeValue::Table(_) => {
                Err(self.mismatch("text", &format!("`{} = \"…\"`", self.key)))
            }
            _ => Ok(&self.source.text[self.span()]),
        }
    }

    pub fn string(self) -> Result<String> {
        self.text().map(str::to_owned)
    }

    pub fn flag(self) -> Result<bool> {
        self.choice(&[true, false])
    }

    /// The one of `options` that it spells, in any letter case.
    pub fn choice<T: Copy + ToString>(self, options: &[T]) -> Result<T> {
        Ok(options[self.place_among(options)?])
    }

    /// Where its `choice` stands in `options`.
    pub fn place_among(self, options: &[impl ToString]) -> Result<usize> {
        let given = self.text()?;
        let names: Vec<_> = options.iter().map(ToString::to_string).collect();
        names.iter().position(|name| fold_name(name) == fold_name(given)).ok_or_else(|| {
            let help = suggest(given, names.iter().map(String::as_str), "use one of");
            self.error(format!("`{}` cannot be `{given}`", self.key), help)
        })
    }

    /// The items of an array. A lone value stands for an array of one.
    pub fn items(self) -> Vec<Self> {
        match self.value.get_ref() {
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }).collect(),
            _ => vec![self],
        }
    }

    pub fn strings(self) -> Result<Vec<String>> {
        self.items().into_iter().map(Self::string).collect()
    }

    pub fn is_table(self) -> bool {
        self.value.get_ref().is_table()
    }

    pub fn table(self, known: &[&str]) -> Result<Table<'a>> {
        let example = || format!("`[{}]`, and `{} = …` on the next line", self.key, known[0]);
        self.open_table(example)?.allow(known)
    }

    /// A table with any keys.
    pub fn open_table(self, example: impl FnOnce() -> String) -> Result<Table<'a>> {
        match self.value.get_ref() {
            DeValue::Table(entries) => Ok(Table::new(self.source, entries, self.span())),
            _ => Err(self.mismatch("a table", &example())),
        }
    }

    /// A file or folder that exists inside the problem's folder.
    pub fn path(self) -> Result<PathBuf> {
        self.entry().map(|(path, _)| path)
    }

    /// As `path`, with what the file system says of it.
    pub fn entry(self) -> Result<(PathBuf, Metadata)> {
        let (given, folder) = (self.text()?, self.source.folder);
        let path = folder.join(given.replace('\\', "/"));
        match self.source.resolve(&path) {
            Ok(found) if found.0.starts_with(folder) && found.0 != folder => Ok(found),
            Ok(_) => Err(self.error(
                format!("`{given}` lies outside the problem's folder"),
                "move the file into the folder; a symlink out of it does not count",
            )),
            Err(cause) => {
                let siblings = entries(path.parent().unwrap_or(folder)).unwrap_or_default();
                let names: Vec<_> = siblings.iter().map(|sibling| file_name(sibling)).collect();
                let help =
                    match nearest(&file_name(&path), names.iter().map(String::as_str)).first() {
                        Some(near) => format!("did you mean `{near}`?"),
                        None => "paths start at the problem's folder".into(),
                    };
                Err(self.error(format!("cannot find `{given}`: {}", cause.kind()), help))
            }
        }
    }

    /// A text in the description's language.
    pub fn description(self) -> Result<Description> {
        let (file, file_text) = (self.source.file.into(), Arc::clone(self.source.text));
        Ok(Description { text: self.string()?, file, file_text, offsets: self.offsets()? })
    }

    /// For each byte of this string's value, and for its end, the offset in the file.
    fn offsets(self) -> Result<Vec<usize>> {
        let (value, span) = (self.text()?, self.span());
        let written = &self.source.text[span.clone()];
        let quote = ["\"\"\"\n", "'''\n", "\"\"\"", "'''", "\"", "'"];
        let mut at =
            quote.iter().find(|&quote| written.starts_with(quote)).map_or(0, |quote| quote.len());
        let escapes = written.starts_with('"');
        let mut offsets = Vec::with_capacity(value.len() + 1);
        for character in value.chars() {
            let rest = |at| written.get(at..).unwrap_or_default();
            // A backslash that ends a line swallows the whitespace after it.
            let joins = |at| ["\\ ", "\\\t", "\\\n"].iter().any(|it| rest(at).starts_with(it));
            while escapes && joins(at) {
                at = written.len() - rest(at + 1).trim_start().len();
            }
            offsets.extend(std::iter::repeat_n(span.start + at, character.len_utf8()));
            at += match rest(at).as_bytes() {
                [b'\\', b'x', ..] if escapes => 4,
                [b'\\', b'u', ..] if escapes => 6,
                [b'\\', b'U', ..] if escapes => 10,
                [b'\\', ..] if escapes => 2,
                _ => character.len_utf8(),
            };
        }
        offsets.push(span.start + at);
        Ok(offsets)
    }
}

impl Source<'_> {
    /// As `canonicalize`, but with one system call for each of the thousands of files of one folder.
    fn resolve(&self, path: &Path) -> std::io::Result<(PathBuf, Metadata)> {
        let metadata = path.symlink_metadata()?;
        let (Some(parent), Some(name), false) =
            (path.parent(), path.file_name(), metadata.is_symlink())
        else {
            return Ok((path.canonicalize()?, path.metadata()?));
        };
        let mut last = self.last_folder.borrow_mut();
        if last.0.as_os_str() != parent.as_os_str() {
            *last = (parent.into(), parent.canonicalize()?);
        }
        Ok((last.1.join(name), metadata))
    }
}
