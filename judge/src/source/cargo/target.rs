//! Recognises a Cargo candidate, and the workspace that it belongs to.

use std::path::{Path, PathBuf};

use glob::{MatchOptions, Pattern};
use toml::{Table, Value};

use crate::model::MIB;
use crate::text::{extension, read_text};

pub const MANIFEST: &str = "Cargo.toml";

#[derive(Debug, Clone)]
pub struct Target {
    /// The package's folder, with symlinks resolved.
    pub package: PathBuf,
    /// If the candidate is one binary of the package: its `[[bin]]` entry and its folder.
    pub binary: Option<(Table, PathBuf)>,
    /// If the candidate is a file such as `src/bin/a.rs`: the name of the binary that it starts.
    pub name: Option<String>,
    /// For a mutant: a file of the package, and what it holds instead.
    pub replaced: Option<(PathBuf, Vec<u8>)>,
}

impl Target {
    pub fn at(path: &Path) -> Option<Self> {
        Self::folder(path).or_else(|| Self::source(path))
    }

    /// The main file of one of a package's binaries, inside its `src/`.
    fn source(path: &Path) -> Option<Self> {
        let real = path.canonicalize().ok()?;
        let file = if real.is_dir() { real.join("main.rs") } else { real.clone() };
        let folders =
            file.ancestors().skip(1).take(3).filter(|_| extension(&file) == "rs" && file.is_file());
        let package = folders.filter(|it| it.ends_with("src")).find_map(Path::parent)?;
        let (manifest, inside) = (read_manifest(package).ok()?, file.strip_prefix(package).ok()?);
        let own_name = manifest.get("package")?.get("name")?.as_str()?;
        let mut listed = manifest.get("bin").and_then(Value::as_array).into_iter().flatten();
        let is_it = |it: &&Value| {
            let path = it.get("path").and_then(Value::as_str).map(Path::new);
            path.is_some_and(|path| package.join(path) == file)
        };
        let steps: Vec<_> =
            inside.iter().skip(1).map(|step| step.to_str()).collect::<Option<_>>()?;
        let has_dependencies =
            manifest.get("dependencies").and_then(Value::as_table).is_some_and(|it| !it.is_empty());
        let name = match (listed.find(is_it), &steps[..]) {
            // Alone, it builds faster.
            (_, ["main.rs"]) if !has_dependencies => return None,
            (Some(binary), _) => binary.get("name")?.as_str()?,
            (_, ["main.rs"]) => own_name,
            (_, ["bin", name, "main.rs"]) => name,
            (_, ["bin", name]) => name.strip_suffix(".rs")?,
            _ => return None,
        };
        Some(Self {
            package: package.into(),
            binary: None,
            name: Some(name.into()),
            replaced: None,
        })
    }

    /// A package's folder; or the folder, or the `main.rs`, of a binary that the package above lists.
    fn folder(path: &Path) -> Option<Self> {
        let is_named = |name| path.file_name().is_some_and(|own| own == name);
        if !path.is_dir() && !is_named("main.rs") && !is_named(MANIFEST) {
            return None;
        }
        let real = path.canonicalize().ok()?;
        let folder = if real.is_dir() { &real } else { real.parent()? };
        if !is_named("main.rs") && folder.join(MANIFEST).is_file() {
            return Some(Self { package: folder.into(), binary: None, name: None, replaced: None });
        }
        let (package, name) = (folder.parent()?, folder.file_name().filter(|&name| name != "src")?);
        let main = Path::new(name).join("main.rs");
        let manifest = read_manifest(package).ok()?;
        let mut binaries = manifest.get("bin")?.as_array()?.iter().filter_map(Value::as_table);
        let binary = binaries.find(|binary| {
            binary.get("path").and_then(Value::as_str).map(Path::new) == Some(&main)
        })?;
        Some(Self {
            package: package.into(),
            binary: Some((binary.clone(), name.into())),
            name: None,
            replaced: None,
        })
    }

    /// The file that starts its binary, from the package's folder, if that lies in a usual place.
    pub fn main_file(&self, slug: &str) -> Option<PathBuf> {
        let name = self.name.as_deref().unwrap_or(slug);
        let usual =
            [format!("src/bin/{name}.rs"), format!("src/bin/{name}/main.rs"), "src/main.rs".into()];
        let listed = self.binary.iter().map(|(_, folder)| folder.join("main.rs"));
        listed.chain(usual.map(PathBuf::from)).find(|file| self.package.join(file).is_file())
    }

    /// The folder and manifest of the workspace that lists this package, or else its own.
    pub fn workspace(&self, own: &Table) -> (PathBuf, Table) {
        let above = self.package.ancestors().find_map(|folder| {
            let manifest =
                read_manifest(folder).ok().filter(|manifest| manifest.contains_key("workspace"))?;
            Some((folder.to_path_buf(), manifest))
        });
        let lists_it = |(folder, manifest): &(PathBuf, Table)| {
            let members = manifest["workspace"].get("members").and_then(Value::as_array);
            let relative = self.package.strip_prefix(folder).unwrap_or(&self.package);
            let mut patterns = members.into_iter().flatten().filter_map(Value::as_str);
            patterns.any(|pattern| matches(pattern, relative))
        };
        above.filter(lists_it).unwrap_or_else(|| (self.package.clone(), own.clone()))
    }
}

/// The error is for the candidate's author.
pub fn read_manifest(folder: &Path) -> Result<Table, String> {
    let file = folder.join(MANIFEST);
    if file.is_symlink() {
        return Err(format!("{MANIFEST} is a symlink; put a copy of the file in its place"));
    }
    let text = read_text(&file, MIB).map_err(|error| error.message)?;
    text.parse().map_err(|cause| format!("{MANIFEST}: {cause}"))
}

/// A `*` in a member's pattern stays within one step of the path.
fn matches(pattern: &str, path: &Path) -> bool {
    let pattern = pattern.trim_start_matches("./").trim_end_matches('/');
    let options = MatchOptions { require_literal_separator: true, ..MatchOptions::new() };
    Pattern::new(pattern).is_ok_and(|pattern| pattern.matches_path_with(path, options))
}
