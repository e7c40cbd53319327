//! Something that is ready to run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use memchr::memmem;

use super::drivers::Binding;
use super::library::Library;
use super::toolchain::Toolchain;
use crate::cache::{Entry, Key};
use crate::disk::{Snapshot, hash_file};
use crate::language::{Language, Template, Values};
use crate::model::{Hint, Limits, Result};
use crate::sandbox::{FORKED_SCRIPT, ForkServer, Job};
use crate::text::lossy;

static PROGRAMS: AtomicU64 = AtomicU64::new(0);

pub struct Program {
    /// The id of its language; or `executable` or `command`.
    pub language: String,
    /// Whether it was built with checks that cost time and memory.
    pub debug: bool,
    /// Its files, as they were when it was made ready.
    pub files: Snapshot,
    /// What its driver calls, if it is a function.
    pub binding: Option<Binding>,
    pub(super) start: Start,
    pub(super) values: Values,
    pub(super) toolchain: Toolchain,
    pub(super) library: Arc<Library>,
    pub(super) environment: Vec<String>,
    pub(super) readable: Vec<OsString>,
    pub(super) row: Language,
    /// The source file, if it was judged without its neighbours.
    pub(super) lone_file: Option<PathBuf>,
    /// Its main file in the copy, if it was built from sources by its row.
    pub(super) main: Option<PathBuf>,
    /// The copy that was built.
    pub(super) entry: Option<Entry>,
    /// What may explain any failure of it.
    pub(super) hints: Vec<Hint>,
    pub(super) fork_server: Option<ForkServer>,
    pub(super) series: u64,
    pub(super) key: Key,
    /// Files that are run where they lie, and so are not covered by `key`.
    pub(super) in_place: Vec<PathBuf>,
}

pub(super) enum Start {
    Template(Template),
    Words(Vec<OsString>),
}

impl Program {
    /// A program that is started by `start`, and has nothing else yet.
    pub(super) fn new(language: &Language, debug: bool, key: Key, start: Start) -> Self {
        Self {
            language: language.id.clone(),
            debug: debug && !language.debug_build.is_empty(),
            files: Snapshot::default(),
            binding: None,
            start,
            values: Values::default(),
            toolchain: Toolchain::default(),
            library: Arc::default(),
            environment: language.environment(debug),
            readable: Vec::new(),
            row: language.clone(),
            lone_file: None,
            main: None,
            entry: None,
            hints: Vec::new(),
            fork_server: None,
            series: PROGRAMS.fetch_add(1, Ordering::Relaxed),
            key,
            in_place: Vec::new(),
        }
    }

    pub fn job(&self, limits: Limits) -> Job {
        let values = self.values.clone().with_memory(limits.memory);
        let words = match &self.start {
            Start::Template(template) => template.fill(&values),
            Start::Words(words) => words.clone(),
        };
        // `{keep}` is the build's alone.
        let own = self.environment.iter().filter(|line| !line.contains("{keep}"));
        let mut job = Job {
            environment: self.toolchain.environment(own, &values),
            readable: self.readable.clone(),
            series: Some(self.series),
            named_streams: self.row.named_streams,
            fork_server: self.fork_server.clone(),
            ..Job::new(self.toolchain.resolve(words), limits)
        };
        self.library.add_to_path(&self.row, &mut job);
        job
    }

    /// The copy of its sources and the files beside them; for a `run` script, with what `build` made.
    pub fn own_folder(&self) -> Option<PathBuf> {
        let (entry, main) = self.entry.as_ref().zip(self.main.as_ref())?;
        Some(entry.path().join(if main == Path::new("run") { "out" } else { "src" }))
    }

    /// Changes whenever its sources, its toolchain or its flags do.
    pub fn digest(&self) -> Result<String> {
        let add = |key: Key, file: &PathBuf| hash_file(file).map(|hash| key.with(hash.as_bytes()));
        Ok(self.in_place.iter().try_fold(self.key.clone(), add)?.name())
    }

    /// Whether `--debug` would build it in another way.
    pub fn has_checked_build(&self) -> bool {
        !self.row.debug_build.is_empty()
    }

    pub fn ran_out_of_memory(&self, stderr: &[u8]) -> bool {
        self.row.out_of_memory.iter().any(|sign| memmem::find(stderr, sign.as_bytes()).is_some())
    }

    /// What it printed, with paths as the author knows them.
    pub fn localise(&self, printed: &[u8]) -> String {
        let mut text = match &self.entry {
            Some(entry) => without_cache_paths(printed, entry.path()),
            None => lossy(printed),
        };
        if let Some(main) = self.main.as_ref().filter(|_| self.fork_server.is_some()) {
            text = text.replace(FORKED_SCRIPT, &main.to_string_lossy());
        }
        self.library.localise(text)
    }
}

pub(super) fn without_cache_paths(printed: &[u8], entry: &Path) -> String {
    let entry = entry.display();
    let prefixes =
        [format!("file://{entry}/src/"), format!("{entry}/src/"), format!("{entry}/out/")];
    let mut text = prefixes.iter().fold(lossy(printed), |text, prefix| text.replace(prefix, ""));
    // Lua puts `...` in the place of a long path's start.
    if text.contains("...") {
        let ends = (1..=prefixes[1].len() - "/src/".len()).filter_map(|at| prefixes[1].get(at..));
        text = ends.fold(text, |text, end| text.replace(&format!("...{end}"), ""));
    }
    text
}
