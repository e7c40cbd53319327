//! Adds cases, and changes their data or the comparison, keeping the comments and the layout of the file.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, TableLike};

use super::data_files::DataFiles;
use super::load;
use super::write::{comparison, is_clean, push_case, side};
use crate::disk::Lock;
use crate::model::{AtPath, Case, Comparison, Data, Error, Problem, Result};
use crate::text::{read_text, saved_like};

/// A locked problem. Its file changes only in `save`, in one step, and names only data that is
/// already on disk. Without a `save`, new data files are removed again.
pub struct Editor {
    /// As it was once the lock was held.
    pub problem: Problem,
    file: PathBuf,
    document: DocumentMut,
    /// Data files to overwrite, which waits until all else has worked.
    rewrites: Vec<(PathBuf, Vec<u8>)>,
    files: DataFiles,
}

/// One half of a case.
#[derive(Clone, Copy)]
pub enum Side {
    Input,
    Output,
}

impl Editor {
    /// The file that would be edited.
    pub fn file_of(problem: &Problem) -> Result<&Path> {
        let refuse = |why: &str, help| Error::new(format!("{} {why}", problem.slug)).help(help);
        if problem.bundled {
            let help = "work in a checkout of the problems, or start your own with `judge new`";
            return Err(refuse("belongs to the bundled set, which is read-only", help));
        }
        let foreign = "is in another tool's format, which is never edited";
        problem.file.as_deref().ok_or_else(|| refuse(foreign, "convert it with `judge import`"))
    }

    pub fn open(problem: &Problem) -> Result<Self> {
        let file = Self::file_of(problem)?.to_path_buf();
        let lock = Lock::take(&problem.folder)?;
        let problem = load(&file)?;
        let document = read_text(&file, u64::MAX)?.parse().at_path("edit", &file)?;
        let files = DataFiles::new(&problem, &file, lock)?;
        Ok(Self { problem, file, document, rewrites: Vec::new(), files })
    }

    /// Puts a case after the others of its kind.
    pub fn add(&mut self, case: &Case) -> Result<()> {
        let store = |data: &Data, extension: &str| self.files.store(&case.name, extension, data);
        push_case(&mut self.document, &self.problem, case, store)
    }

    /// Changes one side of `problem.cases[index]`.
    pub fn set(&mut self, index: usize, which: Side, new: &[u8]) -> Result<()> {
        let cases = &self.problem.cases;
        let (old, inline_key, extension) = match which {
            Side::Input => (&cases[index].input, "input", "in"),
            Side::Output => (&cases[index].output, "output", "out"),
        };
        let (kind, name) = (cases[index].kind, cases[index].name.clone());
        let is_own =
            |path: &&PathBuf| self.problem.data_files().filter(|it| it == path).count() == 1;
        if let Some(path) = old.path().filter(is_own)
            && (self.problem.raw || is_clean(new))
        {
            let saved = match (old, str::from_utf8(new)) {
                (Data::TextFile(_), Ok(text)) => {
                    saved_like(&fs::read(path).at_path("read", path)?, text)
                }
                _ => new.into(),
            };
            self.rewrites.push((path.clone(), saved));
            return Ok(());
        }
        let place = cases[..index].iter().filter(|case| case.kind == kind).count();
        let new = Data::bytes(new);
        let store = || self.files.store(&name, extension, &new);
        let (key, mut value) = side(inline_key, &new, self.problem.raw, store)?;
        let cases = &mut self.document[kind.name()];
        let case = if cases.is_table_like() { Some(cases) } else { cases.get_mut(place) };
        let case: &mut dyn TableLike = case.and_then(Item::as_table_like_mut).ok_or_else(|| {
            Error::new(format!("cannot find `{name}` in {}", self.file.display()))
        })?;
        let file_key = format!("{inline_key}_file");
        let old_key = if case.contains_key(inline_key) { inline_key } else { &file_key };
        if let Some(old) = case.get(old_key).and_then(Item::as_value) {
            *value.decor_mut() = old.decor().clone();
        }
        if let Some(old) = case.get_mut(&key) {
            *old = Item::Value(value);
            return Ok(());
        }
        let comments = case.key(old_key).map(|key| key.leaf_decor().clone()).unwrap_or_default();
        case.remove(old_key);
        case.entry_format(&toml_edit::Key::new(key).with_leaf_decor(comments))
            .or_insert(Item::Value(value));
        Ok(())
    }

    /// Makes `file`, which lies in the problem's folder, with the permissions of `original`.
    pub fn add_file(&mut self, file: &Path, content: &[u8], original: &Path) -> Result<()> {
        self.files.store_program(file, content)?;
        let permissions = original.metadata().at_path("read", original)?.permissions();
        fs::set_permissions(file, permissions).at_path("write", file)
    }

    /// Changes `[compare]`. A key that stays keeps its comments.
    pub fn set_comparison(&mut self, new: &Comparison) {
        let mut keys = comparison(&self.problem, new);
        let Some(table) = self.document.get_mut("compare").and_then(Item::as_table_like_mut) else {
            // Before the cases, where it is seen.
            keys.set_position(Some(0));
            self.document["compare"] = keys.into();
            return;
        };
        let old_keys: Vec<_> = table.iter().map(|(key, _)| key.to_owned()).collect();
        for key in old_keys.iter().filter(|key| !keys.contains_key(key)) {
            table.remove(key);
        }
        for (key, mut item) in keys {
            let Some(old) = table.get_mut(&key) else {
                table.insert(&key, item);
                continue;
            };
            if let (Some(old), Some(value)) = (old.as_value(), item.as_value_mut()) {
                *value.decor_mut() = old.decor().clone();
            }
            *old = item;
        }
    }

    /// Gives the files that were written, from the problem's folder.
    pub fn save(mut self) -> Result<Vec<String>> {
        let (file, folder) = (&self.file, &self.problem.folder);
        let saved = saved_like(&fs::read(file).at_path("read", file)?, &self.document.to_string());
        let broken = |Error { message, .. }| {
            let file = file.display();
            Error::new(format!("{file} is unchanged, as the edit would break it: {message}"))
        };
        let check = |draft: &Path| load(draft).map(drop).map_err(broken);
        self.files.lock.write_checked(file, &saved, check)?;
        let mut written = vec![file.clone()];
        written.extend(self.files.keep());
        for (path, contents) in &self.rewrites {
            self.files.lock.write(path, contents)?;
            written.push(path.clone());
        }
        let written = written.iter().map(|it| it.strip_prefix(folder).unwrap_or(it));
        Ok(written.map(|it| it.display().to_string()).collect())
    }
}
