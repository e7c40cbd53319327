//! Builds source files by their language's row, through the cache.

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use super::compiler::build_limits;
use super::program::Start;
use super::sources::Sources;
use super::{Build, BuildOptions, Builder, Language, Program, java};
use crate::model::{AtPath, Result};
use crate::sandbox::{Job, readable};

impl Builder {
    pub(super) fn compile(
        &self,
        origin: &Path,
        mut sources: Sources,
        main: PathBuf,
        language: &Language,
        options: &BuildOptions,
    ) -> Result<Build> {
        let toolchain = self.toolchain(language, options.debug)?;
        let (command, environment) =
            (language.build_command(options.debug), language.environment(options.debug));
        sources.clean(language);
        for (name, content) in &language.default_files {
            sources.files.entry(name.into()).or_insert_with(|| content.clone().into_bytes());
        }
        let main = main.with_extension(crate::text::extension(&main));
        let (main, class) = if language.run.mentions("{class}") {
            java::prepare(&mut sources, &main)
        } else {
            (main, Some(String::new()))
        };
        let mut values = toolchain
            .values()
            .with("main", as_argument(&main))
            .with("class", class.as_deref().unwrap_or_default());
        values.sources = sources.units(&main, language).map(|name| as_argument(name)).collect();
        let placed = |entry: &Path| {
            values.clone().with("src", entry.join("src")).with("out", entry.join("out"))
        };

        let secrets = self.secrets(options, Some(origin));
        let key =
            sources.fingerprint(self.build_key(language, &toolchain, options)).with_path(&main);
        let entry = self.cache.folder(&key, |entry| {
            let keeps = command.mentions("{keep}")
                || environment.iter().any(|line| line.contains("{keep}"));
            let keep = keeps.then(|| self.workshop(origin, language, "")).transpose()?;
            let out = entry.join("out");
            sources.write(&entry.join("src"))?;
            fs::create_dir(&out).at_path("create", &out)?;
            if command.is_empty() {
                return Ok(Ok(()));
            }
            let limits = build_limits(language, 1);
            let keep = keep.as_ref().map(|keep| keep.path());
            let values =
                placed(entry).with("keep", keep.unwrap_or(&out)).with_memory(limits.memory);
            let job = Job {
                environment: language
                    .env
                    .iter()
                    .map(|line| values.fill(line))
                    .chain(toolchain.environment())
                    .collect(),
                readable: readable(&[entry.into()], &toolchain.readable, &secrets),
                writable: [out.as_path()].into_iter().chain(keep).map(OsString::from).collect(),
                folder: Some(entry.join("src").into()),
                ..Job::new(toolchain.resolve(command.fill(&values)), limits)
            };
            Ok(match self.run_compiler(job, entry, options)? {
                (true, _) if class.is_none() => {
                    Err("no class has a `public static void main(String[] args)`".into())
                }
                (true, _) => {
                    make_executable(&out.join("main"));
                    Ok(())
                }
                (false, log) => Err(log),
            })
        })?;

        let lone_file =
            (origin.is_file() && !options.among_strangers).then(|| origin.to_path_buf());
        Ok(match entry {
            Err(log) => Err(self.rejection(language, log, lone_file.as_deref())),
            Ok(entry) => Ok(Program {
                language: language.id.clone(),
                debug: options.debug && !language.debug_build.is_empty(),
                start: Start::Template(language.run.clone()),
                values: placed(entry.path()),
                readable: readable(&[entry.path().into()], &toolchain.readable, &secrets),
                toolchain,
                environment,
                out_of_memory: language.out_of_memory.clone(),
                lone_file,
                entry: Some(entry),
                key,
                in_place: Vec::new(),
            }),
        })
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
