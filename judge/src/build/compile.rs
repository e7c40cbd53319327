//! Builds source files by their language's row, through the cache.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use super::compiler::build_limits;
use super::program::Start;
use super::{Build, BuildOptions, Builder, Program, java};
use crate::disk::Snapshot;
use crate::language::Language;
use crate::model::{AtPath, BuildFailure, Result};
use crate::sandbox::{Job, readable};
use crate::submissions::{Needs, Sources};
use crate::text::file_name;

impl Builder {
    pub(super) fn compile(&self, mut sources: Sources, options: &BuildOptions) -> Result<Build> {
        let language = match self.languages.for_file(&sources.main) {
            Some(language) => language,
            None => &Language::scripts()?,
        };
        let toolchain = self.toolchain(language, options.debug)?;
        let command = language.build_command(options.debug);
        prepare(&mut sources, language);
        let (mut hints, mut class) = (Vec::new(), Some(String::new()));
        if language.has_classes() {
            (hints, class) =
                (java::force_utf8(&mut sources), java::main_class(&mut sources, language));
        }
        let mut units = Needs::new(&sources.files, language).units(&sources.main);
        units.truncate(if command.mentions("{sources}") { 2 } else { 1 });
        let values = |entry: &Path, units: &[&Path]| {
            let mut values = toolchain.values().with("main", as_argument(&sources.main));
            values.sources = units.iter().map(|name| as_argument(name)).collect();
            let values = values.with("class", class.as_deref().unwrap_or_default());
            values.with("src", entry.join("src")).with("out", entry.join("out"))
        };
        let secrets = self.secrets(options, Some(&sources.origin));
        let key = sources
            .fingerprint(self.build_key(language, &toolchain, options))
            .with_path(&sources.main);

        let entry = self.cache.folder(&key, |entry| {
            let keeps = command.mentions("{keep}")
                || language.env.iter().any(|line| line.contains("{keep}"));
            let keep = keeps.then(|| self.workshop(&sources.origin, language, "")).transpose()?;
            let (keep, out) = (keep.as_ref().map(|keep| keep.path()), entry.join("out"));
            let written = sources.write(&entry.join("src"))?;
            fs::create_dir(&out).at_path("create", &out)?;
            if command.is_empty() {
                return Ok(Ok(()));
            }
            let limits = build_limits(language, 1);
            let run = |units: &[&Path]| {
                let values = values(entry, units).with("keep", keep.unwrap_or(&out));
                let values = values.with_memory(limits.memory);
                let job = Job {
                    environment: toolchain.environment(&language.env, &values),
                    readable: readable(&[entry.into()], &toolchain.readable, &secrets),
                    writable: [out.as_path()].into_iter().chain(keep).map(OsString::from).collect(),
                    folder: Some(entry.join("src").into()),
                    ..Job::new(toolchain.resolve(command.fill(&values)), limits)
                };
                self.run_compiler(job, entry, options)
            };
            let mut result = run(&units[0])?;
            if let (Err(BuildFailure { ending: None, .. }), Some(fewer)) = (&result, units.get(1)) {
                result = run(fewer)?.or(result);
            }
            written.check()?;
            make_executable(&out.join("main"));
            let no_class = || BuildFailure { log: java::NO_MAIN.into(), ..BuildFailure::default() };
            Ok(result.and_then(|_| class.as_ref().map(drop).ok_or_else(no_class)))
        })?;
        let lone_file = Some(sources.origin.clone()).filter(|origin| origin.is_file());
        Ok(match entry {
            Err(failure) => {
                let failure = BuildFailure { hints: [hints, failure.hints].concat(), ..failure };
                Err(self.explained(failure, language, lone_file.as_deref()))
            }
            Ok(entry) => Ok(Program {
                files: Snapshot::of(entry.contents.iter().chain(&toolchain.prelude).cloned()),
                values: values(entry.path(), &units[0]),
                readable: readable(&[entry.path().into()], &toolchain.readable, &secrets),
                toolchain,
                lone_file,
                entry: Some(entry),
                hints,
                ..Program::new(language, options.debug, key, Start::Template(language.run.clone()))
            }),
        })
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
    sources.clean(language);
    for (name, content) in &language.default_files {
        sources.files.entry(name.into()).or_insert_with(|| content.clone().into_bytes());
    }
}

/// Keeps a file's name from being read as an option.
fn as_argument(name: &Path) -> OsString {
    let is_plain = !name.to_string_lossy().starts_with(['-', '@', '+']);
    if is_plain { name.into() } else { Path::new(".").join(name).into() }
}

/// A linker cannot do this itself where the sandbox has no broker.
fn make_executable(file: &Path) {
    if file.symlink_metadata().is_ok_and(|file| file.is_file()) {
        let _ = fs::set_permissions(file, fs::Permissions::from_mode(0o755));
    }
}
