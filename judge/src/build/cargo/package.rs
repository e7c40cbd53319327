//! Builds a copy of a package, confined and offline.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::super::program::{Start, without_cache_paths};
use super::super::recipe::{Recipe, build_limits};
use super::super::toolchain::Toolchain;
use super::super::{Build, BuildOptions, Builder, Program};
use super::unchanged::keep_times;
use super::vendor::vendor;
use crate::disk::Snapshot;
use crate::model::{AtPath, BuildFailure, Error, Event, MIB, Result};
use crate::report::words;
use crate::sandbox::{Job, readable};
use crate::source::Sources;
use crate::source::cargo::{self, CopyError, MANIFEST, Target};
use crate::text::{file_name, fold_name, list_names};

/// A package may take this many times as long to build as a single file.
const TIME_SCALE: u32 = 20;
const DISK_BYTES: u64 = 4096 * MIB;

impl Builder {
    pub(in crate::build) fn package(
        &self,
        target: &Target,
        options: &BuildOptions,
    ) -> Result<Build> {
        let language = self.languages.by_id("rust");
        let language =
            language.ok_or_else(|| Error::new("the table of languages has no `rust`"))?;
        let toolchain = Toolchain::find(language, &["rustc", "cargo"], &self.cache)?;
        let secrets = self.secrets(&options.problem.secrets, Some(&target.package));
        let (debug, slug) = (options.debug, &options.problem.slug);
        let mut recipe = Recipe::new(self, language, toolchain, debug, secrets);
        recipe.options = Some(options);
        let Recipe { toolchain, secrets, .. } = &recipe;
        let refused = |log: String| BuildFailure { log, ..BuildFailure::default() };
        let sources = match cargo::copy(target, secrets, !self.sandbox.is_confining()) {
            Ok((sources, _)) => sources,
            Err(CopyError::Rejected(why)) => return Ok(Err(recipe.explained(refused(why), None))),
            Err(CopyError::Judge(error)) => return Err(error),
        };
        let key = recipe.key_of(&sources).with(slug);
        let key = key.with(target.name.as_deref().unwrap_or_default());
        let entry = recipe.cached_build(&key, |entry| {
            (options.events)(Event::Compiling);
            // Cargo goes by file times, so the copy must be made after any other build here has ended.
            let manifest = &sources.files[Path::new(MANIFEST)];
            let workshop = recipe.workshop_key(&target.package).with(manifest);
            // Mutants are built side by side.
            let workshop = match target.replaced {
                Some(_) => self.cache.free_workshop(&workshop)?,
                None => self.cache.workshop(&workshop)?,
            };
            let [vendored, built, earlier] =
                ["vendor", "target", "earlier"].map(|name| workshop.path().join(name));
            let source = entry.join("src");
            sources.write(&source)?;
            for folder in [&vendored, &built, &entry.join("out")] {
                fs::create_dir_all(folder).at_path("create", folder)?;
            }
            let config = entry.join("vendor.toml");
            match vendor(&recipe, &sources, &source, &vendored)? {
                Ok(text) => fs::write(&config, text).at_path("write", &config)?,
                Err(log) => return Ok(Err(refused(without_cache_paths(log.as_bytes(), entry)))),
            }
            keep_times(&sources, &source, &earlier, debug)?;

            let mut arguments: Vec<OsString> =
                ["cargo", "build", "--frozen", "--quiet"].map(OsString::from).into();
            let binary = target.name.clone().or_else(|| named_binary(&sources, slug));
            arguments.push(binary.map_or("--bins".into(), |name| format!("--bin={name}")).into());
            let flags = format!("CARGO_ENCODED_RUSTFLAGS={}", language.flags(debug).join("\x1f"));
            arguments.push("--message-format=json-render-diagnostics".into());
            arguments.extend((!debug).then(|| "--release".into()));
            for (flag, path) in [
                ("--manifest-path", source.join(MANIFEST)),
                ("--target-dir", built.clone()),
                ("--config", config),
            ] {
                arguments.extend([flag.into(), path.into()]);
            }
            let job = Job {
                environment: toolchain
                    .environment(["CARGO_INCREMENTAL=0", &flags], &toolchain.values()),
                readable: recipe.readable(&[entry.into(), vendored]),
                writable: vec![built.clone().into()],
                writable_bytes: DISK_BYTES,
                ..Job::new(toolchain.resolve(arguments), build_limits(language, TIME_SCALE))
            };
            let is_event = |line: &&str| line.starts_with("{\"reason\"");
            let printed = match recipe.run_compiler(job, entry)? {
                Ok(printed) => printed,
                // Only Cargo's words tell that it could not move a file, or start a build script.
                Err(BuildFailure { log, .. })
                    if ["(os error 18)", "(never executed)"].iter().any(|it| log.contains(it))
                        && self.sandbox.ignores_chmod()? =>
                {
                    let message = "the sandbox cannot build this Cargo package here";
                    return Err(Error::new(message).help(words::NO_BROKER));
                }
                Err(failure) => {
                    recipe.try_building(&sources, &failure)?;
                    let log: Vec<_> = failure.log.lines().filter(|line| !is_event(line)).collect();
                    return Ok(Err(BuildFailure { log: log.join("\n"), ..failure }));
                }
            };
            let events: Vec<_> = printed.lines().filter(is_event).collect();
            let Some(binary) = choose_binary(&events, &built, target, slug)? else {
                return Ok(Err(refused("the package has no binary; add src/main.rs".into())));
            };
            fs::copy(&binary, entry.join("out/main")).at_path("copy", &binary).map(|_| Ok(()))
        })?;

        Ok(match entry {
            Err(failure) => Err(recipe.explained(failure, None)),
            Ok(entry) => {
                let main = entry.path().join("out/main");
                Ok(Program {
                    files: Snapshot::of([main.clone()]),
                    readable: readable(&[entry.path().into()], &[], secrets),
                    entry: Some(entry),
                    ..Program::new(language, debug, key, Start::Words(vec![main.into()]))
                })
            }
        })
    }
}

