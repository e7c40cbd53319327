//! Library folders: the user's own code, which solutions may include or import.
//!
//! Only a folder's source files count. The sandbox cannot let a program list a folder without
//! letting it read all that is there, so programs reach those files through a mirror made of links.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::installation::expand;
use super::units::LibraryUnits;
use crate::cache::{Cache, Key};
use crate::disk::is_litter;
use crate::language::{Language, Languages};
use crate::model::{AtPath, Error, MIB, Result};
use crate::problem::PROBLEM_FILE;
use crate::sandbox::Job;
use crate::source::{HeaderSearch, Sources};
use crate::text::{extension, file_name, file_stem, is_header, lossy, read_at_most, read_text};

/// Lies in each folder of copies that `--collect` makes.
pub const COLLECTED_LIST: &str = ".judge-collected";
/// Code that programs are built with, though no row has these extensions.
const MODULE_EXTENSIONS: [&str; 10] =
    ["a", "inc", "inl", "ipp", "jar", "pm", "pp", "so", "tcc", "tpp"];
const MOST_FILES: usize = 50_000;
/// Of the files and folders at the top of the libraries. Beyond it, a build gets only those that it names.
const MOST_LINKED: usize = 256;
/// The mirror has each folder under its number, and here the tops of them all.
const TOP: &str = "top";

/// What a command adds to each row's `include`.
#[derive(Default)]
pub struct Includes {
    pub folders: Vec<PathBuf>,
    /// Whether the candidate is the user's own, so that folders around it may be libraries.
    pub near_source: bool,
    /// Other people's programs, which no library may uncover.
    pub submissions: Vec<PathBuf>,
}

/// The libraries of any number of programs in one language. Symlinks are resolved in all its paths.
#[derive(Default)]
pub(super) struct Library {
    folders: Vec<PathBuf>,
    /// Each with its path from its folder.
    files: Vec<(PathBuf, PathBuf)>,
    pub readable: Vec<PathBuf>,
    /// Changes whenever one of `files` is added, removed or edited.
    pub stamp: String,
    mirror: PathBuf,
    units: OnceLock<LibraryUnits>,
    /// Places in `files`, less the headers at the top, by the first word of their paths.
    by_word: HashMap<String, Vec<usize>>,
}

/// A walk through library folders.
struct Search<'a> {
    languages: &'a Languages,
    secrets: BTreeSet<PathBuf>,
    looked_at: usize,
    files: Vec<PathBuf>,
    /// The same files, but a folder that holds nothing else stands for all of its own.
    pieces: Vec<PathBuf>,
}

impl Includes {
    /// Where the command's folders and the row's really lie. Relative ones in the row start at `home`.
    pub(super) fn folders(
        &self,
        language: &Language,
        home: Option<&Path>,
        secrets: &[PathBuf],
    ) -> Result<Vec<PathBuf>> {
        let given = self.folders.iter().map(|folder| usable(folder, secrets));
        let mut folders = given.collect::<Result<Vec<_>>>()?;
        for folder in language.include.iter().flat_map(|pattern| expand(pattern)) {
            if folder.is_absolute() {
                let (id, file) = (&language.id, Languages::user_file());
                let help = format!("change `include` under [{id}] in {}", file.display());
                folders.push(usable(&folder, secrets).map_err(|error| error.help(help))?);
            } else if let Some(home) = home {
                // The row serves sources in many places, and only some have this folder.
                folders.extend(usable(&home.join(folder), secrets));
            }
        }
        Ok(folders)
    }
}

pub(super) fn home_of(origin: &Path) -> Option<PathBuf> {
    let real = origin.canonicalize().ok()?;
    if real.is_dir() { Some(real) } else { real.parent().map(PathBuf::from) }
}

/// Whether it holds a problem, or copies of submissions.
fn is_closed(folder: &Path) -> bool {
    [PROBLEM_FILE, "problem.yaml", COLLECTED_LIST].iter().any(|name| folder.join(name).is_file())
}

/// Where `folder` really lies, unless it is a secret or part of one.
fn usable(folder: &Path, secrets: &[PathBuf]) -> Result<PathBuf> {
    let real = folder.read_dir().and_then(|_| folder.canonicalize());
    let real = real.at_path("open the library folder", folder)?;
    // The home folder, and the folder around a problem, hold harmless things too.
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    let is_mixed = |outer: &PathBuf| {
        let mut inside = secrets.iter().filter(|inner| *inner != outer && inner.starts_with(outer));
        Some(outer) == home.as_ref() || inside.any(|inner| is_closed(inner))
    };
    let covers =
        |secret: &PathBuf| real == *secret || real.starts_with(secret) && !is_mixed(secret);
    if secrets.iter().any(covers) || real.ancestors().any(is_closed) {
        let name = folder.display();
        let message = format!(
            "{name} cannot be a library: it is your home folder, or has a problem's files or submissions"
        );
        return Err(Error::new(message).help("move the library into a folder of its own"));
    }
    Ok(real)
}

