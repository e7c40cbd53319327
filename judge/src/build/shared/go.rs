//! Go's shared part: the standard packages that programs have imported so far, compiled.
//!
//! Since 1.20, Go comes without them. Every build needs them, so they are never postponed.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::time::UNIX_EPOCH;

use walkdir::WalkDir;

use super::super::recipe::Recipe;
use super::part::{Part, sample_job};
use crate::cache::Entry;
use crate::disk::{remove, write_new};
use crate::model::{AtPath, Result};
use crate::source::{Outline, Sources};
use crate::text::file_name;

/// In the part: the packages that it holds, one to a line.
const LIST: &str = "packages";

pub fn is_used_by(recipe: &Recipe) -> bool {
    recipe.command().tool().is_some_and(|tool| file_name(tool.as_ref()) == "go")
        && recipe.language.env.iter().any(|line| line == "GOCACHE={keep}")
}

/// The part, with all that `sources` import added to it. None if they cannot be.
pub fn packages(recipe: &Recipe, sources: &Sources) -> Option<Entry> {
    let wanted = standard_imports(recipe, sources);
    let held = |entry: &Path| {
        let list = fs::read_to_string(entry.join(LIST)).unwrap_or_default();
        BTreeSet::from_iter(list.lines().map(String::from))
    };
    let add = |entry: &Path| {
        // Go drops from its cache what it has not used for days, so it is asked for all of them.
        let all = Vec::from_iter(&held(entry) | &wanted);
        let imports: String = all.iter().map(|name| format!("import _ \"{name}\"\n")).collect();
        let job = sample_job(recipe, entry, "all.go", &format!("package all\n{imports}"))?;
        if recipe.run_compiler(job, entry)?.is_ok() {
            fs::write(entry.join(LIST), all.join("\n")).at_path("write in", entry)?;
        }
        Ok(())
    };
    let has_all = |entry: &Path| wanted.is_subset(&held(entry));
    let part = recipe.builder.cache.grow(&Part::key(recipe), has_all, add).ok()?;
    has_all(part.path()).then_some(part)
}

/// Go must be able to write its cache, so a build gets a folder of links into the part. Links are slow
/// to make, so the folder is used again, less all that the last build has left in it.
pub fn linked_cache(recipe: &Recipe, part: &Entry) -> Result<Entry> {
    let cache = recipe.builder.cache.free_workshop(&Part::key(recipe))?;
    let shared = part.path().join("out");
    let mut missing: HashSet<_> =
        part.contents.iter().filter_map(|it| cache_name(part, it)).collect();
    for found in WalkDir::new(cache.path()).min_depth(1).max_depth(2) {
        let found = found.at_path("read", cache.path())?;
        let (path, name) =
            (found.path(), found.path().strip_prefix(cache.path()).unwrap_or(&shared));
        let stays = match found.depth() {
            1 => found.file_type().is_dir(),
            _ => path.read_link().is_ok_and(|to| to == shared.join(name)) && missing.remove(name),
        };
        if !stays {
            remove(path).at_path("remove", path)?;
        }
    }
    for name in missing {
        let link = cache.path().join(name);
        fs::create_dir_all(link.with_file_name(""))?;
        symlink(shared.join(name), link)?;
    }
    // Go then takes its cache for freshly trimmed, and does not look through it.
    let now = UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    write_new(&cache.path().join("trim.txt"), now.to_string().as_bytes())?;
    Ok(cache)
}

/// Where a file of the part lies in Go's cache, if it belongs to that.
pub fn cache_name<'a>(part: &Entry, file: &'a Path) -> Option<&'a Path> {
    file.strip_prefix(part.path().join("out")).ok().filter(|name| name.iter().count() == 2)
}

/// Only names that lead to a folder of the toolchain's get into the judge's own source.
fn standard_imports(recipe: &Recipe, sources: &Sources) -> BTreeSet<String> {
    let is_standard = |name: &String| {
        name.starts_with(|it: char| it.is_ascii_lowercase())
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'/')
            && recipe.toolchain.readable.iter().any(|root| root.join("src").join(name).is_dir())
    };
    let mut imports = BTreeSet::from(["runtime".to_owned()]);
    let is_built =
        |name: &Path| recipe.language.owns(name) && !file_name(name).ends_with("_test.go");
    for (_, source) in sources.files.iter().filter(|(name, _)| is_built(name)) {
        imports
            .extend(Outline::of(source, recipe.language).imports.into_iter().filter(is_standard));
    }
    imports
}
