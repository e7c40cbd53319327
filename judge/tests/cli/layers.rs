//! The layers of `docs/architecture.md`, checked against the source.

use std::path::Path;

/// A folder may use only those in the rows above its own.
const LAYERS: &[&[&str]] = &[
    &["model"],
    &["text"],
    &["archive", "cache", "compare", "problem", "input_spec", "sandbox"],
    &["build"],
    &["report", "run"],
    &["inputs"],
    &["author", "grade", "import", "stress", "verify"],
    &["cli"],
];

/// Each source file's layer, path and code, without comments or unit tests.
fn sources() -> Vec<(String, String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root)
        .min_depth(2)
        .into_iter()
        .map(|entry| entry.unwrap().path().to_path_buf());
    let read = |path: std::path::PathBuf| {
        let name = path.strip_prefix(&root).unwrap().to_str().unwrap().to_owned();
        let text = std::fs::read_to_string(&path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines()
            .filter(|line| !line.trim_start().starts_with("//"));
        (name.split('/').next().unwrap().to_owned(), name, code.collect::<Vec<_>>().join("\n"))
    };
    let is_code = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|it| it == "rs")
            && !path.strip_prefix(&root).unwrap().to_str().unwrap().contains("tests")
    };
    paths.filter(is_code).map(read).collect()
}

fn row(folder: &str) -> usize {
    LAYERS
        .iter()
        .position(|row| row.contains(&folder))
        .unwrap_or_else(|| panic!("`{folder}` is in no layer"))
}

#[test]
fn a_layer_uses_only_those_above_it() {
    for (layer, name, code) in sources() {
        assert!(
            !code.contains("crate::{")
                && !code.contains(&"super::".repeat(name.split('/').count())),
            "{name} hides what it uses"
        );
        for used in code
            .split("crate::")
            .skip(1)
            .map(|rest| rest.split(|c: char| !c.is_alphanumeric()).next().unwrap())
        {
            assert!(used == layer || row(used) < row(&layer), "{name} uses `{used}`");
            assert!(
                layer != "report" || ["model", "text", "report"].contains(&used),
                "{name} uses `{used}`"
            );
        }
    }
}

#[test]
fn each_kind_of_effect_has_one_home() {
    let homes: [(&[&str], &[&str]); 5] = [
        (&["unsafe {", "unsafe fn", "allow(unsafe_code)"], &["sandbox/"]),
        (&["io::stdout(", "io::stderr(", "clap::", "indicatif::"], &["cli/"]),
        (&["Command::new("], &["sandbox/pool.rs", "build/toolchain.rs", "build/cargo/compile.rs"]),
        (&["sandbox.start("], &["run/execute.rs", "run/interactive.rs", "build/"]),
        (&[".unwrap()", "todo!(", "unimplemented!("], &[]),
    ];
    for (layer, name, code) in sources() {
        for (effects, homes) in homes {
            let stray = effects.iter().find(|&effect| {
                code.contains(effect) && !homes.iter().any(|home| name.starts_with(home))
            });
            assert_eq!(stray, None, "in {name}");
        }
        assert!(
            layer != "model" || !code.contains("std::fs") && !code.contains("std::process"),
            "{name} is not plain data"
        );
        assert!(!name.ends_with("mod.rs") || !code.contains("fn "), "{name} holds logic");
    }
}
