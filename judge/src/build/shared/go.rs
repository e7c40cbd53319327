//! Go's shared part: the standard packages that programs have imported so far, compiled.
//!
//! Since 1.20, Go comes without them. Every build needs them, so they are never postponed.

use std::collections::BTreeSet;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::{fs, io};

use super::super::Builder;
use super::super::recipe::Recipe;
use super::part::{Part, sample_job};
use crate::cache::Entry;
use crate::model::{AtPath, Cancelled};
use crate::submissions::Sources;
use crate::text::file_name;

/// In the part: the packages that it holds, one to a line.
const LIST: &str = "packages";

pub fn is_used_by(recipe: &Recipe) -> bool {
    recipe.command().tool().is_some_and(|tool| file_name(tool.as_ref()) == "go")
        && recipe.language.env.iter().any(|line| line == "GOCACHE={keep}")
}

/// The part, with all that `sources` import added to it.
pub fn packages(
    builder: &Builder,
    recipe: &Recipe,
    sources: &Sources,
    cancelled: Cancelled,
) -> Option<Entry> {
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
        if builder.run_compiler(job, entry, cancelled)?.is_ok() {
            fs::write(entry.join(LIST), all.join("\n")).at_path("write in", entry)?;
        }
        Ok(())
    };
    builder.cache.grow(&Part::key(recipe), |entry| wanted.is_subset(&held(entry)), add).ok()
}

/// Go must be able to write its cache, so each build gets one of its own, with links into the part.
pub fn link_cache(part: &Entry, cache: &Path) -> io::Result<()> {
    let shared = part.path().join("out");
    for file in &part.contents {
        let name = file.strip_prefix(&shared).ok().filter(|name| name.iter().count() == 2);
        let Some(link) = name.map(|name| cache.join(name)) else { continue };
        fs::create_dir_all(link.with_file_name(""))?;
        symlink(file, link)?;
    }
    fs::create_dir_all(cache)
}

/// Only names that lead to a folder of the toolchain's get into the judge's own source.
fn standard_imports(recipe: &Recipe, sources: &Sources) -> BTreeSet<String> {
    let is_standard = |name: &&str| {
        name.starts_with(|it: char| it.is_ascii_lowercase())
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'/')
            && recipe.toolchain.readable.iter().any(|root| root.join("src").join(name).is_dir())
    };
    let mut imports = BTreeSet::from(["runtime".to_owned()]);
    let is_built =
        |name: &Path| recipe.language.owns(name) && !file_name(name).ends_with("_test.go");
    for (_, source) in sources.files.iter().filter(|(name, _)| is_built(name)) {
        let code = recipe.language.code(source).without_comments;
        let code = String::from_utf8_lossy(&code);
        let is_declaration =
            |line: &str| ["func", "var", "const", "type"].iter().any(|it| line.starts_with(it));
        let head = code.lines().take_while(|line| !is_declaration(line));
        let quoted = head.flat_map(|line| line.split('"').skip(1).step_by(2));
        imports.extend(quoted.filter(is_standard).map(String::from));
    }
    imports
}
