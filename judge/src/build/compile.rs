//! Builds source files by their language's row, through the cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::clues::Clues;
use super::command::can_be_started;
use super::drivers::{Attached, attach};
use super::failures::has_passing_fault;
use super::hints::fixed_standard;
use super::program::Start;
use super::recipe::Recipe;
use super::retries::Retries;
use super::shared::Offer;
use super::{Build, BuildOptions, Builder, Program, java, units, warnings};
use crate::cache::Entry;
use crate::disk::Snapshot;
use crate::language::{Language, Values};
use crate::model::{AtPath, BuildFailure, Event, Result};
use crate::source::{Outline, Sources};
use crate::text::{extension, file_stem};

impl Builder {
    pub(super) fn compile(
        &self,
        sources: Sources,
        language: &Language,
        options: &BuildOptions,
    ) -> Result<Build> {
        let secrets = self.secrets(&options.problem.secrets, Some(&sources.origin));
        let mut recipe = self.recipe(language, options.debug, secrets)?;
        recipe.options = Some(options);
        if options.is_solution {
            recipe.library =
                self.library(language, Some(&sources.origin), &options.problem.secrets)?;
        }
        recipe.compile(sources)
    }
}

impl Recipe<'_> {
    pub(super) fn compile(&self, mut sources: Sources) -> Result<Build> {
        let language = self.language;
        prepare(&mut sources, language);
        let hints =
            if language.has_classes() { java::force_utf8(&mut sources) } else { Vec::new() };
        let problem =
            self.options.filter(|options| options.is_solution).map(|options| options.problem);
        let attached = match problem {
            Some(problem) => attach(&mut sources, language, &self.toolchain.readable, problem)?,
            None => Ok(Attached::default()),
        };
        let attached = match attached {
            Ok(attached) => attached,
            Err(failure) => return Ok(Err(failure)),
        };
        let mut class = Ok(String::new());
        if language.has_classes() {
            class = java::main_class(&mut sources, language);
        }
        let class_name = class.as_deref().unwrap_or_default();
        let values = |entry: &Path, units: &[PathBuf]| {
            self.values(entry, &sources.main, units).with("class", class_name)
        };
        let key = self.key_of(&sources);

        let entry = self.cached_build(&key, |entry| {
            let tries =
                self.unit_lists(&sources).iter().map(|units| values(entry, units)).collect();
            let result = self.compile_in(entry, &sources, tries)?;
            if let Err(failure) = &result {
                // An error takes the place of the failure, which is then not remembered.
                self.try_building(&sources, failure)?;
            }
            let start = class
                .clone()
                .and_then(|_| check_start(language, &values(entry, &[]), &sources.main));
            Ok(result.and(start.map_err(|log| BuildFailure { log, ..BuildFailure::default() })))
        })?;
        let lone_file = Some(sources.origin.clone()).filter(|origin| origin.is_file());
        let entry = match entry {
            Ok(entry) => entry,
            Err(failure) => {
                let (log, hints) = (self.library.localise(failure.log), [hints, failure.hints]);
                let log = match &attached.errors {
                    Some(errors) => errors.reword(&log),
                    None => log,
                };
                let failure = BuildFailure { log, hints: hints.concat(), ..failure };
                let mut failure = self.explained(failure, lone_file.as_deref());
                if failure.hints.is_empty() {
                    failure.hints.extend(fixed_standard(&failure.log, self.language, self.debug));
                }
                if attached.binding.is_some() {
                    return Ok(Err(failure));
                }
                let clues = Clues::new(&sources.main, sources.main_content(), language);
                return Ok(Err(clues.explain(failure)));
            }
        };
        let start = Start::Template(language.run_command(self.debug));
        let units = match language.run.mentions("{sources}") {
            true => self.unit_lists(&sources).swap_remove(0),
            false => Vec::new(),
        };
        let started = attached.script.as_ref().unwrap_or(&sources.main);
        let values = self.values(entry.path(), started, &units).with("class", class_name);
        Ok(Ok(Program {
            files: Snapshot::of(entry.contents.iter().chain(&self.toolchain.prelude).cloned()),
            values,
            readable: self.readable(&[entry.path().into()]),
            toolchain: self.toolchain.clone(),
            library: self.library.clone(),
            lone_file,
            // The clues in a main file are about whole programs.
            main: attached.binding.is_none().then(|| sources.main.clone()),
            fork_server: self.fork_server(attached.binding.is_some())?,
            binding: attached.binding,
            entry: Some(entry),
            hints,
            ..Program::new(language, self.debug, key, start)
        }))
    }

    /// Builds a copy of `sources` in `entry`, with the shared part if there is one.
    fn compile_in(
        &self,
        entry: &Path,
        sources: &Sources,
        mut tries: Vec<Values>,
    ) -> Result<Result<(), BuildFailure>> {
        let (written, out) = (sources.write(&entry.join("src"))?, entry.join("out"));
        fs::create_dir(&out).at_path("create", &out)?;
        self.library.link(&entry.join("src"), sources, &tries[0].sources, self.language)?;
        if self.command().is_empty() {
            return Ok(Ok(()));
        }
        if let Some(options) = self.options {
            (options.events)(Event::Compiling);
        }
        self.reuse_driver(entry, sources, &mut tries)?;
        let result = self.try_each(entry, sources, &tries)?;
        written.check()?;
        if self.builder.sandbox.ignores_chmod()? {
            make_executable(&out);
        }
        result.iter().try_for_each(|log| warnings::keep(log, entry))?;
        Ok(result.map(drop))
    }

    /// Runs the compiler with each of `tries` until one builds, and gives what it printed. If none
    /// does, it starts again with each retry that the errors call for.
    fn try_each(
        &self,
        entry: &Path,
        sources: &Sources,
        tries: &[Values],
    ) -> Result<Result<String, BuildFailure>> {
        let mut retries = Retries::new(self.language.open_retries(self.debug));
        loop {
            let (recipe, mut failures) = (self.retried_with(&retries.flags), Vec::new());
            let mut offer = recipe.offer(sources);
            for values in tries {
                let failure = match recipe.try_once(entry, sources, values, &mut offer)? {
                    Err(failure) if failure.ending.is_none() => failure,
                    result => return Ok(result),
                };
                // Earlier errors must not be remembered in the place of what may be the machine's fault.
                let is_first = !retries.has_begun() && failures.is_empty();
                if !is_first && has_passing_fault(&failure) {
                    return Ok(Err(failure));
                }
                let is_unmended = retries.has_same_error(&failure);
                failures.push(failure);
                if is_unmended {
                    break;
                }
            }
            if !retries.go_on_after(&failures, sources) {
                return Ok(Err(retries.shown));
            }
        }
    }

    /// Runs the compiler with the shared part; and again without it, if it was lost meanwhile.
    fn try_once(
        &self,
        entry: &Path,
        sources: &Sources,
        values: &Values,
        offer: &mut Option<Offer>,
    ) -> Result<Result<String, BuildFailure>> {
        let offered_keep = offer.as_ref().and_then(|offer| offer.keep.as_ref());
        let keeps = self.command().mentions("{keep}")
            || self.language.env.iter().any(|line| line.contains("{keep}"));
        let own_workshop = || self.builder.cache.workshop(&self.workshop_key(&sources.origin));
        let workshop = (keeps && offered_keep.is_none()).then(own_workshop).transpose()?;
        let keep = offered_keep.or(workshop.as_ref()).map(Entry::path);
        let mut job = self.job(entry, values.clone(), keep);
        self.library.add_to_path(self.language, &mut job);
        if self.language.has_headers() {
            job.arguments.extend(self.library.header_flags(&sources.origin));
        }
        offer.iter().for_each(|offer| offer.apply(&mut job));
        let result = self.run_compiler(job, entry)?;
        drop(workshop);
        if result.is_err() && offer.take_if(|offer| offer.files.check().is_err()).is_some() {
            return self.try_once(entry, sources, values, offer);
        }
        Ok(result)
    }

    /// What to try for `{sources}`.
    fn unit_lists(&self, sources: &Sources) -> Vec<Vec<PathBuf>> {
        if !self.command().mentions("{sources}") && !self.language.run.mentions("{sources}") {
            return vec![Vec::new()];
        }
        units::lists(sources, self.language, self.library.units(self.language))
    }
}

