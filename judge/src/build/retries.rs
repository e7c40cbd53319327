//! Reads a failed build's errors, to choose the next of a row's `retries` and the errors to show.

use std::collections::HashSet;

use crate::language::Retry;
use crate::model::BuildFailure;
use crate::source::Sources;
use crate::text::file_name;

/// The retries of one build.
pub(super) struct Retries<'a> {
    untried: Vec<&'a Retry>,
    /// Of all that have been taken. They add up, as a program may need a standard and a higher limit.
    pub flags: Vec<String>,
    /// The one under way, and the error that it is meant to mend.
    current: Option<(&'a Retry, Option<String>)>,
    /// The failure so far that tells the author most.
    pub shown: BuildFailure,
}

impl<'a> Retries<'a> {
    pub fn new(untried: Vec<&'a Retry>) -> Self {
        Self { untried, flags: Vec::new(), current: None, shown: BuildFailure::default() }
    }

    pub fn has_begun(&self) -> bool {
        self.current.is_some()
    }

    /// Whether the retry under way has not mended the error that called for it.
    pub fn has_same_error(&self, failure: &BuildFailure) -> bool {
        matches!(&self.current, Some((_, Some(cause))) if first_error(&failure.log) == Some(cause))
    }

    /// `failures` has one for each list of files that was tried. Gives whether they call for a retry.
    pub fn go_on_after(&mut self, failures: &[BuildFailure], sources: &Sources) -> bool {
        let [with_all_files, with_fewer @ ..] = failures else { return false };
        let is_better = |retry| tells_more(retry, &with_all_files.log, &self.shown.log, sources);
        if self.current.as_ref().is_none_or(|(retry, _)| is_better(retry)) {
            self.shown = with_all_files.clone();
        }
        // The second list has no stray files, whose errors would mislead.
        for failure in with_fewer.first().into_iter().chain([with_all_files]) {
            if let Some(retry) = self.take_for(&failure.log) {
                self.current = Some((retry, first_error(&failure.log).map(String::from)));
                return true;
            }
        }
        false
    }

    /// Takes the first that `log` calls for, unless that one says to stop.
    fn take_for(&mut self, log: &str) -> Option<&'a Retry> {
        let errors = from_first_error(log);
        let place = self.untried.iter().position(|retry| retry.is_called_for(errors))?;
        if self.untried[place].flags.is_empty() {
            return None;
        }
        let taken = self.untried.remove(place);
        self.flags.retain(|flag| !taken.flags.sets_option_of(flag));
        self.flags.extend_from_slice(taken.flags.words());
        // Once an option is changed, a guess at it would only compile a plain mistake again. So would
        // a superset of the first try, which would bring back the first error.
        let is_spent = |retry: &Retry| retry.when.is_empty() || retry.superset;
        self.untried.retain(|retry| !(retry.is_settled_by(&self.flags) && is_spent(retry)));
        Some(taken)
    }
}

/// Whether the errors of `retry` tell the author more than the `earlier` ones. An older standard
/// finds fault with sound code, so its errors count only if they are some of the earlier ones.
fn tells_more(retry: &Retry, log: &str, earlier: &str, sources: &Sources) -> bool {
    // A compiler that does not know the flags never gets to a source.
    let has_started = sources.files.keys().any(|name| log.contains(&file_name(name)));
    let [new, old] = [log, earlier].map(|log| error_lines(log).collect::<HashSet<_>>());
    has_started && new != old && (retry.superset || new.is_subset(&old))
}

pub(super) fn first_error(log: &str) -> Option<&str> {
    error_lines(log).next()
}

/// All of `log`, if no line of it is marked as an error.
fn from_first_error(log: &str) -> &str {
    let before = log.split_inclusive('\n').take_while(|line| !is_error(line));
    let rest = &log[before.map(str::len).sum()..];
    if rest.is_empty() { log } else { rest }
}

fn error_lines(log: &str) -> impl Iterator<Item = &str> {
    log.lines().filter(|line| is_error(line))
}

/// As GCC, Clang and Rust mark one. An indented line quotes the source.
fn is_error(line: &str) -> bool {
    line.starts_with("error") || !line.starts_with(' ') && line.contains(" error: ")
}
