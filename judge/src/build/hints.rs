//! Tells an honest author why the judge's rules stopped their program.

use std::path::Path;

use super::Program;
use super::clues::Clues;
use super::retries::first_error;
use crate::language::Language;
use crate::model::{Cause, Difference, Exit, Failure, Hint, NamedFiles, Outcome, Problem, Verdict};
use crate::text::{extension, file_name};

const DENIALS: &str = "permission denied|operation not permitted|eacces|eperm|accessdenied|\
    temporary failure in name";
const NOT_FOUND: &str = "symbol:|no such file|not found|no module named|cannot find|cannot load|\
    can't locate|undefined|does not exist|could not resolve|could not find|can't find|could not be found|unresolved reference|failed to open";
/// Other systems have these, and no library folder would.
const FOREIGN_HEADERS: [&str; 5] = ["conio.h", "windows.h", "stdafx.h", "intrin.h", "process.h"];
/// Errors that say nothing of a standard.
const PLAIN_MISTAKES: &str =
    "did you mean|;’|;'|`;`|at end of input|no such file|not found|ld returned|linker command";
/// Rust's errors for a path that leads nowhere. Each is followed by the name.
const NO_CRATE: [&str; 4] =
    ["unlinked crate `", "undeclared crate or module `", "missing crate `", "find crate for `"];
const MOST_NEIGHBOURS: usize = 2000;

impl Program {
    /// Advice that follows from what a failed run printed.
    pub fn case_hints(&self, stderr: &str, confined: bool) -> Vec<Hint> {
        let unknown = Language::default();
        let language = if self.main.is_some() { &self.row } else { &unknown };
        from_errors(stderr, language, self.lone_file.as_deref(), confined)
    }

    /// Advice for a program that fails some of these. It quotes the source, and never a case.
    pub fn hints(&self, problem: &Problem, outcomes: &[Outcome]) -> Vec<Hint> {
        let mut hints = self.hints.clone();
        let is_own_failure = |own: &&Outcome| own.verdict().is_failure() && own.is_authors();
        let failures: Vec<_> = outcomes.iter().filter(is_own_failure).collect();
        if failures.is_empty() {
            return hints;
        }
        // A function has no clues, but its compiler may have warned.
        let Some(clues) = self.clues() else { return [hints, self.warnings()].concat() };
        // The exit code of a `void main` is left to chance, so some cases may pass.
        if failures.iter().any(|own| has_exit_code(own)) && clues.source().has_void_main() {
            hints.push(Hint::VoidMain);
        } else if outcomes.iter().all(|own| own.verdict() != Verdict::Accepted) {
            hints.extend(
                bad_start(&clues, problem, &failures).or_else(|| bad_end(&clues, &failures)),
            );
        }
        hints.extend(self.warnings());
        hints
    }
}

/// What keeps a program that passes nothing from its input, or from its work.
fn bad_start(clues: &Clues, problem: &Problem, failures: &[&Outcome]) -> Option<Hint> {
    let is_silent = failures.iter().copied().all(printed_nothing);
    let has_ended_well = failures.iter().all(|own| own.verdict() == Verdict::WrongAnswer);
    let unstarted = if is_silent && has_ended_well { clues.missed_start() } else { None };
    let named = clues.opened_file(is_silent).filter(|_| problem.files == NamedFiles::default());
    let fragment = (is_silent && clues.is_fragment).then_some(Hint::NoMain);
    unstarted.or(named.map(Hint::OpensFile)).or(fragment)
}

/// What a program that passes nothing does wrong once it has answered.
fn bad_end(clues: &Clues, failures: &[&Outcome]) -> Option<Hint> {
    let (source, has_crashed) = (clues.source(), failures.iter().copied().all(has_exit_code));
    if source.asks_for_key() || has_crashed && source.reads_after_output() {
        return Some(Hint::WaitsForKey);
    }
    let is_by_choice = |own: &&Outcome| {
        let is_quiet = own.detail.as_ref().is_none_or(|detail| detail.stderr.is_empty());
        is_quiet && matches!(own.cause, Cause::FailedAtEnd(_))
    };
    (has_crashed && failures.iter().all(is_by_choice)).then_some(Hint::ExitCode)
}

fn has_exit_code(outcome: &Outcome) -> bool {
    let (Cause::Failed(failure) | Cause::FailedAtEnd(failure)) = outcome.cause else {
        return false;
    };
    matches!(failure, Failure::Exit(Exit::Code(_)))
}

