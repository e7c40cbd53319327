//! The table of languages: the built-in rows, under the user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use toml::Spanned;

use super::row::{Language, unversioned};
use crate::disk::user_folder;
use crate::model::{Error, MIB, Result};
use crate::text::{read_text, suggest};

/// The rows of the first release. The others give way to whatever users had set up without them.
const FIRST_ROWS: [&str; 10] =
    ["bash", "c", "cpp", "go", "java", "javascript", "perl", "python", "ruby", "rust"];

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
        let mut rows = built_in()?;
        let file = Self::user_file();
        if !file.exists() {
            return Ok(Self { rows });
        }
        let text = read_text(&file, MIB)?;
        parse(&file, &text)?;
        let changes: BTreeMap<String, Spanned<toml::Table>> =
            toml::from_str(&text).map_err(|cause| located(&cause, &file, &text))?;
        for (id, change) in changes {
            let (id, span, change) = (id.to_lowercase(), change.span(), change.into_inner());
            let known = rows.iter().position(|row| row.id == id);
            let [has_extensions, has_run] =
                ["extensions", "run"].map(|key| change.contains_key(key));
            let row = known.map(|index| rows.remove(index));
            // A table that was a whole language before the judge had that row takes nothing from it.
            let row = row.filter(|row| !(row.is_addition && has_extensions && has_run));
            let row = row.unwrap_or_default();
            // A flag for PyPy must not make it the row for `.py`.
            let place = known.filter(|_| row.is_addition && !has_extensions).unwrap_or(0);
            rows.insert(place, row.changed(id, change).map_err(|it| it.at(&file, &text, span))?);
        }
        Ok(Self { rows })
    }

    pub fn all(&self) -> &[Language] {
        &self.rows
    }

    pub fn by_id(&self, id: &str) -> Option<&Language> {
        self.rows.iter().find(|row| row.id == id)
    }

    /// The row that the user calls by its id, its name or an extension.
    pub fn named(&self, name: &str) -> Result<&Language> {
        let lower = name.to_lowercase();
        let by_name = || self.rows.iter().find(|row| row.name.to_lowercase() == lower);
        let by_extension = || self.rows.iter().find(|row| row.extensions.contains(&lower));
        self.by_id(&lower).or_else(by_name).or_else(by_extension).ok_or_else(|| {
            let ids = self.rows.iter().map(|row| row.id.as_str());
            Error::new(format!("there is no language `{name}`")).help(suggest(
                name,
                ids,
                "`judge doctor` lists the languages, which include",
            ))
        })
    }

    /// The first row for this file that is run by `interpreter`, in any version.
    pub fn for_script(&self, file: &Path, interpreter: &Path) -> Option<&Language> {
        let runs_it = |row: &&Language| {
            row.run.tool().is_some_and(|it| unversioned(it.as_ref()) == unversioned(interpreter))
        };
        self.rows.iter().filter(|row| row.owns(file)).find(runs_it)
    }

    pub fn for_file(&self, file: &Path) -> Option<&Language> {
        self.rows.iter().find(|row| row.owns(file))
    }

    pub fn for_command(&self, program: &Path) -> Option<&Language> {
        self.rows.iter().find(|row| row.is_run_by(program))
    }
}

impl Language {
    /// The row for a folder with `build` and `run` scripts.
    pub fn scripts() -> Result<Self> {
        Ok(parse(Path::new("scripts.toml"), include_str!("scripts.toml"))?.remove(0))
    }
}

fn built_in() -> Result<Vec<Language>> {
    let (file, text) = (Path::new("languages.toml"), include_str!("languages.toml"));
    let mut tables: Vec<(String, toml::Table)> = toml::from_str::<BTreeMap<_, _>>(text)
        .map_err(|cause| located(&cause, file, text))?
        .into_iter()
        .collect();
    tables.sort_by_key(|(id, _)| !FIRST_ROWS.contains(&id.as_str()));
    let mut rows: Vec<Language> = Vec::new();
    for (id, mut table) in tables {
        let like = table.remove("like");
        let model = like.and_then(|like| rows.iter().find(|row| like.as_str() == Some(&row.id)));
        let mut row = match model {
            Some(model) => model.clone().changed(id, table)?,
            None => {
                Language { id, ..table.try_into().map_err(|cause| located(&cause, file, text))? }
            }
        };
        row.is_addition = !FIRST_ROWS.contains(&row.id.as_str());
        rows.push(row);
    }
    Ok(rows)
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
