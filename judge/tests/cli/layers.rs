//! The layers of `docs/architecture.md`, checked against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::support::repository;

/// Each source file's code by its module path, such as `build/cargo`, without comments or unit tests.
type Modules = BTreeMap<PathBuf, String>;

fn modules() -> Modules {
    let root = repository().join("judge/src");
    let mut modules = Modules::new();
    for entry in walkdir::WalkDir::new(&root).min_depth(2) {
        let path = entry.unwrap().into_path();
        let name = path.strip_prefix(&root).unwrap().with_extension("");
        if path.extension().is_some_and(|it| it == "rs") && !name.iter().any(|it| it == "tests") {
            let text = std::fs::read_to_string(&path).unwrap();
            let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
            let code: Vec<_> = code.filter(|line| !line.trim_start().starts_with("//")).collect();
            let name = if name.ends_with("mod") { name.parent().unwrap().into() } else { name };
            modules.insert(name, code.join("\n"));
        }
    }
    modules
}

/// Every path that starts at `text`, with braces multiplied out.
fn paths(text: &mut &str) -> Vec<Vec<String>> {
    *text = text.trim_start();
    if let Some(rest) = text.strip_prefix('{') {
        let mut all = Vec::new();
        *text = rest;
        while !text.trim_start().starts_with('}') {
            all.extend(paths(text));
            *text = text[text.find([',', '}']).unwrap()..].trim_start_matches(',');
        }
        *text = &text.trim_start()[1..];
        return all;
    }
    let end = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let (name, rest) = text.split_at(end);
    *text = rest.strip_prefix("::").unwrap_or(rest);
    let tails = if rest.starts_with("::") { paths(text) } else { vec![Vec::new()] };
    tails.into_iter().map(|tail| [vec![name.to_owned()], tail].concat()).collect()
}

/// The file that defines what `path` names, seen from `module`. It follows a folder's re-exports.
fn definition(modules: &Modules, module: &Path, path: &[String]) -> PathBuf {
    let mut at = module.to_path_buf();
    for name in path {
        match name.as_str() {
            "crate" => at.clear(),
            "super" => _ = at.pop(),
            "platform" => at.push("linux"),
            _ if modules.contains_key(&at.join(name)) => at.push(name),
            _ => {
                let defines = |(child, code): &(&PathBuf, &String)| {
                    let items = code.lines().filter(|line| line.starts_with("pub"));
                    let mut words = items.flat_map(|line| {
                        let words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
                        words.filter(|it| !["", "pub", "super"].contains(it)).nth(1)
                    });
                    child.starts_with(&at) && words.any(|word| word == name)
                };
                return modules.iter().find(defines).map_or(at.clone(), |it| it.0.clone());
            }
        }
    }
    at
}

/// For each file, the files that it names.
fn imports(modules: &Modules) -> BTreeMap<&Path, BTreeSet<PathBuf>> {
    let of = |module: &Path, code: &str| {
        let starts = ["crate::", "super::"].iter().flat_map(|start| code.match_indices(start));
        let starts = starts.filter(|(at, _)| !code[..*at].ends_with(':'));
        let mut used: Vec<_> = starts.flat_map(|(at, _)| paths(&mut &code[at..])).collect();
        // A module that is imported whole is then named without its folder.
        for path in used.clone() {
            let name = path.iter().rfind(|it| *it != "self").unwrap();
            for (at, _) in code.match_indices(&format!("{name}::")) {
                let folder = &path[..path.iter().rposition(|it| it == name).unwrap()];
                used.extend(paths(&mut &code[at..]).iter().map(|rest| [folder, rest].concat()));
            }
        }
        let files = used.iter().map(|path| definition(modules, module, path));
        files.filter(|file| file != module && modules.contains_key(file)).collect()
    };
    modules.iter().map(|(module, code)| (module.as_path(), of(module, code))).collect()
}

fn layer(module: &Path) -> &str {
    module.iter().next().unwrap().to_str().unwrap()
}

#[test]
fn a_layer_uses_only_those_above_it_in_the_manual() {
    let page = std::fs::read_to_string(repository().join("docs/architecture.md")).unwrap();
    let table = page.split("\n## ").find(|part| part.starts_with("Layers")).unwrap();
    let rows = table.lines().filter_map(|line| line.strip_prefix("| `")?.split("` |").next());
    let order: Vec<_> = rows.collect();
    let modules = modules();
    let folders: BTreeSet<_> = modules.keys().map(|module| layer(module)).collect();
    assert_eq!(folders, order.iter().copied().collect());
    let row = |module| order.iter().position(|it| *it == layer(module));
    for (module, used) in &imports(&modules) {
        for used in used {
            assert!(row(used) <= row(module), "{module:?} uses {used:?}");
        }
    }
}

#[test]
fn no_files_import_each_other() {
    let modules = modules();
    let mut left = imports(&modules);
    assert!(left[Path::new("cli/run")].contains(Path::new("evaluate/evaluator")), "{left:?}");
    // These two describe the command table, which lists them in turn.
    for command in ["cli/completions", "cli/man"] {
        assert!(left.get_mut(Path::new(command)).unwrap().remove(Path::new("cli/app")));
    }
    // A file that imports none of those left, or that none of them imports, is on no cycle.
    while let Some(&free) = left.keys().find(|&&file| {
        !left[file].iter().any(|it| left.contains_key(it.as_path()))
            || !left.values().any(|used| used.contains(file))
    }) {
        left.remove(free);
    }
    assert!(left.is_empty(), "these import each other: {:?}", left.keys());
}

#[test]
fn each_kind_of_effect_has_one_home() {
    let homes: [(&[&str], &[&str]); 9] = [
        (&["unsafe {", "unsafe fn", "allow(unsafe_code)"], &["sandbox"]),
        (&["io::stdout(", "io::stderr(", "clap::", "indicatif::"], &["cli"]),
        (
            &["Command::new("],
            &["sandbox/pool", "sandbox/background", "build/toolchain", "build/cargo/vendor"],
        ),
        (
            &["sandbox.start("],
            &["evaluate/task", "evaluate/dialogue", "build/compiler", "build/trial"],
        ),
        (&["builder.build("], &["evaluate/evaluator"]),
        (&["par_iter(", "par_bridge("], &["evaluate/schedule"]),
        (&["toml_edit::"], &["problem/write", "problem/edit", "workflows/new"]),
        (&["message.contains(\"", "message.starts_with(\""], &["problem/syntax"]),
        (&[".unwrap()", "todo!(", "unimplemented!("], &[]),
    ];
    for (module, code) in modules() {
        for (effects, homes) in homes {
            let is_home = homes.iter().any(|home| module.starts_with(home));
            let stray = effects.iter().find(|&effect| code.contains(effect) && !is_home);
            assert_eq!(stray, None, "in {module:?}");
        }
        let has_effects = code.contains("std::fs") || code.contains("std::process");
        assert!(layer(&module) != "model" || !has_effects, "{module:?} is not plain data");
        let is_folder = repository().join("judge/src").join(&module).is_dir();
        assert!(!is_folder || !code.contains("fn "), "{module:?}/mod.rs holds logic");
    }
}
