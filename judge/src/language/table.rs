//! The table of languages: the built-in rows, under the user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::template::Template;
use crate::disk::user_folder;
use crate::model::{Error, MIB, Result};
use crate::text::{extension, read_text, suggest};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// Programs that count as this language's when a candidate is a command.
    pub commands: Vec<String>,
    /// Prints where the toolchain really lies, behind any shim.
    pub locate: Template,
    /// Programs that the compiler calls.
    pub needs: Vec<String>,
    /// More that the toolchain reads. A final `*` matches any ending.
    pub read: Vec<String>,
    pub build: Template,
    pub debug_build: Template,
    pub run: Template,
    pub env: Vec<String>,
    pub debug_env: Vec<String>,
    /// Stands in for the flags of `run` when a candidate is a command.
    pub command_env: Vec<String>,
    /// The text of the file `{prelude}`.
    pub prelude: String,
    /// Added to the sources, unless they have a file of that name.
    pub default_files: BTreeMap<String, String>,
    /// Whether `read` is the user's own, and so may name a library that they edit.
    #[serde(skip)]
    pub reads_own_files: bool,
    pub build_seconds: Option<u32>,
    pub build_memory_mib: Option<u32>,
    /// Text that only a program's main file has.
    pub main_marker: String,
    /// What starts a comment, and after a space what ends it, if not the line's end.
    pub comments: Vec<String>,
    /// What the runtime prints when it runs out of memory.
    pub out_of_memory: Vec<String>,
    /// A program that does nothing, for `judge doctor` to try.
    pub trial: Option<String>,
}

pub struct Languages {
    /// The user's rows come first, and so win an extension.
    rows: Vec<Language>,
}

impl Languages {
    pub fn user_file() -> PathBuf {
        user_folder("XDG_CONFIG_HOME", ".config")
            .map(|it| it.join("languages.toml"))
            .unwrap_or_default()
    }

    pub fn load() -> Result<Self> {
        let mut rows = parse(Path::new("languages.toml"), include_str!("languages.toml"))?;
        let file = Self::user_file();
        if !file.exists() {
            return Ok(Self { rows });
        }
        let text = read_text(&file, MIB)?;
        parse(&file, &text)?;
        let changes: BTreeMap<String, Spanned<toml::Table>> =
            toml::from_str(&text).map_err(|cause| located(&cause, &file, &text))?;
        for (id, change) in changes {
            let (id, span) = (id.to_lowercase(), change.span());
            let known = rows.iter().position(|row| row.id == id);
            let row = known.map(|index| rows.remove(index)).unwrap_or_default();
            let row =
                row.changed(id, change.into_inner()).map_err(|it| it.at(&file, &text, span))?;
            rows.insert(0, row);
        }
        Ok(Self { rows })
    }

    pub fn all(&self) -> &[Language] {
        &self.rows
    }

    pub fn by_id(&self, id: &str) -> Option<&Language> {
        self.rows.iter().find(|row| row.id == id)
    }

    pub fn for_file(&self, file: &Path) -> Option<&Language> {
        self.rows.iter().find(|row| row.owns(file))
    }

    /// The language whose interpreter this is, in any version: `python3.12`.
    pub fn for_command(&self, program: &Path) -> Option<&Language> {
        let name = program.file_name()?.to_str()?;
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        self.rows.iter().find(|row| row.commands.iter().any(|command| command == name))
    }
}

impl Language {
    /// The row for a folder with `build` and `run` scripts.
    pub fn scripts() -> Result<Self> {
        Ok(parse(Path::new("scripts.toml"), include_str!("scripts.toml"))?.remove(0))
    }

    pub fn owns(&self, file: &Path) -> bool {
        self.extensions.contains(&extension(file))
    }

    /// Whether a program is started by the name of a class, as in Java.
    pub fn has_classes(&self) -> bool {
        self.run.mentions("{class}")
    }

    fn changed(self, id: String, change: toml::Table) -> Result<Self> {
        let mut table =
            toml::Table::try_from(&self).map_err(|cause| Error::new(cause.to_string()))?;
        let reads_own_files = change.contains_key("read");
        table.extend(change);
        let mut row: Self =
            table.try_into().map_err(|cause: toml::de::Error| Error::new(cause.message()))?;
        if row.extensions.is_empty() || row.run.is_empty() {
            return Err(Error::new(format!("the language `{id}` needs `extensions` and `run`"))
                .help("for example, `extensions = [\"lua\"]` and `run = \"lua {src}/{main}\"`"));
        }
        for extension in &mut row.extensions {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        if row.name.is_empty() {
            row.name.clone_from(&id);
        }
        Ok(Self { id, reads_own_files, ..row })
    }

    pub fn build_command(&self, debug: bool) -> &Template {
        if debug && !self.debug_build.is_empty() { &self.debug_build } else { &self.build }
    }

    pub fn environment(&self, debug: bool) -> Vec<String> {
        self.env.iter().chain(self.debug_env.iter().filter(|_| debug)).cloned().collect()
    }
}

fn parse(file: &Path, text: &str) -> Result<Vec<Language>> {
    let rows: BTreeMap<String, Language> =
        toml::from_str(text).map_err(|cause| located(&cause, file, text))?;
    Ok(rows.into_iter().map(|(id, row)| Language { id, ..row }).collect())
}

fn located(cause: &toml::de::Error, file: &Path, text: &str) -> Error {
    let span = cause.span().unwrap_or(0..0);
    let error = match cause.message().split_once(", expected one of ") {
        Some((_, known)) => {
            let key = text.get(span.clone()).unwrap_or_default();
            let known = known.split(", ").map(|key| key.trim_matches('`'));
            Error::new(format!("unknown key `{key}`")).help(suggest(key, known, "the keys are"))
        }
        None => Error::new(cause.message())
            .help("each language is a table, such as `[cpp]`, with commands in quotes"),
    };
    error.at(file, text, span)
}
