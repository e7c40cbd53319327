//! A text in the input description's language, and its place in a file.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::Error;

/// Starts a comment that holds such a constraint.
pub const UNREAD: &str = "# unread:";

/// An input description or a group's rule, unparsed, with enough of its file to point into it.
#[derive(Debug, Clone, Default)]
pub struct Description {
    pub text: String,
    pub file: PathBuf,
    pub file_text: Arc<str>,
    /// For each byte of `text`, and for its end, the offset in `file_text`.
    pub offsets: Vec<usize>,
}

impl Description {
    /// The constraints that an import did not understand. An input that fits the rest may be invalid.
    pub fn unread(&self) -> Vec<String> {
        let comments = self.text.lines().filter_map(|line| line.trim().strip_prefix(UNREAD));
        comments.map(|constraint| constraint.trim().into()).collect()
    }

    /// Shows `error` at the place in the file of the bytes `span` of the description.
    pub fn locate(&self, error: Error, span: Range<usize>) -> Error {
        let offset = |at: usize| self.offsets.get(at).or(self.offsets.last()).copied().unwrap_or(0);
        error.at(&self.file, &self.file_text, offset(span.start)..offset(span.end))
    }
}
