//! Fetches a copied package's dependencies, which runs none of their code.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use walkdir::{DirEntry, WalkDir};

use super::super::recipe::Recipe;
use super::super::toolchain::Toolchain;
use crate::cache::Key;
use crate::model::{AtPath, Error, Result};
use crate::source::Sources;
use crate::source::cargo::MANIFEST;

const LOCK: &str = "Cargo.lock";
/// What cargo says when the network is at fault, rather than the manifest.
const NETWORK_FAULTS: &str =
    "download|network|failed to query|failed to fetch|No space left|Permission denied";

/// Puts the dependencies of the package in `copy` into `vendor`, and gives `copy` their lock file.
/// Gives the configuration that uses them, or cargo's complaint.
pub fn vendor(
    recipe: &Recipe,
    sources: &Sources,
    copy: &Path,
    vendor: &Path,
) -> Result<Result<String, String>> {
    let (cache, lock) = (&recipe.builder.cache, copy.join(LOCK));
    let mut wanted = recipe.toolchain.fingerprint(Key::new("vendor"));
    for (name, text) in &sources.files {
        if name.ends_with(MANIFEST) || name == LOCK {
            wanted = wanted.with_path(name).with(text);
        }
    }
    // A note holds only while the fetched files are as they were left.
    let key = || {
        let files = WalkDir::new(vendor).sort_by_file_name().into_iter().flatten();
        wanted.clone().with_stamps(files.map(DirEntry::into_path))
    };
    if let Some((config, locked)) = cache.notes::<(String, String)>(&key()).pop() {
        return fs::write(&lock, locked).at_path("write", &lock).map(|()| Ok(config));
    }
    let fetched = fetch(&recipe.toolchain, copy, vendor)?;
    if let (Ok(config), Ok(locked)) = (&fetched, fs::read_to_string(&lock)) {
        cache.add_note(&key(), &(config, locked));
    }
    Ok(fetched)
}

fn fetch(toolchain: &Toolchain, source: &Path, vendor: &Path) -> Result<Result<String, String>> {
    let tool = |name| toolchain.program(name).unwrap_or(Path::new(name));
    let run = |offline: bool| {
        Command::new(tool("cargo"))
            .args(["vendor", "--respect-source-config", "--versioned-dirs", "--color=never"])
            .args(offline.then_some("--offline"))
            .arg("--manifest-path")
            .args([&source.join(MANIFEST), vendor])
            .env("RUSTC", tool("rustc"))
            .current_dir("/")
            .stdin(Stdio::null())
            .output()
            .at_path("run", tool("cargo"))
    };
    let offline = run(true)?;
    let output = if offline.status.success() { offline } else { run(false)? };
    let complaint = String::from_utf8_lossy(&output.stderr);
    // What cargo quotes from the manifest is the author's, and may hold any word.
    let own_lines = complaint.lines().filter(|line| !line.contains(" | "));
    let own_words: String = own_lines.flat_map(|line| line.split('`').step_by(2)).collect();
    if output.status.success() {
        Ok(Ok(String::from_utf8_lossy(&output.stdout).into_owned()))
    } else if NETWORK_FAULTS.split('|').any(|sign| own_words.contains(sign)) {
        let last = complaint.lines().rfind(|line| !line.trim().is_empty()).unwrap_or_default();
        Err(Error::new(format!("cannot fetch the package's dependencies: {}", last.trim()))
            .help("check the network, and try again"))
    } else {
        Ok(Err(complaint.into_owned()))
    }
}