/// The binary in `src/bin` that is named after the problem. The others may be unfinished.
fn named_binary(sources: &Sources, slug: &str) -> Option<String> {
    let binaries =
        sources.files.keys().filter_map(|path| path.strip_prefix("src/bin").ok()?.iter().next());
    let mut names =
        binaries.filter_map(|name| Some(Path::new(name).file_stem()?.to_str()?.to_owned()));
    // A manifest that lists its binaries may call them anything.
    let lists_binaries =
        String::from_utf8_lossy(&sources.files[Path::new(MANIFEST)]).contains("[[bin]]");
    names.find(|name| !lists_binaries && fold_name(name) == fold_name(slug))
}

/// The only binary that was built; else the one named as the candidate or the problem is.
fn choose_binary(
    events: &[&str],
    built: &Path,
    target: &Target,
    slug: &str,
) -> Result<Option<PathBuf>> {
    let executable = |line: &&str| {
        let event: serde_json::Value = serde_json::from_str(line).ok()?;
        // The build could have left a link to something that it may not read.
        let path = Path::new(event["executable"].as_str()?).canonicalize().ok()?;
        (path.starts_with(built) && path.is_file()).then_some(path)
    };
    let mut binaries: Vec<_> = events.iter().filter_map(executable).collect();
    let names: Vec<_> = binaries.iter().map(|binary| file_name(binary)).collect();
    let wanted =
        target.binary.as_ref().and_then(|(entry, _)| entry.get("name")?.as_str()).unwrap_or(slug);
    match names.iter().position(|name| fold_name(name) == fold_name(wanted)) {
        Some(index) => Ok(Some(binaries.swap_remove(index))),
        None if binaries.len() <= 1 => Ok(binaries.pop()),
        None => {
            let (package, names) = (target.package.display(), list_names(names));
            let error = Error::new(format!("{package} has several binaries: {names}"));
            Err(error.help(format!("name the one to judge `{slug}`")))
        }
    }
}