impl Search<'_> {
    /// Gives whether it holds source files and nothing else.
    fn add_folder(&mut self, folder: &Path) -> Result<bool> {
        let mut entries: Vec<_> = folder.read_dir().into_iter().flatten().flatten().collect();
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        self.looked_at += entries.len();
        if self.looked_at > MOST_FILES {
            let name = folder.display();
            let message = format!("with {name}, the libraries have more than {MOST_FILES} files");
            return Err(Error::new(message)
                .help("name only the folders that hold the code, in -I and in `include`"));
        }
        let (earlier_pieces, mut is_whole) = (self.pieces.len(), !entries.is_empty());
        for entry in entries {
            let (path, kind) = (entry.path(), entry.file_type().at_path("read", folder)?);
            if self.secrets.contains(&path) || is_litter(&path) {
                is_whole = false;
            } else if kind.is_dir() {
                is_whole &= !is_closed(&path) && self.add_folder(&path)?;
            } else if kind.is_symlink() || kind.is_file() && self.is_source(&path) {
                // A symlink opens nothing: the sandbox goes by where it leads.
                self.files.push(path.clone());
                self.pieces.push(path);
            } else {
                is_whole = false;
            }
        }
        if is_whole {
            self.pieces.truncate(earlier_pieces);
            self.pieces.push(folder.into());
        }
        Ok(is_whole)
    }

    fn is_source(&self, file: &Path) -> bool {
        let (name, extension) = (file_name(file), extension(file));
        if extension.is_empty() {
            // A header such as `atcoder/all` starts with a directive or a comment, as no report does.
            let start = File::open(file).and_then(|file| read_at_most(file, 2)).unwrap_or_default();
            return matches!(start[..], [b'#', b'a'..=b'z' | b'!'] | [b'/', b'/' | b'*']);
        }
        let is_of = |row: &Language| row.owns(file) || row.default_files.contains_key(&name);
        is_header(file)
            || MODULE_EXTENSIONS.contains(&&*extension)
            || self.languages.all().iter().any(is_of)
    }
}

impl Library {
    pub fn read(
        folders: Vec<PathBuf>,
        secrets: Vec<PathBuf>,
        languages: &Languages,
        cache: &Cache,
    ) -> Result<Self> {
        // Zips of submissions are unpacked there.
        let secrets = secrets.into_iter().chain(std::env::temp_dir().canonicalize()).collect();
        let mut search = Search { languages, secrets, looked_at: 0, files: vec![], pieces: vec![] };
        let (mut library, mut links) = (Self::default(), BTreeMap::new());
        for (number, folder) in folders.iter().enumerate() {
            search.add_folder(folder)?;
            let twin = PathBuf::from(number.to_string());
            let name_of = |path: &Path| PathBuf::from_iter(path.iter().skip(folder.iter().count()));
            for piece in search.pieces.drain(..) {
                links.insert(twin.iter().chain(&name_of(&piece)).collect(), piece.clone());
                library.readable.extend((!piece.is_symlink()).then_some(piece));
            }
            for file in search.files.drain(..) {
                let name = name_of(&file);
                let top = name.iter().next().unwrap_or_default();
                let target = Path::new("..").join(&twin).join(top);
                links.entry(Path::new(TOP).join(top)).or_insert(target);
                if !is_header(top.as_ref()) {
                    let word = words_of(&top.to_string_lossy()).next().unwrap_or_default();
                    library.by_word.entry(word).or_default().push(library.files.len());
                }
                library.files.push((file, name));
            }
        }
        let key = Key::new("library").with(format!("{links:?}"));
        let mirror = cache.keep(&key, |mirror| {
            fs::create_dir(mirror.join(TOP)).at_path("write in", mirror)?;
            links.iter().try_for_each(|(name, target)| add_link(&mirror.join(name), target))
        })?;
        library.readable.push(mirror.clone());
        let stamp = key.with_stamps(library.files.iter().map(|(file, _)| file)).name();
        Ok(Self { folders, stamp, mirror, ..library })
    }

    pub fn units(&self, language: &Language) -> &LibraryUnits {
        self.units.get_or_init(|| LibraryUnits::new(&self.files, language))
    }

    /// Where all that lies at the top of any folder is found by its name.
    pub fn top(&self) -> Option<PathBuf> {
        (!self.folders.is_empty()).then(|| self.mirror.join(TOP))
    }

