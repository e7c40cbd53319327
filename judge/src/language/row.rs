//! One language: how its programs are recognised, built and run.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::retry::Retry;
use super::template::Template;
use crate::model::{Error, Result};
use crate::text::{extension, is_header};

/// For a row that gives no `imports`.
const USUAL_IMPORTS: [&str; 7] = ["import", "from", "include", "require", "use", "source", "load"];
const STANDARD_FLAGS: [&str; 3] = ["-std=", "--std=", "--edition"];

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Language {
    #[serde(skip)]
    pub id: String,
    pub name: String,
    pub extensions: Vec<String>,
    /// Programs that count as this language's when a candidate is a command.
    pub commands: Vec<String>,
    /// Prints where the toolchain really lies, behind any shim.
    pub locate: Template,
    /// Programs that the compiler calls.
    pub needs: Vec<String>,
    /// More that the toolchain reads. `*` matches any part of a name.
    pub read: Vec<String>,
    pub build: Template,
    pub debug_build: Template,
    /// What else to try, if the sources do not build.
    pub retries: Vec<Retry>,
    /// Whether the user has replaced that command, and not the `retries` that were made for it.
    #[serde(skip)]
    pub has_own_build: bool,
    #[serde(skip)]
    pub has_own_debug_build: bool,
    pub run: Template,
    /// For the compiler; or for the interpreter, if nothing is compiled.
    pub flags: Template,
    pub debug_flags: Template,
    /// Library folders. A relative one starts at the source's folder.
    pub include: Vec<String>,
    /// The variable that lists where its modules lie. Without one, libraries are linked beside the sources.
    pub library_path: String,
    /// Whether its runtime follows `/dev/stdin` and the like by itself, and so must find real files there.
    pub named_streams: bool,
    pub env: Vec<String>,
    pub debug_env: Vec<String>,
    /// Stands in for the flags of `run` when a candidate is a command.
    pub command_env: Vec<String>,
    /// The text of the file `{prelude}`.
    pub prelude: String,
    /// Added to the sources, unless they have a file of that name.
    pub default_files: BTreeMap<String, String>,
    /// Whether `read` is the user's own, and so may name a library that they edit.
    #[serde(skip)]
    pub reads_own_files: bool,
    /// Whether the user has given it its extensions, which a `#!` line then cannot overrule.
    #[serde(skip)]
    pub is_chosen: bool,
    pub build_seconds: Option<u32>,
    pub build_memory_mib: Option<u32>,
    /// Text that only a program's main file has.
    pub main_marker: String,
    /// What starts a comment, and after a space what ends it, if not the line's end.
    pub comments: Vec<String>,
    /// The words that start an import.
    pub imports: Vec<String>,
    /// The extensions of files that are imported, but are never programs.
    pub modules: Vec<String>,
    /// What the runtime prints when it runs out of memory.
    pub out_of_memory: Vec<String>,
    /// A program that does nothing, to tell whether the toolchain works.
    pub trial: Option<String>,
}

impl Language {
    pub fn owns(&self, file: &Path) -> bool {
        self.extensions.contains(&extension(file))
    }

    /// Whether both take the same sources, as CPython and PyPy do.
    pub fn shares_sources_with(&self, other: &Self) -> bool {
        self.extensions.iter().any(|extension| other.extensions.contains(extension))
    }

    /// Whether this is one of its sources, or a header or another module.
    pub fn can_import(&self, file: &Path) -> bool {
        self.owns(file)
            || self.has_headers() && is_header(file)
            || self.modules.contains(&extension(file))
    }

    pub fn is_import_word(&self, word: &str) -> bool {
        match &self.imports[..] {
            [] => USUAL_IMPORTS.contains(&word),
            // Pascal has no letter case.
            own => own.iter().any(|known| known.eq_ignore_ascii_case(word)),
        }
    }

    /// Whether its compiler is given several files, which then use each other without an import.
    pub fn links(&self) -> bool {
        self.build.mentions("{sources}")
    }

    /// Whether `run` starts the program that this row starts, in any version.
    pub(super) fn is_started_as(&self, run: &Template) -> bool {
        let [own, other] = [&self.run, run].map(|run| Path::new(run.tool().unwrap_or_default()));
        self.is_run_by(other) || unversioned(own) == unversioned(other)
    }

    /// Whether this is its interpreter, in any version: `python3.12`.
    pub(super) fn is_run_by(&self, program: &Path) -> bool {
        self.commands.iter().any(|command| Some(&**command) == unversioned(program))
    }

