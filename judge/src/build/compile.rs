//! Builds source files by their language's row, through the cache.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::clues::Clues;
use super::failures::would_recur;
use super::program::Start;
use super::recipe::Recipe;
use super::shared::Offer;
use super::{Build, BuildOptions, Builder, Program, java, library_units, warnings};
use crate::cache::Entry;
use crate::disk::Snapshot;
use crate::language::{Language, Values};
use crate::model::{AtPath, BuildFailure, Cancelled, Event, Result};
use crate::submissions::{Needs, Sources};
use crate::text::file_name;

impl Builder {
    pub(super) fn compile(
        &self,
        sources: Sources,
        language: &Language,
        options: &BuildOptions,
    ) -> Result<Build> {
        let secrets = self.secrets(options.secrets, Some(&sources.origin));
        let mut recipe = self.recipe(language, options.debug, secrets)?;
        if options.is_solution {
            recipe.library = self.library(language, Some(&sources.origin), options.secrets)?;
        }
        self.compile_by(&recipe, sources, options, &|sources, failure| {
            self.try_building(&recipe, sources, failure)
        })
    }

    /// An error from `on_failure` takes the place of a failure to build, which is then not remembered.
    pub(super) fn compile_by(
        &self,
        recipe: &Recipe,
        mut sources: Sources,
        options: &BuildOptions,
        on_failure: &dyn Fn(&Sources, &BuildFailure) -> Result<()>,
    ) -> Result<Build> {
        let language = recipe.language;
        prepare(&mut sources, language);
        let (mut hints, mut class) = (Vec::new(), Some(String::new()));
        if language.has_classes() {
            (hints, class) =
                (java::force_utf8(&mut sources), java::main_class(&mut sources, language));
        }
        let mut units = Needs::new(&sources.files, language).units(&sources.main);
        let takes_units = recipe.command().mentions("{sources}");
        units.truncate(if takes_units { 2 } else { 1 });
        // javac looks for a class by itself.
        let borrowed = match takes_units && !language.has_classes() {
            true => library_units::units(&recipe.library, &sources, language)?,
            false => Vec::new(),
        };
        if !borrowed.is_empty() {
            let own = units[0].clone();
            units.iter_mut().for_each(|it| it.extend(borrowed.iter().map(PathBuf::as_path)));
            units.push(own);
        }
        let values = |entry: &Path, units: &[&Path]| {
            let class = class.as_deref().unwrap_or_default();
            recipe.values(entry, &sources.main, units).with("class", class)
        };
        let key = recipe.key_of(&sources);

        let entry = self.cached_build(&key, recipe, options, |entry| {
            let tries = units.iter().map(|units| values(entry, units));
            let result = self.compile_in(entry, recipe, &sources, tries.collect(), options)?;
            if let Err(failure) = &result {
                on_failure(&sources, failure)?;
            }
            let no_class = || BuildFailure { log: java::NO_MAIN.into(), ..BuildFailure::default() };
            Ok(result.and_then(|()| class.as_ref().map(drop).ok_or_else(no_class)))
        })?;
        let lone_file = Some(sources.origin.clone()).filter(|origin| origin.is_file());
        Ok(match entry {
            Err(failure) => {
                let (log, hints) = (recipe.library.localise(failure.log), [hints, failure.hints]);
                let failure = BuildFailure { log, hints: hints.concat(), ..failure };
                let failure = self.explained(failure, language, lone_file.as_deref());
                Err(Clues::new(sources.clone(), language).explain(failure))
            }
            Ok(entry) => Ok(Program {
                files: Snapshot::of(
                    entry.contents.iter().chain(&recipe.toolchain.prelude).cloned(),
                ),
                values: values(entry.path(), &units[0]),
                readable: recipe.readable(&[entry.path().into()]),
                toolchain: recipe.toolchain.clone(),
                library: recipe.library.clone(),
                lone_file,
                source: Some((language.clone(), sources.main.clone())),
                entry: Some(entry),
                hints,
                ..Program::new(
                    language,
                    options.debug,
                    key,
                    Start::Template(language.run_command(options.debug)),
                )
            }),
        })
    }

