//! A command with `{placeholders}`. It is split into words before they are filled in, and no shell
//! sees it, so a file's name is never anything but a name.

use std::ffi::{OsStr, OsString};

use serde::{Deserialize, Serialize};

use crate::text::list_names;

const PLACEHOLDERS: &str = "prelude tool home src out keep main sources flags class memory_mib \
    heap_mib heap_hex young_mib stack_kib";

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Written")]
pub struct Template(Vec<String>);

#[derive(Deserialize)]
#[serde(untagged, expecting = "a command is a string, or an array of its words")]
enum Written {
    Line(String),
    Words(Vec<String>),
}

/// What the placeholders stand for.
#[derive(Debug, Clone, Default)]
pub struct Values {
    named: Vec<(&'static str, OsString)>,
    /// `{sources}`, as a word of its own, becomes one word for each.
    pub sources: Vec<OsString>,
}

impl TryFrom<Written> for Template {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let words = match written {
            Written::Line(line) => {
                shlex::split(&line).ok_or("a quote in this command is never closed")?
            }
            Written::Words(words) => words,
        };
        let opened = words.iter().flat_map(|word| word.split('{').skip(1));
        let braced = opened.filter_map(|rest| Some(rest.split_once('}')?.0));
        let known = || PLACEHOLDERS.split(' ');
        let is_name = |name: &&str| {
            name.len() > 1 && name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_')
        };
        if let Some(unknown) = braced.filter(is_name).find(|name| !known().any(|it| it == *name)) {
            let known = list_names(known());
            return Err(format!("unknown placeholder `{{{unknown}}}`; there are {known}"));
        }
        Ok(Self(words))
    }
}

impl Template {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn words(&self) -> &[String] {
        &self.0
    }

    /// The program to look for, unless the command runs something that was built.
    pub fn tool(&self) -> Option<&str> {
        self.0.first().map(String::as_str).filter(|word| !word.starts_with('{'))
    }

    pub fn mentions(&self, placeholder: &str) -> bool {
        self.0.iter().any(|word| word.contains(placeholder))
    }

    /// With `flags` in the place of `{flags}`; or if it has none, before the word at `index`.
    pub(super) fn with_flags(&self, flags: &[String], index: usize) -> Self {
        let marked = self.0.iter().position(|word| word == "{flags}");
        let (mut words, index) = (self.0.clone(), index.min(self.0.len()));
        words.splice(marked.map_or(index..index, |at| at..at + 1), flags.iter().cloned());
        Self(words)
    }

    /// Whether one of its words gives a value to the same option as `flag`, such as `-std`.
    pub fn sets_option_of(&self, flag: &str) -> bool {
        option_of(flag).is_some() && self.0.iter().any(|word| option_of(word) == option_of(flag))
    }

    /// Without any `-option=value` whose option is in `flags`. Some compilers refuse a second value.
    pub(super) fn without_options(&self, flags: &[String]) -> Self {
        let flags = Self(flags.to_vec());
        let is_kept = |word: &&String| !(word.contains('=') && flags.sets_option_of(word));
        Self(self.0.iter().filter(is_kept).cloned().collect())
    }

    /// With the program of `other` in the place of its own.
    pub(super) fn with_tool_of(&self, other: &Self) -> Self {
        Self(other.0.iter().take(1).chain(self.0.iter().skip(1)).cloned().collect())
    }

    pub fn fill(&self, values: &Values) -> Vec<OsString> {
        let words = |word: &String| {
            if word == "{sources}" { values.sources.clone() } else { vec![values.fill(word)] }
        };
        self.0.iter().flat_map(words).collect()
    }
}

/// `-std=c++17` and `--std` both give `std`.
fn option_of(flag: &str) -> Option<&str> {
    flag.strip_prefix('-')?.trim_start_matches('-').split('=').next()
}

impl Values {
    pub fn with(mut self, name: &'static str, value: impl AsRef<OsStr>) -> Self {
        self.named.push((name, value.as_ref().into()));
        self
    }

    /// Sizes for a runtime's own flags, so that its garbage alone never fills the memory limit.
    pub fn with_memory(self, bytes: u64) -> Self {
        /// What a JVM or Node needs beside its heap.
        const RUNTIME_MIB: u64 = 48;
        let memory = (bytes >> 20).max(16);
        let heap = memory.saturating_sub(RUNTIME_MIB + memory / 32).max(memory / 2);
        // A little under the real stack, so that the runtime's own check comes first.
        let stack_kib = (memory.min(1024) - 1) << 10;
        let sizes = [
            ("memory_mib", memory),
            ("heap_mib", heap),
            ("young_mib", (heap / 10).clamp(2, 64)),
            ("stack_kib", stack_kib),
        ];
        // .NET needs less beside its heap, and its heap never grows past this size.
        let hard_limit = memory.saturating_sub(32).max(memory / 2) << 20;
        let values = self.with("heap_hex", format!("{hard_limit:#x}"));
        sizes.into_iter().fold(values, |values, (name, size)| values.with(name, size.to_string()))
    }

    pub fn fill(&self, word: &str) -> OsString {
        let mut pieces = word.split('{');
        let mut filled = OsString::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let (name, rest) = piece.split_once('}').unwrap_or_default();
            match self.named.iter().find(|(known, _)| *known == name) {
                Some((_, value)) => filled.extend([value.as_os_str(), rest.as_ref()]),
                None => filled.extend([OsStr::new("{"), piece.as_ref()]),
            }
        }
        filled
    }
}
