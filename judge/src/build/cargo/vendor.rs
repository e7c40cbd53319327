//! Fetches a copied package's dependencies, which runs none of their code.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use walkdir::WalkDir;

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
    toolchain: &Toolchain,
    sources: &Sources,
    copy: &Path,
    vendor: &Path,
) -> Result<Result<String, String>> {
    let manifests = sources.files.iter().filter(|it| it.0.ends_with(MANIFEST) || it.0 == LOCK);
    let key =
        manifests.fold(Key::new("vendor"), |key, (name, text)| key.with_path(name).with(text));
    let wanted = || {
        let files = WalkDir::new(vendor).sort_by_file_name().into_iter().flatten();
        files.fold(toolchain.fingerprint(key.clone()), |key, it| key.with_stamp(it.path())).name()
    };
    let (record, lock) = (vendor.with_extension("json"), copy.join(LOCK));
    let earlier: Option<[String; 3]> =
        fs::read(&record).ok().and_then(|json| serde_json::from_slice(&json).ok());
    if let Some([_, config, locked]) = earlier.filter(|[fetched, ..]| *fetched == wanted()) {
        return fs::write(&lock, locked).at_path("write", &lock).map(|()| Ok(config));
    }
    let _ = fs::remove_file(&record);
    let fetched = fetch(toolchain, copy, vendor)?;
    if let (Ok(config), Ok(locked)) = (&fetched, fs::read_to_string(&lock)) {
        let _ = fs::write(&record, serde_json::json!([wanted(), config, locked]).to_string());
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
