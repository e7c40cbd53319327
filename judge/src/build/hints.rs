//! Tells an honest author why the judge's rules stopped their program.

use std::path::Path;

use super::Program;
use crate::model::Hint;
use crate::submissions::is_module_file;
use crate::text::file_name;

const DENIALS: &str = "permission denied|operation not permitted|eacces|eperm|accessdenied|\
    temporary failure in name";
const NOT_FOUND: &str = "symbol:|no such file|not found|no module named|cannot find|cannot load|\
    can't locate|undefined|does not exist";
const MOST_NEIGHBOURS: usize = 2000;

impl Program {
    /// Advice that follows from what a failed run printed.
    pub fn case_hints(&self, stderr: &str, confined: bool) -> Vec<Hint> {
        from_errors(stderr, self.lone_file.as_deref(), confined)
    }

    /// Advice for a program that fails. `on_all` is whether it passes no case.
    pub fn hints(&self, on_all: bool) -> Vec<Hint> {
        self.hints.iter().cloned().chain(on_all.then(|| self.opened_file()).flatten()).collect()
    }

    /// A file of its author's that it names. In C, opening one fails without a word.
    fn opened_file(&self) -> Option<Hint> {
        let file = self.lone_file.as_deref()?;
        let source = std::fs::read_to_string(file).ok()?;
        let opens = |line: &&str| ["open", "File", "stream"].iter().any(|call| line.contains(call));
        let lines =
            source.lines().filter(|line| !line.trim_start().starts_with(['/', '#'])).filter(opens);
        let mut literals = lines.flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2));
        let named = literals
            .find(|name| !name.starts_with("/dev/") && file.with_file_name(name).is_file())?;
        Some(Hint::OpensFile(named.into()))
    }
}

pub(super) fn from_errors(printed: &str, lone_file: Option<&Path>, confined: bool) -> Vec<Hint> {
    let lower = printed.to_lowercase();
    let is_denied = confined && DENIALS.split('|').any(|sign| lower.contains(sign));
    let neighbour = lone_file.and_then(|file| missing_neighbour(file, printed));
    neighbour.into_iter().chain(is_denied.then_some(Hint::Sandbox)).collect()
}

/// A file beside `file` that an error about something missing names.
fn missing_neighbour(file: &Path, printed: &str) -> Option<Hint> {
    let complains =
        |line: &&str| NOT_FOUND.split('|').any(|sign| line.to_lowercase().contains(sign));
    let is_break = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
    let complaints: Vec<_> =
        printed.lines().filter(complains).flat_map(|it| it.split(is_break)).collect();
    complaints.first()?;
    let folder = file.with_file_name(".");
    let mut neighbours =
        folder.read_dir().ok()?.flatten().take(MOST_NEIGHBOURS).map(|entry| entry.path());
    let neighbour = neighbours.find(|path| {
        let is_code = path.is_dir() || is_module_file(path) || path.extension() == file.extension();
        let stem = path.file_stem().unwrap_or_default();
        is_code && Some(stem) != file.file_stem() && complaints.contains(&&*stem.to_string_lossy())
    })?;
    Some(Hint::JudgedAlone(file_name(&neighbour)))
}
