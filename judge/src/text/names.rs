//! Names in messages: matching them loosely, suggesting them and quoting them.

use std::collections::BTreeSet;
use std::path::Path;

use super::words::fold_name;

/// In bytes, which leaves room in a file's name for a number and the extension.
const LONGEST_NAME: usize = 200;

/// Up to three of `known` that resemble `name`, the closest first.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let name: String = fold_name(name).chars().take(100).collect();
    let likeness = |other: &str| {
        let other: String = fold_name(other).chars().take(100).collect();
        let contained =
            name.len().min(other.len()) > 2 && (other.contains(&name) || name.contains(&other));
        strsim::normalized_damerau_levenshtein(&name, &other).max(if contained { 0.6 } else { 0.0 })
    };
    let mut scored: Vec<_> = known.into_iter().map(|other| (likeness(other), other)).collect();
    scored.retain(|&(score, _)| score >= 0.5);
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().take(3).map(|(_, other)| other).collect()
}

/// Advice for a name that is none of `known`: the nearest, or else `all` and the whole list.
pub fn suggest<'a>(
    name: &str,
    known: impl IntoIterator<Item = &'a str> + Clone,
    all: &str,
) -> String {
    match nearest(name, known.clone())[..] {
        [] => format!("{all} {}", list_names(known)),
        ref near => format!("did you mean {}?", list_names(near).replace(", ", " or ")),
    }
}

/// The names in backticks, as many as fit in a message.
pub fn list_names<T: AsRef<str>>(names: impl IntoIterator<Item = T>) -> String {
    const SHOWN: usize = 12;
    let mut names: Vec<_> = names.into_iter().map(|name| format!("`{}`", name.as_ref())).collect();
    if names.len() > SHOWN + 1 {
        let rest = names.split_off(SHOWN).len();
        return format!("{} and {rest} more", names.join(", "));
    }
    names.join(", ")
}

/// Lower-case words with hyphens, of at most `bytes`: a name for a file or a folder. It may be empty.
pub fn hyphenate(text: &str, is_letter: fn(&char) -> bool, bytes: usize) -> String {
    let lower = text.to_lowercase();
    let words = lower.split(|c| !is_letter(&c)).filter(|word| !word.is_empty());
    let joined = words.collect::<Vec<_>>().join("-");
    joined[..joined.floor_char_boundary(bytes)].trim_end_matches('-').into()
}

/// A name that every system can hold, and that is not among those `taken` in any letter case.
pub fn safe_name(name: &str, ending: &str, taken: &mut BTreeSet<String>) -> String {
    let is_safe = |it: char| it.is_alphanumeric() || " -_.,()'".contains(it) || is_accent(it);
    let name: String = name.chars().map(|it| if is_safe(it) { it } else { '_' }).collect();
    let name = name[..name.floor_char_boundary(LONGEST_NAME)].trim_start_matches(['.', '-', ' ']);
    let name = if name.is_empty() { "_" } else { name };
    let mut names = (1..).map(|number| match number {
        1 => format!("{name}{ending}"),
        _ => format!("{name} ({number}){ending}"),
    });
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}

/// macOS writes `é` as a letter and one of these.
fn is_accent(character: char) -> bool {
    ('\u{300}'..='\u{36f}').contains(&character)
}

/// `1 case`, `2 cases`.
pub fn plural(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// One word of a command that is safe to paste into a shell.
pub fn shell_quote(word: &str) -> String {
    if !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "-_./=:+,@".contains(c)) {
        return word.to_owned();
    }
    if super::printable(word) == word {
        return format!("'{}'", word.replace('\'', r"'\''"));
    }
    format!("$'{}'", word.as_bytes().escape_ascii())
}

/// The last part of a path.
pub fn file_name(path: &Path) -> String {
    super::lossy(path.file_name().unwrap_or_default().as_encoded_bytes())
}

/// A file's name without its extension.
pub fn file_stem(path: &Path) -> String {
    super::lossy(path.file_stem().unwrap_or_default().as_encoded_bytes())
}

/// The folder that holds a file. It is empty for a bare name.
pub fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

/// A file's extension in lower case; empty if it has none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether this is a C or C++ header.
pub fn is_header(path: &Path) -> bool {
    matches!(extension(path).as_str(), "h" | "hh" | "hpp" | "hxx")
}

/// The first line that is not blank.
pub fn first_line(text: &str) -> Option<&str> {
    text.lines().find(|line| !line.trim().is_empty())
}