/// Gives the sources the names and the text that compilers want.
fn prepare(sources: &mut Sources, language: &Language) {
    let name = harmless_name(sources, language);
    if name != file_stem(&sources.main) {
        let name = format!("{name}.{}", extension(&sources.main));
        sources.rename_main(sources.main.with_file_name(name));
    }
    if let Some(own) = language.extensions.first().filter(|_| !language.owns(&sources.main)) {
        sources.rename_main(sources.main.with_extension(own));
    }
    sources.clean(language);
    for (name, content) in &language.default_files {
        sources.files.entry(name.into()).or_insert_with(|| content.clone().into_bytes());
    }
}

/// The main file's name, without its extension and without what would mean something to a toolchain.
fn harmless_name(sources: &Sources, language: &Language) -> String {
    let stem = file_stem(&sources.main);
    // Go takes such a file for a unit test.
    let is_go_test = extension(&sources.main) == "go" && stem.ends_with("_test");
    let name = if is_go_test { format!("{stem}_") } else { stem };
    let Some(content) = sources.files.get(&sources.main).filter(|_| sources.origin.is_file())
    else {
        return name;
    };
    // Go refuses or ignores a file whose name starts with a mark.
    match name.trim_start_matches(['-', '_', '@', '+', '.']) {
        "" => "main".into(),
        // A `heapq.py` would import itself.
        name if !language.links() && imports_module(content, name, language) => format!("{name}_"),
        name => name.into(),
    }
}

fn imports_module(content: &[u8], name: &str, language: &Language) -> bool {
    let is_it = |import: &String| import.split('.').next() == Some(name);
    memchr::memmem::find(content, name.as_bytes()).is_some()
        && Outline::of(content, language).imports.iter().any(is_it)
}

/// A compiler that is given a library succeeds, but makes nothing that can be started.
fn check_start(language: &Language, values: &Values, main: &Path) -> Result<(), String> {
    let program = language.run.words().first().filter(|word| word.starts_with("{out}"));
    if program.is_none_or(|word| can_be_started(values.fill(word).as_ref())) {
        return Ok(());
    }
    Err(format!(
        "{}: error: this is built as a library, not as a program; a `package` or `module` must be \
         called main, and there must be no `unit` or `crate_type`",
        main.display()
    ))
}

/// Any of a build's results may be a program that its linker or its script could not mark as one.
fn make_executable(folder: &Path) {
    for file in WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let _ = fs::set_permissions(file.path(), fs::Permissions::from_mode(0o755));
    }
}
