//! A folder of problems, and the names that they have.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{PROBLEM_FILE, aliases, load};
use crate::model::{AtPath, Error, MIB, Problem, Result};
use crate::text::{fold_name, read_text, suggest};

/// Marks a handout. It has a line for each file that the judge wrote: its hash and its path.
pub const HANDOUT_RECORD: &str = ".handout";
pub const STATEMENT_FILE: &str = "statement.md";
const MAX_STATEMENT_BYTES: u64 = 4 * MIB;

/// From a folded name to places among the slugs.
type Index = HashMap<String, Vec<usize>>;

#[derive(Debug, Clone, Default)]
pub struct ProblemSet {
    pub folder: PathBuf,
    /// How reports name it.
    pub name: String,
    /// The set inside the binary, which is read-only.
    pub bundled: bool,
    /// Sorted.
    pub slugs: Vec<String>,
    by_slug: OnceLock<Index>,
    /// Making it reads every problem's file, so it waits until it is needed.
    by_alias: OnceLock<Index>,
}

impl ProblemSet {
    pub fn open(folder: &Path) -> Result<Self> {
        let entries = folder.read_dir().at_path("open the problem set", folder)?;
        let mut slugs: Vec<_> = (entries.flatten())
            .filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_file()))
            .filter(|entry| entry.path().join(PROBLEM_FILE).is_file())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|slug| !slug.starts_with('.'))
            .collect();
        slugs.sort();
        let name = folder.display().to_string();
        Ok(Self { folder: folder.into(), name, slugs, ..Self::default() })
    }

    /// The nearest set that holds a problem, at or above `start`: a `problems/`, a handout, or the
    /// current folder itself.
    pub fn at_or_above(start: &Path) -> Option<Self> {
        let (start, here) =
            (start.canonicalize().ok()?, std::env::current_dir().unwrap_or_default());
        let open = |folder: PathBuf| {
            let short = if folder == here {
                Path::new(".")
            } else {
                folder.strip_prefix(&here).unwrap_or(&folder)
            };
            Self::open(short).ok().filter(|set| !set.slugs.is_empty())
        };
        start.ancestors().find_map(|folder| {
            let may_be_set = || folder == here || folder.join(HANDOUT_RECORD).is_file();
            open(folder.join("problems")).or_else(|| may_be_set().then(|| open(folder.into()))?)
        })
    }

    /// The slug that is `name`; else those that differ from it only in letter case and gaps.
    pub(super) fn slugs_spelled(&self, name: &str) -> Vec<&str> {
        if let Ok(place) = self.slugs.binary_search_by(|slug| slug.as_str().cmp(name)) {
            return vec![&self.slugs[place]];
        }
        self.look_up(&self.by_slug, name, |slug| vec![slug.into()])
    }

    pub(super) fn slugs_aliased(&self, name: &str) -> Vec<&str> {
        self.look_up(&self.by_alias, name, |slug| aliases::read(&self.folder.join(slug)))
    }

    fn look_up(
        &self,
        index: &OnceLock<Index>,
        name: &str,
        names_of: impl Fn(&str) -> Vec<String>,
    ) -> Vec<&str> {
        let folded = fold_name(name);
        if folded.is_empty() {
            return Vec::new();
        }
        let index = index.get_or_init(|| {
            let mut index = Index::new();
            for (place, slug) in self.slugs.iter().enumerate() {
                for name in names_of(slug) {
                    index.entry(fold_name(&name)).or_default().push(place);
                }
            }
            index.values_mut().for_each(Vec::dedup);
            index
        });
        index.get(&folded).into_iter().flatten().map(|&place| self.slugs[place].as_str()).collect()
    }

    pub fn load(&self, slug: &str) -> Result<Problem> {
        let problem = load(&self.folder.join(slug))?;
        Ok(Problem { set: self.name.clone(), bundled: self.bundled, ..problem })
    }

    /// Advice for a name that matches no slug.
    pub fn suggest(&self, name: &str) -> String {
        if self.slugs.is_empty() {
            return format!("{} holds no problem", self.name);
        }
        suggest(name, self.slugs.iter().map(String::as_str), "the problems are")
    }
}

/// The problem's statement in Markdown, if it has one.
pub fn statement(problem: &Problem) -> Result<Option<String>> {
    let Ok(path) = problem.folder.join(STATEMENT_FILE).canonicalize() else { return Ok(None) };
    if !path.starts_with(&problem.folder) {
        let message = format!("the statement of {} links out of its folder", problem.slug);
        return Err(Error::new(message).help("replace statement.md with a plain file"));
    }
    read_text(&path, MAX_STATEMENT_BYTES).map(Some)
}
