//! The folders that come with an installed program.

use std::env;
use std::path::{Path, PathBuf};

use glob::{Pattern, glob};

use crate::model::MIB;
use crate::text::read_text;

/// The parts of an installation that hold its libraries and its inner programs.
pub const CODE_PARTS: [&str; 4] = ["lib", "lib64", "libexec", "include"];

/// The program, and the parts of the installations that it and its link lie in.
pub fn installation(program: &Path) -> Vec<PathBuf> {
    let mut paths = vec![program.to_path_buf()];
    let real = program.canonicalize().ok();
    for root in [program].into_iter().chain(real.as_deref()).filter_map(root_of) {
        paths.extend(CODE_PARTS.iter().chain(&["bin", "pyvenv.cfg"]).map(|part| root.join(part)));
        // A cross-built or conda compiler keeps its system files in a folder named for the target.
        paths.extend(expand(&format!("{}/{}-*", root.display(), env::consts::ARCH)));
    }
    paths
}

/// The Python whose library a virtual environment uses, even if it has a copy of the program.
pub fn base_python(program: &Path) -> Option<PathBuf> {
    let settings = read_text(&root_of(program)?.join("pyvenv.cfg"), MIB).ok()?;
    let home = settings.lines().find_map(|line| line.strip_prefix("home = "))?;
    Some(Path::new(home).join("python3")).filter(|it| it.is_file())
}

/// The paths that a pattern in a row's `read` or `include` stands for. Only `*` is special.
pub fn expand(pattern: &str) -> Vec<PathBuf> {
    let path = match pattern.strip_prefix("~/") {
        Some(rest) => env::home_dir().unwrap_or_default().join(rest),
        None => PathBuf::from(pattern),
    };
    if !pattern.contains('*') {
        return vec![path];
    }
    let pattern = Pattern::escape(&path.to_string_lossy()).replace("[*]", "*");
    glob(&pattern).into_iter().flatten().flatten().collect()
}

pub fn root_of(program: &Path) -> Option<&Path> {
    let root = program.parent().filter(|folder| folder.ends_with("bin"))?.parent();
    root.filter(|&root| root != "/usr" && root != "/")
}