fn printed_nothing(outcome: &Outcome) -> bool {
    let output = outcome.detail.as_ref().and_then(|detail| detail.output.as_ref());
    match &outcome.cause {
        Cause::Mismatch(found) => matches!(found.difference, Difference::NoOutput { .. }),
        Cause::Rejected { .. } | Cause::Failed(_) => output.is_none_or(|out| out.text.is_empty()),
        _ => false,
    }
}

pub(super) fn from_errors(
    printed: &str,
    language: &Language,
    lone_file: Option<&Path>,
    confined: bool,
) -> Vec<Hint> {
    let neighbour = lone_file.and_then(|file| missing_neighbour(file, printed, language));
    let denials = || printed.lines().filter(|line| has_any(line, DENIALS)).filter(|_| confined);
    let library = || {
        denials()
            .find_map(|line| denied_source(line, language))
            .or_else(|| printed.lines().find_map(|line| missing_header(line, language)))
    };
    let sandbox = || denials().next().map(|_| Hint::Sandbox);
    let package = || lone_file.and_then(|_| missing_crate(printed));
    neighbour.or_else(library).or_else(sandbox).or_else(package).into_iter().collect()
}

/// For a build that was held to one standard, and that another might have passed.
pub(super) fn fixed_standard(log: &str, language: &Language, debug: bool) -> Option<Hint> {
    first_error(log).filter(|error| !has_any(error, PLAIN_MISTAKES))?;
    language.fixed_standard(debug).map(Hint::FixedStandard)
}

fn missing_crate(printed: &str) -> Option<Hint> {
    // Rust offers the import for a standard module, such as `io`.
    let mut errors = printed.split("\nerror").filter(|error| !error.contains("consider importing"));
    let (_, rest) =
        errors.find_map(|error| NO_CRATE.iter().find_map(|sign| error.split_once(sign)))?;
    rest.split_once('`').map(|(name, _)| Hint::Crate(name.into()))
}

/// `signs` are in lower case, with `|` between them.
pub(super) fn has_any(text: &str, signs: &str) -> bool {
    let lower = text.to_lowercase();
    signs.split('|').any(|sign| lower.contains(sign))
}

/// The source file or the header that this line names last by its absolute path.
fn denied_source(line: &str, language: &Language) -> Option<Hint> {
    let mut paths = line.rsplit([':', '\'', '"', '`', '(', ')']).map(|it| Path::new(it.trim()));
    let file = paths.find(|it| it.is_absolute())?;
    let folder = file.parent()?.canonicalize().ok().map(|it| it.display().to_string());
    language.can_import(file).then(|| Hint::Library { file: file_name(file), folder })
}

/// As GCC and Clang word it.
fn missing_header(line: &str, language: &Language) -> Option<Hint> {
    let (_, error) = line.split_once("fatal error: ")?;
    let endings = [": No such file or directory", " file not found", ": Permission denied"];
    let name = endings.iter().find_map(|ending| error.strip_suffix(ending))?;
    let file = name.trim_matches('\'');
    let is_code = language.can_import(file.as_ref())
        || extension(file.as_ref()).is_empty() && file.contains('/');
    (is_code && !FOREIGN_HEADERS.contains(&&*file.to_lowercase()))
        .then(|| Hint::Library { file: file.into(), folder: None })
}

/// A file beside `file` that an error about something missing names.
fn missing_neighbour(file: &Path, printed: &str, language: &Language) -> Option<Hint> {
    let is_break = |c: char| !c.is_alphanumeric() && !"_-".contains(c);
    let lines = printed.lines().filter(|line| has_any(line, NOT_FOUND));
    let complaints: Vec<_> = lines.flat_map(|line| line.split(is_break)).collect();
    complaints.first()?;
    let folder = file.with_file_name(".");
    let mut neighbours =
        folder.read_dir().ok()?.flatten().take(MOST_NEIGHBOURS).map(|entry| entry.path());
    let neighbour = neighbours.find(|path| {
        let is_code = path.is_dir() || language.can_import(path);
        let stem = path.file_stem().unwrap_or_default();
        is_code && Some(stem) != file.file_stem() && complaints.contains(&&*stem.to_string_lossy())
    })?;
    Some(Hint::JudgedAlone(file_name(&neighbour)))
}
