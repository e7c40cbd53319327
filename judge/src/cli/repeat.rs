//! Spells flags again, for a command that the user can paste.

use std::ffi::OsStr;

use crate::text::shell_quote;

/// `name value` for each of the values.
pub fn flag(name: &str, values: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Vec<String> {
    values
        .into_iter()
        .flat_map(|value| [name.into(), value.as_ref().display().to_string()])
        .collect()
}

/// Each word after a space, quoted for a shell.
pub fn spelled(words: Vec<String>) -> String {
    words.iter().map(|word| format!(" {}", shell_quote(word))).collect()
}
