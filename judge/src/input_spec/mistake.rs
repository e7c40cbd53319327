//! What can be wrong with a description.

use std::fmt;
use std::ops::Range;

/// The way out for whatever a description cannot say.
pub(super) const UNSUPPORTED: &str = "a description cannot say this; under [input], \
    name a `validator` that checks it and a `generator` that meets it";

/// Bytes of a description's text.
pub(super) type Span = Range<usize>;

/// Something wrong with a description, or missing from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub span: Span,
    pub message: String,
    /// How to put it right.
    pub help: String,
}

/// Fails with a `Mistake`.
pub(super) fn refuse<T>(span: &Span, message: &str, help: &str) -> Result<T, Mistake> {
    Err(Mistake { span: span.clone(), message: message.into(), help: help.into() })
}

/// The known word that `word` is most likely a slip for.
pub(super) fn nearest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let distance =
        |known: &&str| strsim::damerau_levenshtein(&word.to_lowercase(), &known.to_lowercase());
    known.into_iter().min_by_key(distance).filter(|known| distance(known) <= word.len() / 3)
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.help)
    }
}