    /// Builds a copy of `sources` in `entry`, with the shared part if there is one.
    fn compile_in(
        &self,
        entry: &Path,
        recipe: &Recipe,
        sources: &Sources,
        tries: Vec<Values>,
        options: &BuildOptions,
    ) -> Result<Result<(), BuildFailure>> {
        let (written, out) = (sources.write(&entry.join("src"))?, entry.join("out"));
        fs::create_dir(&out).at_path("create", &out)?;
        recipe.library.link(&entry.join("src"), &sources.origin, recipe.language)?;
        if recipe.command().is_empty() {
            return Ok(Ok(()));
        }
        (options.events)(Event::Compiling);
        let offer = self.offer(recipe, sources, options.cancelled);
        let build = |offer| self.try_each(entry, recipe, sources, &tries, offer, options.cancelled);
        let mut result = build(offer.as_ref())?;
        if result.is_err() && offer.as_ref().is_some_and(|offer| offer.files.check().is_err()) {
            result = build(None)?;
        }
        written.check()?;
        if self.sandbox.ignores_chmod()? {
            make_executable(&out);
        }
        result.iter().try_for_each(|log| warnings::keep(log, entry))?;
        Ok(result.map(drop))
    }

    /// Runs the compiler with each of `tries` until one builds, and gives what it printed.
    fn try_each(
        &self,
        entry: &Path,
        recipe: &Recipe,
        sources: &Sources,
        tries: &[Values],
        offer: Option<&Offer>,
        cancelled: Cancelled,
    ) -> Result<Result<String, BuildFailure>> {
        let offered_keep = offer.and_then(|offer| offer.keep.as_ref());
        let keeps = recipe.command().mentions("{keep}")
            || recipe.language.env.iter().any(|line| line.contains("{keep}"));
        let workshop = (keeps && offered_keep.is_none())
            .then(|| self.cache.workshop(&self.workshop_key(&sources.origin, recipe.language, "")))
            .transpose()?;
        let keep = offered_keep.or(workshop.as_ref()).map(Entry::path);
        let run = |values: &Values| {
            let mut job = recipe.job(entry, values.clone(), keep);
            recipe.library.add_to_path(recipe.language, &mut job);
            if recipe.language.has_headers() {
                job.arguments.extend(recipe.library.header_flags(&sources.origin));
            }
            offer.iter().for_each(|offer| offer.apply(&mut job));
            self.run_compiler(job, entry, cancelled)
        };
        let first = match run(&tries[0])? {
            Err(first @ BuildFailure { ending: None, .. }) => first,
            result => return Ok(result),
        };
        for fewer in &tries[1..] {
            // The first errors tell more, unless this try may have been the machine's fault.
            match run(fewer)? {
                Err(later) if would_recur(&later) => {}
                result => return Ok(result),
            }
        }
        Ok(Err(first))
    }
}

/// Gives the sources the names and the text that compilers want.
fn prepare(sources: &mut Sources, language: &Language) {
    // Go refuses or ignores a file whose name starts with a mark.
    let name = file_name(&sources.main);
    let plain = name.trim_start_matches(['-', '_', '@', '+', '.']);
    if sources.origin.is_file() && plain != name {
        let plain = if plain.contains('.') { plain.into() } else { format!("main.{plain}") };
        sources.rename_main(sources.main.with_file_name(plain));
    }
    if let Some(own) = language.extensions.first().filter(|_| !language.owns(&sources.main)) {
        sources.rename_main(sources.main.with_extension(own));
    }
    sources.clean(language);
    for (name, content) in &language.default_files {
        sources.files.entry(name.into()).or_insert_with(|| content.clone().into_bytes());
    }
}

/// Any of a build's results may be a program that its linker or its script could not mark as one.
fn make_executable(folder: &Path) {
    for file in WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file()) {
        let _ = fs::set_permissions(file.path(), fs::Permissions::from_mode(0o755));
    }
}
