//! Works out what a program may read.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Not all of `/usr` or `/etc`: projects live in `/usr/src`, and secrets in `/etc`.
const SYSTEM: &[&str] = &[
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
    "/usr/local/include",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/nix/store",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/sys/devices/system/cpu",
];

static REAL_SYSTEM: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let mut paths: Vec<_> =
        SYSTEM.iter().filter_map(|path| Path::new(path).canonicalize().ok()).collect();
    paths.sort();
    paths.dedup();
    paths
});

/// The system's libraries and `toolchain`, less the `secrets` inside them; and all of `own`.
/// Secrets must have their symlinks resolved.
pub fn readable(own: &[PathBuf], toolchain: &[PathBuf], secrets: &[PathBuf]) -> Vec<OsString> {
    let mut allowed: Vec<_> = own.iter().map(OsString::from).collect();
    let toolchain = toolchain.iter().filter_map(|path| path.canonicalize().ok());
    let toolchain = toolchain.filter(|path| !is_system(path));
    for tree in REAL_SYSTEM.iter().cloned().chain(toolchain) {
        allow_around(tree, secrets, &mut allowed);
    }
    allowed
}

/// Whether every program may read this path, which has its symlinks resolved.
pub fn is_system(path: &Path) -> bool {
    REAL_SYSTEM.iter().any(|system| path.starts_with(system))
}

/// Landlock can only allow, so a tree that holds a secret is allowed piece by piece.
fn allow_around(tree: PathBuf, secrets: &[PathBuf], allowed: &mut Vec<OsString>) {
    if !secrets.iter().any(|secret| secret.starts_with(&tree)) {
        allowed.push(tree.into());
    } else if !secrets.contains(&tree) {
        for entry in tree.read_dir().into_iter().flatten().flatten() {
            if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
                allow_around(entry.path(), secrets, allowed);
            }
        }
    }
}