    /// Whether a program is started by the name of a class, as in Java.
    pub fn has_classes(&self) -> bool {
        self.run.mentions("{class}")
    }

    /// Whether its programs `#include` headers, as in C.
    pub fn has_headers(&self) -> bool {
        self.extensions.iter().any(|it| it == "c" || it == "cpp")
    }

    /// With the keys of `change` in the place of its own.
    pub(super) fn changed(self, id: String, change: toml::Table) -> Result<Self> {
        let mut table =
            toml::Table::try_from(&self).map_err(|cause| Error::new(cause.to_string()))?;
        let reads_own_files = change.contains_key("read");
        let is_replaced = |key| change.contains_key(key) && !change.contains_key("retries");
        let (has_own_build, has_own_debug_build) =
            (is_replaced("build"), is_replaced("debug_build"));
        let checks_syntax = !self.build.is_empty()
            && !self.compiles()
            && self.build.tool() == self.run.tool()
            && !change.contains_key("build");
        table.extend(change);
        let mut row: Self =
            table.try_into().map_err(|cause: toml::de::Error| Error::new(cause.message()))?;
        if row.extensions.is_empty() || row.run.is_empty() {
            return Err(Error::new(format!("the language `{id}` needs `extensions` and `run`"))
                .help(
                    "for example, `extensions = [\"awk\"]` and `run = \"awk -f {src}/{main}\"`",
                ));
        }
        for extension in row.extensions.iter_mut().chain(&mut row.modules) {
            *extension = extension.trim_start_matches('.').to_lowercase();
        }
        // Another version of the interpreter may know another syntax.
        if checks_syntax && self.is_started_as(&row.run) {
            row.build = row.build.with_tool_of(&row.run);
        }
        if row.name.is_empty() {
            row.name.clone_from(&id);
        }
        Ok(Self { id, reads_own_files, has_own_build, has_own_debug_build, ..row })
    }

    /// `retried` are the flags of the retries so far.
    pub fn build_command(&self, debug: bool, retried: &[String]) -> Template {
        let command = if self.uses_debug_build(debug) { &self.debug_build } else { &self.build };
        let takes_flags = self.compiles() && !command.is_empty() || command.mentions("{flags}");
        let own = if takes_flags { self.flags(debug) } else { Vec::new() };
        let flags = [&own, retried].concat();
        let is_retried =
            |flag: &&String| self.retries.iter().any(|retry| retry.flags.sets_option_of(flag));
        let overruling = Vec::from_iter(flags.iter().filter(is_retried).cloned());
        command.without_options(&overruling).with_flags(&flags, usize::MAX)
    }

    /// Those that fit its command, and would overrule none of the user's flags.
    pub fn open_retries(&self, debug: bool) -> Vec<&Retry> {
        let is_own = if self.uses_debug_build(debug) {
            self.has_own_debug_build
        } else {
            self.has_own_build
        };
        let flags = self.flags(debug);
        self.retries.iter().filter(|retry| !is_own && !retry.is_settled_by(&flags)).collect()
    }

    /// The flag that holds its builds to one standard, such as `-std=c++17`.
    pub fn fixed_standard(&self, debug: bool) -> Option<String> {
        let command = self.build_command(debug, &[]);
        let flag = command
            .words()
            .iter()
            .rfind(|word| STANDARD_FLAGS.iter().any(|start| word.starts_with(start)))?;
        let may_change =
            self.open_retries(debug).iter().any(|retry| retry.flags.sets_option_of(flag));
        (!may_change).then(|| flag.clone())
    }

    fn uses_debug_build(&self, debug: bool) -> bool {
        debug && !self.debug_build.is_empty()
    }

    pub fn run_command(&self, debug: bool) -> Template {
        let takes_flags = !self.compiles() || self.run.mentions("{flags}");
        self.run.with_flags(&if takes_flags { self.flags(debug) } else { Vec::new() }, 1)
    }

    pub fn flags(&self, debug: bool) -> Vec<String> {
        [self.flags.words(), if debug { self.debug_flags.words() } else { &[] }].concat()
    }

    /// Whether its build makes something, rather than only check the syntax.
    fn compiles(&self) -> bool {
        self.build.mentions("{out}")
    }

    pub fn environment(&self, debug: bool) -> Vec<String> {
        self.env.iter().chain(self.debug_env.iter().filter(|_| debug)).cloned().collect()
    }
}

/// `python3.12` gives `python`.
pub(super) fn unversioned(program: &Path) -> Option<&str> {
    Some(program.file_name()?.to_str()?.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}