    /// Links the folders and what they hold into `copy`, the folder of `sources`. `units` are compiled with them.
    pub fn link(
        &self,
        copy: &Path,
        sources: &Sources,
        units: &[OsString],
        language: &Language,
    ) -> Result<()> {
        let Some(top) = self.top() else { return Ok(()) };
        let home = home_of(&sources.origin).unwrap_or_default();
        for (number, folder) in self.folders.iter().enumerate() {
            // `lib/dsu` and `../lib/dsu` then mean what they do beside the real source.
            for (real, place) in home.ancestors().zip(copy.ancestors()).take(2) {
                let link = place.join(folder.file_name().unwrap_or_default());
                // A compiler's temporary files go to `tmp`, beside the copy.
                if folder.parent() == Some(real) && link != copy.with_file_name("tmp") {
                    add_link(&link, &self.mirror.join(number.to_string()))?;
                }
            }
        }
        if language.library_path.is_empty() {
            for name in self.names_for(sources, units) {
                add_link(&copy.join(name), &top.join(name))?;
            }
        }
        Ok(())
    }

    /// The files and folders at the top that a build gets.
    fn names_for(&self, sources: &Sources, units: &[OsString]) -> BTreeSet<&OsStr> {
        let top_of = |&place: &usize| self.files[place].1.iter().next();
        if self.by_word.len() <= MOST_LINKED {
            return self.by_word.values().flatten().filter_map(top_of).collect();
        }
        let mut unread: Vec<_> = sources.files.values().map(|content| lossy(content)).collect();
        unread.extend(units.iter().map(|unit| unit.to_string_lossy().into_owned()));
        let mut named = HashMap::new();
        while let Some(text) = unread.pop() {
            for (word, places) in words_of(&text).flat_map(|word| self.by_word.get_key_value(&word))
            {
                if named.insert(word, places).is_none() {
                    unread.extend(
                        places.iter().flat_map(|&place| read_text(&self.files[place].0, MIB)),
                    );
                }
            }
        }
        named.into_values().flatten().filter_map(top_of).collect()
    }

    /// Puts the libraries last in the row's `library_path`, so that standard modules come first.
    pub fn add_to_path(&self, language: &Language, job: &mut Job) {
        let Some(top) = self.top().filter(|_| !language.library_path.is_empty()) else { return };
        let start = format!("{}=", language.library_path);
        let sets_it = |line: &&mut OsString| line.as_encoded_bytes().starts_with(start.as_bytes());
        match job.environment.iter_mut().find(sets_it) {
            Some(line) => line.extend([":".as_ref(), top.as_os_str()]),
            None => job.environment.push(OsString::from_iter([start.as_ref(), top.as_os_str()])),
        }
    }

    /// Where a compiler finds headers by `header_flags`, and the sources that may go with them.
    pub fn header_search(&self, origin: &Path, language: &Language) -> HeaderSearch {
        let mut sources = HashMap::<_, Vec<_>>::new();
        for (file, name) in self.files.iter().filter(|(_, name)| language.owns(name)) {
            sources.entry(file_stem(name)).or_default().push(file.clone());
        }
        HeaderSearch { quoted: self.quoted_folders(origin), any: self.folders.clone(), sources }
    }

    fn quoted_folders(&self, origin: &Path) -> Vec<PathBuf> {
        self.top().into_iter().chain(home_of(origin)).collect()
    }

    /// For either kind of `#include`, by any way from the real source. Standard headers come first.
    pub fn header_flags(&self, origin: &Path) -> Vec<OsString> {
        if self.folders.is_empty() {
            return Vec::new();
        }
        let quoted = self.quoted_folders(origin);
        let quoted = quoted.iter().map(|folder| ("-iquote", folder));
        let any = self.folders.iter().map(|folder| ("-idirafter", folder));
        quoted.chain(any).flat_map(|(flag, folder)| [flag.into(), folder.into()]).collect()
    }

    /// `printed`, with the libraries' files named as the author knows them.
    pub fn localise(&self, printed: String) -> String {
        let Some(top) = self.top() else { return printed };
        printed.replace(&format!("{}/", top.display()), "")
    }
}

fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|character: char| !character.is_alphanumeric() && character != '_');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// Whatever is there already wins.
fn add_link(link: &Path, target: &Path) -> Result<()> {
    if link.symlink_metadata().is_ok() {
        return Ok(());
    }
    let folder = link.parent().unwrap_or(link);
    fs::create_dir_all(folder).and_then(|()| symlink(target, link)).at_path("create", link)
}
