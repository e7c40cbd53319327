//! Copies a package and its path dependencies, with manifests that reach for nothing outside the copy.

use std::path::{Path, PathBuf};

use toml::{Table, Value};

use super::target::{MANIFEST, Target, read_manifest};
use crate::model::Error;
use crate::source::Sources;

/// These and the dependencies stay. All else is dropped: `patch`, `replace`, `workspace`, and whatever only tests need.
const KEPT: [&str; 5] = ["package", "lib", "bin", "features", "target"];
const DEPENDENCY_TABLES: [&str; 3] = ["dependencies", "build-dependencies", "build_dependencies"];
const DROPPED_FROM_PACKAGE: [&str; 4] = ["workspace", "readme", "license-file", "metadata"];
/// Where the copies of path dependencies go, beside the package's own files.
const DEPENDENCIES: &str = ".path-dependencies";

pub enum CopyError {
    /// The candidate's own fault.
    Rejected(String),
    Judge(Error),
}

impl CopyError {
    pub fn into_error(self) -> Error {
        match self {
            Self::Rejected(why) => Error::new(why),
            Self::Judge(error) => error,
        }
    }
}

impl From<String> for CopyError {
    fn from(why: String) -> Self {
        Self::Rejected(why)
    }
}

impl From<Error> for CopyError {
    fn from(error: Error) -> Self {
        Self::Judge(error)
    }
}

struct Copier<'a> {
    workspace: PathBuf,
    shared: Value,
    secrets: &'a [PathBuf],
    /// Whether dependencies may come from anywhere.
    trusted: bool,
    /// The candidate's package, then its path dependencies as they are met.
    packages: Vec<PathBuf>,
}

/// Also gives the folder of each package that was copied.
pub fn copy(
    target: &Target,
    secrets: &[PathBuf],
    trusted: bool,
) -> Result<(Sources, Vec<PathBuf>), CopyError> {
    let own = read_manifest(&target.package)?;
    if !own.get("package").is_some_and(Value::is_table) {
        let error =
            Error::new(format!("{} is a workspace, not a package", target.package.display()));
        return Err(error.help("give the folder of the package or solver to judge").into());
    }
    let (workspace, root) = target.workspace(&own);
    let shared = root.get("workspace").cloned().unwrap_or_else(|| Table::new().into());
    let mut copier =
        Copier { workspace, shared, secrets, trusted, packages: vec![target.package.clone()] };

    let mut sources = Sources::default();
    let mut index = 0;
    while let Some(folder) = copier.packages.get(index).cloned() {
        let mut manifest = copier.stand_alone(&folder, index)?;
        let binary = target.binary.as_ref().filter(|_| index == 0);
        if index == 0 {
            let resolver = copier.shared.get("resolver").map(|it| ("resolver".into(), it.clone()));
            let resolver = resolver.filter(|_| manifest["package"].get("resolver").is_none());
            manifest.insert("workspace".into(), resolver.into_iter().collect::<Table>().into());
            manifest.extend(root.get("profile").map(|profile| ("profile".into(), profile.clone())));
            manifest.extend(binary.map(|(entry, _)| ("bin".into(), vec![entry.clone()].into())));
        }
        // A crate of solvers lends the others nothing but its library.
        let holds_solvers = binary.is_some()
            || index > 0 && manifest.remove("bin").is_some() && folder.join("src").is_dir();
        if holds_solvers {
            let solver = binary.map(|(_, name)| name.as_path());
            for part in [Path::new("src"), Path::new("build.rs")].into_iter().chain(solver) {
                let (path, copy) = (folder.join(part), place(index).join(part));
                match path.symlink_metadata() {
                    Ok(kind) if kind.is_dir() => sources.add_folder(&path, &copy, secrets)?,
                    Ok(kind) if kind.is_file() => sources.add_file(&path, copy)?,
                    _ => {}
                }
            }
        } else {
            sources.add_folder(&folder, &place(index), copier.secrets)?;
        }
        sources.files.insert(place(index).join(MANIFEST), manifest.to_string().into_bytes());
        index += 1;
    }
    let lock = copier.workspace.join("Cargo.lock");
    if lock.is_file() && !lock.is_symlink() {
        sources.add_file(&lock, "Cargo.lock".into())?;
    }
    sources.files.extend(target.replaced.clone());
    Ok((sources, copier.packages))
}

