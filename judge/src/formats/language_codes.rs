//! Kattis's codes for languages, and the ids of our rows.

/// A code and one of its ids, where they differ. Of an id's codes, the first is exported.
const RENAMED: [(&str, &str); 4] = [
    ("python3", "python"),
    ("python3", "pypy"),
    ("python3numpy", "python"),
    ("python3numpy", "pypy"),
];
/// Languages with a library, and the same ones without it.
const WITH_LIBRARY: [(&str, &str); 3] = [("cgmp", "c"), ("cppgmp", "cpp"), ("javaalgs4", "java")];

pub fn ids_of(code: &str) -> Vec<&str> {
    let pairs = RENAMED.into_iter().chain(WITH_LIBRARY);
    let ids: Vec<_> = pairs.filter(|(known, _)| *known == code).map(|(_, id)| id).collect();
    if ids.is_empty() { vec![code] } else { ids }
}

pub fn code_of(id: &str) -> &str {
    RENAMED.into_iter().find(|(_, known)| *known == id).map_or(id, |(code, _)| code)
}
