//! The table of languages: the built-in rows, under the user's own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use toml::{Spanned, Table};

use super::retry::Retry;
use super::row::{Language, unversioned};
use crate::disk::user_folder;
use crate::model::{Error, MIB, Result};
use crate::text::{read_text, suggest};

pub struct Languages {
    /// The rows to which the user has given extensions come first, and so win them.
    rows: Vec<Language>,
}

impl Languages {
    pub fn user_file() -> PathBuf {
        user_folder("XDG_CONFIG_HOME", ".config")
            .map(|it| it.join("languages.toml"))
            .unwrap_or_default()
    }

    pub fn load() -> Result<Self> {
        let mut rows = built_in(include_str!("languages.toml"))?;
        let file = Self::user_file();
        if !file.exists() {
            return Ok(Self { rows });
        }
        let text = read_text(&file, MIB)?;
        // Reading them as rows first gives each mistake its exact place.
        let own_rows = parse::<Language>(&file, &text)?;
        for (own, (id, change)) in own_rows.values().zip(parse::<Spanned<Table>>(&file, &text)?) {
            let (id, span) = (id.to_lowercase(), change.span());
            let known = rows.iter().position(|row| row.id == id);
            let is_chosen = !own.extensions.is_empty();
            // A table with its own extensions and its own program is another language of that name.
            let is_another =
                |row: &Language| is_chosen && !own.run.is_empty() && !row.is_started_as(&own.run);
            let base = known.map(|index| rows.remove(index)).filter(|row| !is_another(row));
            let checked = own.retries.iter().try_for_each(Retry::check);
            let row = checked.and(base.unwrap_or_default().changed(id, change.into_inner()));
            let row = row.map_err(|error| error.at(&file, &text, span))?;
            let place = known.filter(|_| !is_chosen).unwrap_or(0);
            rows.insert(place, Language { is_chosen, ..row });
        }
        Ok(Self { rows })
    }

    pub fn all(&self) -> &[Language] {
        &self.rows
    }

    pub fn by_id(&self, id: &str) -> Option<&Language> {
        self.rows.iter().find(|row| row.id == id)
    }

    /// The rows of these ids, in their order.
    pub fn by_ids(&self, ids: &[String]) -> Vec<&Language> {
        ids.iter().filter_map(|id| self.by_id(id)).collect()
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

    /// Whether some language can run or import this file.
    pub fn is_code(&self, file: &Path) -> bool {
        self.rows.iter().any(|row| row.can_import(file))
    }

    pub fn for_command(&self, program: &Path) -> Option<&Language> {
        self.rows.iter().find(|row| row.is_run_by(program))
    }
}

impl Language {
    /// The row for a folder with `build` and `run` scripts.
    pub fn scripts() -> Result<Self> {
        Ok(built_in(include_str!("scripts.toml"))?.remove(0))
    }
}

fn built_in(text: &str) -> Result<Vec<Language>> {
    let file = Path::new("languages.toml");
    let mut tables = Vec::from_iter(parse::<Spanned<Table>>(file, text)?);
    tables.sort_by_key(|(_, table)| table.span().start);
    let mut rows: Vec<Language> = Vec::new();
    for (id, table) in tables {
        let mut table = table.into_inner();
        let like = table.remove("like");
        let model = like.and_then(|like| rows.iter().find(|row| like.as_str() == Some(&row.id)));
        rows.push(match model {
            Some(model) => model.clone().changed(id, table)?,
            None => {
                Language { id, ..table.try_into().map_err(|cause| located(&cause, file, text))? }
            }
        });
    }
    Ok(rows)
}

/// Each table by its id.
fn parse<T: DeserializeOwned>(file: &Path, text: &str) -> Result<BTreeMap<String, T>> {
    toml::from_str(text).map_err(|cause| located(&cause, file, text))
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