/// Where a package's copy lies.
fn place(index: usize) -> PathBuf {
    if index == 0 { PathBuf::new() } else { Path::new(DEPENDENCIES).join(index.to_string()) }
}

fn inherits(value: &Value) -> bool {
    value.get("workspace").and_then(Value::as_bool) == Some(true)
}

impl Copier<'_> {
    fn stand_alone(&mut self, folder: &Path, index: usize) -> Result<Table, String> {
        let mut manifest = read_manifest(folder)?;
        if manifest.contains_key("patch") || manifest.contains_key("replace") {
            return Err("the judge does not build a package with [patch] or [replace]".into());
        }
        manifest.retain(|key, _| KEPT.contains(&key) || DEPENDENCY_TABLES.contains(&key));
        if let Some(Value::Table(package)) = manifest.get_mut("package") {
            package.retain(|key, _| !DROPPED_FROM_PACKAGE.contains(&key));
            for (key, value) in package.iter_mut().filter(|(_, value)| inherits(value)) {
                *value = self.inherited("package", key)?;
            }
        }
        self.settle_dependencies(&mut manifest, folder, index)?;
        if let Some(Value::Table(platforms)) = manifest.get_mut("target") {
            for platform in platforms.iter_mut().filter_map(|(_, platform)| platform.as_table_mut())
            {
                platform.retain(|key, _| DEPENDENCY_TABLES.contains(&key));
                self.settle_dependencies(platform, folder, index)?;
            }
        }
        Ok(manifest)
    }

    fn inherited(&self, table: &str, key: &str) -> Result<Value, String> {
        let value = self.shared.get(table).and_then(|table| table.get(key)).cloned();
        value.ok_or_else(|| {
            format!("`{key}` is to come from a workspace, but none that lists this package has it")
        })
    }

    fn settle_dependencies(
        &mut self,
        owner: &mut Table,
        folder: &Path,
        index: usize,
    ) -> Result<(), String> {
        let tables = owner.iter_mut().filter(|(key, _)| DEPENDENCY_TABLES.contains(&key.as_str()));
        for (name, value) in tables.filter_map(|(_, table)| table.as_table_mut()).flatten() {
            let is_inherited = inherits(value);
            let Value::Table(dependency) = value else { continue };
            if is_inherited {
                self.inherit(name, dependency)?;
            }
            if !self.trusted
                && ["git", "registry-index"].iter().any(|&key| dependency.contains_key(key))
            {
                return Err(format!(
                    "`{name}` comes from an address of the candidate's choosing; use a registry's version, or --no-sandbox"
                ));
            }
            let Some(written) = dependency.get("path").and_then(Value::as_str) else { continue };
            let real =
                (if is_inherited { &self.workspace } else { folder }).join(written).canonicalize();
            let real = real.ok().filter(|real| self.trusted || real.starts_with(&self.workspace)).ok_or_else(|| {
                format!("`{name}` must lie inside the package or its workspace, and `{written}` does not; move it, or use --no-sandbox")
            })?;
            let known =
                self.packages.iter().position(|package| *package == real).unwrap_or_else(|| {
                    self.packages.push(real);
                    self.packages.len() - 1
                });
            let path = Path::new(if index == 0 { "." } else { "../.." }).join(place(known));
            dependency.insert("path".into(), path.to_string_lossy().as_ref().into());
        }
        Ok(())
    }

    fn inherit(&self, name: &str, dependency: &mut Table) -> Result<(), String> {
        dependency.remove("workspace");
        let shared = match self.inherited("dependencies", name)? {
            Value::Table(table) => table,
            version => Table::from_iter([("version".to_owned(), version)]),
        };
        for (key, value) in shared {
            match (dependency.get_mut(&key), value) {
                (Some(Value::Array(features)), Value::Array(more)) => features.extend(more),
                (_, value) => _ = dependency.insert(key, value),
            }
        }
        Ok(())
    }
}
