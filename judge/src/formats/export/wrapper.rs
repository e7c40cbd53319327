//! `build` and `run` scripts around a program whose protocol is not the package's.

use std::path::Path;

use crate::source::Files;
use crate::text::{extension, shell_quote};

/// What `wrap` takes, as a message says it.
pub const WRAPPABLE: &str = "C, C++, one file of Python or shell, or a folder with a `run` script";

/// The extensions of the languages that every Kattis system has.
pub const C: &[&str] = &["c"];
pub const CPP: &[&str] = &["cpp", "cc", "cxx", "c++"];
pub const PYTHON: &[&str] = &["py", "py3"];

/// None if it is not `WRAPPABLE`. `script` makes the body of `run` from the command that starts the program.
pub fn wrap(mut files: Files, script: impl FnOnce(&str) -> String) -> Option<Files> {
    let named = |endings: &[&str]| {
        let own = files.keys().filter(|name| endings.contains(&&*extension(name)));
        Vec::from_iter(own.map(|name| shell_quote(&format!("./{}", name.display()))))
    };
    let (c, cpp) = (named(C), named(CPP));
    let (python, shell) = (named(PYTHON), named(&["sh", "bash"]));
    let compiled = r#""$here"/wrapped"#.to_owned();
    let (build, start) = match (&c[..], &cpp[..], &python[..], &shell[..]) {
        _ if ["build", "run"].iter().any(|name| files.contains_key(Path::new(name))) => {
            let inside = Path::new("program");
            files = files.into_iter().map(|(name, content)| (inside.join(name), content)).collect();
            let build =
                "cd program\nif [ -f build ]; then chmod +x build; ./build; fi\nchmod +x run";
            (build.into(), r#""$here"/program/run"#.into())
        }
        ([_, ..], [], [], []) => (format!("cc -O2 -o wrapped {} -lm", c.join(" ")), compiled),
        ([], [_, ..], [], []) => {
            // The judge tries other standards too.
            let build = |year| format!("c++ -std=gnu++{year} -O2 -o wrapped {}", cpp.join(" "));
            (["2a", "17", "14", "11", "2b"].map(build).join(" ||\n  "), compiled)
        }
        ([], [], [name], []) => ("true".into(), format!(r#"python3 "$here"/{name}"#)),
        ([], [], [], [name]) => ("true".into(), format!(r#"bash "$here"/{name}"#)),
        _ => return None,
    };
    let run = format!("#!/bin/sh\nhere=$(dirname \"$0\")\n{}", script(&start));
    files.insert("build".into(), format!("#!/bin/sh\nset -e\n{build}\n").into());
    files.insert("run".into(), run.into());
    Some(files)
}
