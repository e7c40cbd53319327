//! A candidate's own files. They are read once, hashed, and built from a copy, so that an edit
//! during the build cannot be stored under the wrong hash, and no neighbour is in reach.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::cache::Key;
use crate::disk::{Snapshot, entries, is_litter, lies_in, write_new};
use crate::language::{Language, Languages};
use crate::model::{AtPath, Error, MIB, Result, show_bytes};
use crate::text::{decode, extension, is_header, read_at_most};

const MOST_BYTES: u64 = 64 * MIB;
const MOST_FILES: usize = 10_000;

/// Contents by relative path.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// Whose program it is.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Candidate,
    /// A file brings the headers beside it, such as `testlib.h`. A folder may have `build` and `run` scripts.
    Setter,
}

#[derive(Debug, Clone, Default)]
pub struct Sources {
    pub files: Files,
    /// The file that starts the program.
    pub main: PathBuf,
    /// The file or folder that they came from; empty if they were made in memory.
    pub origin: PathBuf,
    bytes: u64,
}

impl Sources {
    pub fn single(main: PathBuf, content: Vec<u8>) -> Self {
        Self { files: [(main.clone(), content)].into(), main, ..Self::default() }
    }

    /// A file, which is then `main`; or a folder.
    pub fn read(path: &Path, role: Role, secrets: &[PathBuf]) -> Result<Self> {
        let mut sources = Self { origin: path.into(), ..Self::default() };
        if path.is_dir() {
            return sources.add_folder(path, Path::new(""), secrets).map(|()| sources);
        }
        sources.main = path.file_name().unwrap_or_default().into();
        sources.add_file(path, sources.main.clone())?;
        if role == Role::Setter {
            for file in entries(&path.with_file_name(".")).at_path("look beside", path)? {
                if is_header(&file) && file.is_file() && !file.is_symlink() {
                    sources.add_file(&file, file.file_name().unwrap_or_default().into())?;
                }
            }
        }
        Ok(sources)
    }

    pub fn add_file(&mut self, file: &Path, name: PathBuf) -> Result<()> {
        let too_much = |what: String| {
            Error::new(format!("with {}, the candidate has more than {what}", file.display()))
                .help("give a single file, or a folder that holds only the program")
        };
        let room = MOST_BYTES - self.bytes;
        let content =
            File::open(file).and_then(|it| read_at_most(it, room + 1)).at_path("read", file)?;
        if content.len() as u64 > room {
            return Err(too_much(show_bytes(MOST_BYTES)));
        }
        if self.files.len() == MOST_FILES {
            return Err(too_much(format!("{MOST_FILES} files")));
        }
        self.bytes += content.len() as u64;
        self.files.insert(name, content);
        Ok(())
    }

    /// Adds what is in `folder` under the name `under`, without hidden files, litter and `secrets`.
    pub fn add_folder(&mut self, folder: &Path, under: &Path, secrets: &[PathBuf]) -> Result<()> {
        let real = folder.canonicalize().at_path("read", folder)?;
        let is_own = |path: &Path| !is_litter(path) && !secrets.iter().any(|secret| secret == path);
        let entries = WalkDir::new(&real).min_depth(1).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| is_own(entry.path())) {
            let entry = entry.at_path("read", folder)?;
            let path = entry.path();
            let relative = path.strip_prefix(&real).unwrap_or(path);
            if entry.file_type().is_symlink()
                && path.canonicalize().is_ok_and(|target| !target.starts_with(&real))
            {
                let link = folder.join(relative).display().to_string();
                let error =
                    Error::new(format!("{link} is a symlink out of the candidate's folder"));
                return Err(
                    error.help(format!("{link} is refused until a copy of the file replaces it"))
                );
            }
            let is_secret = |it: &PathBuf| !real.starts_with(it) && lies_in(path, it);
            if path.is_file() && !(entry.path_is_symlink() && secrets.iter().any(is_secret)) {
                self.add_file(path, under.join(relative))?;
            }
        }
        Ok(())
    }

    /// Gives source files clean text and a lower-case extension, as compilers and shells want them.
    pub fn clean(&mut self, language: &Language) {
        for (mut name, mut content) in std::mem::take(&mut self.files) {
            let is_source = language.owns(&name);
            if is_source {
                name.set_extension(extension(&name));
            }
            if is_source || is_header(&name) {
                content = decode(&content).into_owned();
            }
            self.files.insert(name, content);
        }
        self.main.set_extension(extension(&self.main));
    }

    pub fn main_content(&self) -> &[u8] {
        self.files.get(&self.main).map_or(&[], Vec::as_slice)
    }

    /// Moves the main file.
    pub fn rename_main(&mut self, name: PathBuf) {
        self.files.remove(&self.main).map(|content| self.files.insert(name.clone(), content));
        self.main = name;
    }

    pub fn fingerprint(&self, key: Key) -> Key {
        self.files.iter().fold(key, |key, (name, content)| key.with_path(name).with(content))
    }

    /// Equal for equal code, whatever the files' names, encodings and line ends. A blank program has none.
    pub fn text_digest(&self, languages: &Languages) -> Option<String> {
        let code =
            self.files.iter().filter(|(name, _)| **name == self.main || languages.is_code(name));
        let mut hashes: Vec<_> = code.filter_map(|(_, content)| hash_text(content)).collect();
        hashes.sort();
        (!hashes.is_empty()).then(|| blake3::hash(hashes.as_flattened()).to_string())
    }

    pub fn write(&self, folder: &Path) -> Result<Snapshot> {
        self.files.iter().try_for_each(|(name, content)| write_new(&folder.join(name), content))?;
        Ok(Snapshot::of(self.files.keys().map(|name| folder.join(name))))
    }
}

fn hash_text(content: &[u8]) -> Option<[u8; 32]> {
    let (text, mut hasher) = (decode(content), blake3::Hasher::new());
    // Text in an unknown encoding has kept its line ends.
    for line in text.trim_ascii_end().split(|&byte| byte == b'\n') {
        hasher.update(line.strip_suffix(b"\r").unwrap_or(line)).update(b"\n");
    }
    (!text.trim_ascii_end().is_empty()).then(|| hasher.finalize().into())
}
