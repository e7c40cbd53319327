//! Small jobs on files that several layers have.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};

use crate::model::{AtPath, MIB, Result};
use crate::text::file_name;

const LITTER: [&str; 6] =
    ["__macosx", "__pycache__", "cmakefiles", "desktop.ini", "icon\r", "thumbs.db"];

/// Changes whenever a file is edited or replaced.
pub type Stamp = Option<(u64, u64, [i64; 4])>;

pub fn stamp(file: &Path) -> Stamp {
    let file = file.metadata().ok()?;
    let times = [file.mtime(), file.mtime_nsec(), file.ctime(), file.ctime_nsec()];
    Some((file.ino(), file.len(), times))
}

/// Equal for two paths that lead to one file, through whatever links.
pub fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|it| (it.dev(), it.ino()))
}

pub fn hash_file(file: &Path) -> Result<blake3::Hash> {
    let hash =
        File::open(file).and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize()));
    hash.at_path("read", file)
}

/// Hidden files, and what systems, editors and build tools leave behind.
pub fn is_litter(path: &Path) -> bool {
    let name = file_name(path).to_lowercase();
    let has = |file| path.join(file).is_file();
    name.starts_with('.')
        || name.starts_with("~$")
        || name.ends_with('~')
        || name.starts_with('#') && name.ends_with('#')
        || name.ends_with(":zone.identifier")
        || LITTER.contains(&&*name)
        || name == "target" && ["CACHEDIR.TAG", "../Cargo.toml", "../pom.xml"].into_iter().any(has)
        || name == "obj" && has("project.assets.json")
        || name == "bin" && has("../obj/project.assets.json")
        || (name.contains("env") || !name.contains('.')) && has("pyvenv.cfg")
}

/// What a folder holds, sorted and without litter.
pub fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let paths = folder.read_dir()?.map(|entry| Ok(entry?.path()));
    let mut paths = paths.collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !is_litter(path));
    paths.sort();
    Ok(paths)
}

/// `path` as the user would type it: without the current folder, if it starts with that.
pub fn from_here(path: &Path) -> &Path {
    path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path)
}

/// Whether `path` leads to something in `folder`, whose own symlinks must be resolved.
pub fn lies_in(path: &Path, folder: &Path) -> bool {
    path.canonicalize().is_ok_and(|real| real.starts_with(folder))
}

/// The path with all its folders named, and its own name as the user gave it.
pub fn spelled_out(path: &Path) -> Result<PathBuf> {
    path.metadata().at_path("read", path)?;
    match path.file_name() {
        Some(name) => path.with_file_name(".").canonicalize().map(|folder| folder.join(name)),
        None => path.canonicalize(),
    }
    .at_path("read", path)
}

/// A user's folder by the XDG rules: the one that `variable` names, else `usual` in their home.
pub fn user_folder(variable: &str, usual: &str) -> Option<PathBuf> {
    let chosen = std::env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    Some(chosen.or_else(|| Some(std::env::home_dir()?.join(usual)))?.join("judge"))
}

/// Makes a new file and the folders above it. A script with a `#!` line can be executed.
pub fn write_new(path: &Path, content: &[u8]) -> Result<()> {
    create(path, content, if content.starts_with(b"#!") { 0o777 } else { 0o666 })
}

/// Makes a new file of data and the folders above it.
pub fn copy_new(path: &Path, source: impl Read) -> Result<()> {
    create(path, source, 0o666)
}

fn create(path: &Path, mut source: impl Read, mode: u32) -> Result<()> {
    let mut write = || {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::options().write(true).create_new(true).mode(mode).open(path)?;
        io::copy(&mut source, &mut file)
    };
    write().map(drop).at_path("write", path)
}

/// A little free space counts as none, because a compiler that fails removes its partial output.
pub fn is_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < 32 * MIB
    })
}
