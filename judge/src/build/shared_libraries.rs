//! Finds the files that the dynamic loader would open for a binary, without running it.

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use elf::ElfStream;
use elf::abi::{DT_NEEDED, DT_RPATH, DT_RUNPATH, ELFMAGIC, PT_INTERP};
use elf::endian::AnyEndian;

use crate::text::file_name;

pub const LOADER_CACHE: &str = "/etc/ld.so.cache";

pub struct Loader {
    library_path: Vec<PathBuf>,
    /// The libraries that `ldconfig` knows, by name.
    known: BTreeMap<String, PathBuf>,
    /// Where the programs so far look, as a library that names no folder relies on its program's.
    inherited: Vec<PathBuf>,
}

/// What a binary's headers ask for.
#[derive(Default)]
struct Requests {
    interpreter: Option<PathBuf>,
    names: Vec<String>,
    folders: Vec<PathBuf>,
}

impl Loader {
    pub fn new(library_path: &[PathBuf]) -> Self {
        let cache = fs::read(LOADER_CACHE).unwrap_or_default();
        let paths = cache.split(|&byte| byte == 0).filter(|it| it.starts_with(b"/")).map(as_path);
        let known = paths.map(|path| (file_name(&path), path)).collect();
        Self { library_path: library_path.into(), known, inherited: Vec::new() }
    }

    /// Its interpreter and its direct libraries. None for a file that is not ELF.
    pub fn needed_by(&mut self, binary: &Path) -> Vec<PathBuf> {
        let Requests { interpreter, names, mut folders } = requests(binary).unwrap_or_default();
        if let Some(real) = interpreter.as_ref().and_then(|it| it.canonicalize().ok()) {
            // A loader finds the C library beside itself.
            folders.extend(real.parent().map(PathBuf::from));
            let new = folders.iter().filter(|it| !self.inherited.contains(it));
            self.inherited.extend(new.cloned().collect::<Vec<_>>());
        }
        // Whether the user's folders or the binary's come first depends on how it was linked.
        let find = |name: &String| {
            let first = |folders: &[PathBuf]| {
                folders.iter().map(|folder| folder.join(name)).find(|it| it.is_file())
            };
            let own = first(&folders).or_else(|| first(&self.inherited));
            [first(&self.library_path), own.or_else(|| self.known.get(name).cloned())]
        };
        // A binary may name any file at all.
        names.iter().flat_map(find).chain([interpreter]).flatten().filter(|it| is_elf(it)).collect()
    }
}

fn requests(binary: &Path) -> Option<Requests> {
    let file = File::open(binary).ok()?;
    let mut elf = ElfStream::<AnyEndian, _>::open_stream(&file).ok()?;
    let mut found = Requests::default();
    if let Some(segment) = elf.segments().iter().find(|it| it.p_type == PT_INTERP) {
        let mut path = vec![0; segment.p_filesz.clamp(1, 4096) as usize - 1];
        file.read_exact_at(&mut path, segment.p_offset).ok()?;
        found.interpreter = Some(as_path(&path));
    }
    let entries: Vec<_> = elf.dynamic().ok()??.iter().collect();
    let section = *elf.section_header_by_name(".dynstr").ok()??;
    let strings = elf.section_data_as_strtab(&section).ok()?;
    let origin = binary.parent()?.to_string_lossy();
    for entry in entries {
        let text = || strings.get(entry.d_val() as usize).ok();
        match entry.d_tag {
            DT_NEEDED => found.names.push(text()?.into()),
            DT_RPATH | DT_RUNPATH => {
                let list = text()?.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin);
                let folders = list.split(':').map(PathBuf::from);
                found.folders.extend(folders.filter(|it| it.is_absolute()));
            }
            _ => {}
        }
    }
    Some(found)
}

fn is_elf(file: &Path) -> bool {
    let mut start = [0; 4];
    file.is_file()
        && File::open(file).is_ok_and(|it| it.read_exact_at(&mut start, 0).is_ok())
        && start == ELFMAGIC
}

fn as_path(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}
