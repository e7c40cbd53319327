//! Which file an `#include` means.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The standard's headers, and the usual ones of GCC and POSIX. One that ends in `/` is a folder.
const SYSTEM_HEADERS: &str = include_str!("system_headers.txt");
/// People whose compiler lacks it keep a copy, but every site has its own.
const EVERYTHING: &str = "bits/stdc++.h";

/// The user's folders of headers, in the order in which they are searched.
pub struct HeaderSearch {
    /// For `#include "…"` only.
    pub quoted: Vec<PathBuf>,
    /// For either kind, after the system's headers.
    pub any: Vec<PathBuf>,
    /// The libraries' source files, by their names without an extension.
    pub sources: HashMap<String, Vec<PathBuf>>,
}

/// A header as a source names it.
pub(super) struct HeaderName {
    pub path: String,
    pub is_quoted: bool,
}

pub(super) enum Found {
    File(PathBuf),
    System,
    Missing,
}

impl HeaderSearch {
    /// `beside` is the folder of the header that names it.
    pub(super) fn find(&self, name: &HeaderName, beside: Option<&Path>) -> Found {
        if name.path == EVERYTHING {
            return Found::System;
        }
        let in_folder = |folder: &Path| Some(folder.join(&name.path)).filter(|file| file.is_file());
        let near = beside.into_iter().chain(self.quoted.iter().map(PathBuf::as_path));
        if let Some(file) = near.filter(|_| name.is_quoted).find_map(in_folder) {
            return Found::File(file);
        }
        if is_system_header(&name.path) {
            return Found::System;
        }
        self.any.iter().find_map(|folder| in_folder(folder)).map_or(Found::Missing, Found::File)
    }
}

fn is_system_header(path: &str) -> bool {
    let top = path.split_inclusive('/').next();
    SYSTEM_HEADERS.split_whitespace().any(|known| Some(known) == top)
}
