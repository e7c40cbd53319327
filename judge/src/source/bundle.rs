//! One C or C++ file with the user's headers in place.
//!
//! Only the site knows which macros it defines, so no condition is evaluated: the bundle must mean
//! what its sources do on either side of each. A guarded header is therefore left out only where an
//! earlier copy is sure to be compiled too.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::directives::{CFile, Kind};
use super::header_search::{Found, HeaderName, HeaderSearch};
use super::outline::Outline;
use crate::disk::from_here;
use crate::language::Language;
use crate::model::{AtPath, Error, MIB, Result, show_bytes};
use crate::text::{file_name, file_stem, folder_of, is_header};

const MOST_BYTES: u64 = 16 * MIB;
const MOST_COPIES: usize = 20_000;
/// As in GCC.
const MOST_NESTED: usize = 200;
const MOST_WARNINGS: usize = 20;

#[derive(Default)]
pub struct Bundle {
    pub code: Vec<u8>,
    /// Why it may not build on the site, or not be what the author means.
    pub warnings: Vec<String>,
}

/// A file as one include finds it.
struct FoundFile {
    /// Where its own includes are looked for first.
    folder: Option<PathBuf>,
    real: PathBuf,
    file: Rc<CFile>,
}

/// An include that is being followed.
struct Place<'a> {
    found: &'a FoundFile,
    span: &'a Range<usize>,
}

struct Bundler<'a> {
    language: &'a Language,
    search: HeaderSearch,
    bundle: Bundle,
    /// By their real paths, as are all files below.
    files: HashMap<PathBuf, Rc<CFile>>,
    /// The files that are being copied, from the main one inwards.
    open: Vec<PathBuf>,
    copies: usize,
    /// The files that have come outside any condition, and then in each open branch of one.
    branches: Vec<HashSet<PathBuf>>,
    /// The files that define or undefine each macro.
    macros: HashMap<String, HashSet<PathBuf>>,
    /// Of the guards that stand in for `#pragma once`.
    guard_numbers: HashMap<PathBuf, usize>,
    /// Those whose implementations have not been looked for yet.
    new_headers: Vec<PathBuf>,
    implementations: HashSet<PathBuf>,
}

impl Bundle {
    pub fn of(main: &Path, language: &Language, mut search: HeaderSearch) -> Result<Self> {
        // A program in a folder has this too.
        search.any.push(main.with_file_name("include"));
        let mut bundler = Bundler {
            language,
            search,
            bundle: Self::default(),
            files: HashMap::new(),
            open: Vec::new(),
            copies: 0,
            branches: vec![HashSet::new()],
            macros: HashMap::new(),
            guard_numbers: HashMap::new(),
            new_headers: Vec::new(),
            implementations: HashSet::new(),
        };
        // The main file is built from a copy, so the libraries come before its own folder.
        let main = FoundFile { folder: None, ..bundler.read(main)? };
        bundler.copy(&main)?;
        Ok(bundler.bundle)
    }
}

impl Bundler<'_> {
    fn read(&mut self, path: &Path) -> Result<FoundFile> {
        let real = path.canonicalize().at_path("read", path)?;
        if !self.files.contains_key(&real) {
            let file = CFile::read(&real, self.language, MOST_BYTES)?;
            self.files.insert(real.clone(), file.into());
        }
        Ok(FoundFile {
            folder: Some(folder_of(path).into()),
            file: self.files[&real].clone(),
            real,
        })
    }

    fn copy(&mut self, found: &FoundFile) -> Result<()> {
        let needs_guard = self.is_under_condition() || self.guard_numbers.contains_key(&found.real);
        let gets_guard = needs_guard && self.comes_once(found);
        if gets_guard {
            let next = self.guard_numbers.len() + 1;
            let number = *self.guard_numbers.entry(found.real.clone()).or_insert(next);
            self.write(format!("#ifndef BUNDLED_ONCE_{number}\n#define BUNDLED_ONCE_{number}\n"));
        }
        if is_header(&found.real) {
            self.new_headers.push(found.real.clone());
        }
        self.copies += 1;
        if let Some(branch) = self.branches.last_mut() {
            branch.insert(found.real.clone());
        }
        self.open.push(found.real.clone());
        self.copy_text(found)?;
        self.open.pop();
        if gets_guard {
            self.write("#endif\n");
        }
        Ok(())
    }

    fn copy_text(&mut self, found: &FoundFile) -> Result<()> {
        let (file, outer_branches) = (&found.file, self.branches.len());
        // A guard is no condition: whatever it holds is compiled, in this copy or in an earlier one.
        let mut is_guard_next = self.has_working_guard(found);
        let mut copied = 0;
        for directive in &file.directives {
            let (span, place) = (&directive.span, Place { found, span: &directive.span });
            self.write(&file.bytes[copied..span.start]);
            copied = span.start;
            let is_in_own_branch = self.branches.len() > outer_branches;
            // A directive that goes takes its line with it, unless a comment follows.
            let after = file.text[span.end..].trim_start_matches([' ', '\t', '\r']);
            let end_of_line =
                after.strip_prefix('\n').map_or(span.end, |rest| file.text.len() - rest.len());
            match &directive.kind {
                Kind::Include(name) => {
                    if let Some(header) = self.header(name, &place)? {
                        let earlier_headers = self.new_headers.len();
                        self.include(&header, &place)?;
                        // What a header's own branch includes is not there after that branch.
                        if self.open.len() == 1 || is_in_own_branch {
                            self.add_implementations(earlier_headers, &place)?;
                        }
                        copied = end_of_line;
                    }
                }
                // A program that includes itself by `__FILE__` can do so on the site too.
                Kind::ComputedInclude if file.text[span.clone()].ends_with("__FILE__") => {}
                Kind::ComputedInclude => self.warn(&place, "an include by a macro stays as it is"),
                Kind::HasInclude(name) => {
                    if let Found::File(_) = self.find(name, found) {
                        self.write("(1)");
                        copied = span.end;
                    }
                }
                Kind::PragmaOnce => copied = end_of_line,
                Kind::If if is_guard_next => is_guard_next = false,
                Kind::If => self.branches.push(HashSet::new()),
                Kind::Else if is_in_own_branch => {
                    self.branches.pop();
                    self.branches.push(HashSet::new());
                }
                Kind::EndIf if is_in_own_branch => _ = self.branches.pop(),
                Kind::Else | Kind::EndIf => {}
                Kind::Macro(name) => {
                    _ = self.macros.entry(name.clone()).or_default().insert(found.real.clone())
                }
            }
        }
        self.write(&file.bytes[copied..]);
        self.branches.truncate(outer_branches);
        Ok(())
    }

    fn find(&self, name: &HeaderName, found: &FoundFile) -> Found {
        self.search.find(name, found.folder.as_deref())
    }

    /// None if the include stays as it is.
    fn header(&mut self, name: &HeaderName, place: &Place) -> Result<Option<FoundFile>> {
        let path = &name.path;
        match self.find(name, place.found) {
            Found::File(file) => {
                let header = self.read(&file)?;
                let beside = folder_of(&place.found.real).join(path).canonicalize();
                if name.is_quoted
                    && beside.is_ok_and(|beside| beside.is_file() && beside != header.real)
                {
                    let used = header.real.display();
                    self.warn(place, &format!("`{path}` is {used}, not the one beside this file"));
                }
                return Ok(Some(header));
            }
            Found::System => {}
            Found::Missing if self.is_under_condition() => {}
            Found::Missing if name.is_quoted => {
                return Err(place.error(format!("cannot find the header `{path}`")).help(
                    "add its folder with `-I FOLDER`; if the site has it, write it in <angle brackets>",
                ));
            }
            Found::Missing => self.warn(
                place,
                &format!("<{path}> is in no library, so the site must have it; or add `-I FOLDER`"),
            ),
        }
        Ok(None)
    }

    fn include(&mut self, header: &FoundFile, place: &Place) -> Result<()> {
        let has_come = self.branches.iter().any(|branch| branch.contains(&header.real));
        if has_come && (self.comes_once(header) || self.has_working_guard(header)) {
            return Ok(());
        }
        self.check_circle(header, place)?;
        let bytes = self.bundle.code.len() + header.file.bytes.len();
        if bytes as u64 > MOST_BYTES || self.copies > MOST_COPIES || self.open.len() > MOST_NESTED {
            let size = show_bytes(MOST_BYTES);
            let message = format!(
                "the bundle passes a limit: {size}, {MOST_COPIES} headers, or {MOST_NESTED} inside each other"
            );
            return Err(place
                .error(message)
                .help("include fewer headers, and start each with `#pragma once`"));
        }
        self.copy(header)
    }

    /// A circle ends by itself if any file in it comes only once.
    fn check_circle(&self, header: &FoundFile, place: &Place) -> Result<()> {
        let Some(start) = self.open.iter().rposition(|open| *open == header.real) else {
            return Ok(());
        };
        let circle = &self.open[start..];
        let mut others = circle[1..].iter().map(|real| &self.files[real]);
        if others.any(|file| file.has_pragma_once() || file.guard.is_some()) {
            return Ok(());
        }
        let names = Vec::from_iter(circle.iter().chain([&header.real]).map(|real| file_name(real)));
        Err(place
            .error(format!("the includes go in a circle: {}", names.join(" → ")))
            .help(format!("remove this one, or start {} with `#pragma once`", names[0])))
    }

    /// A build links `dsu.cpp` if `dsu.h` is included. It comes before the program goes on, so that none
    /// of the program's macros rewrites it. The first `earlier` new headers must wait, as they are not whole yet.
    fn add_implementations(&mut self, earlier: usize, place: &Place) -> Result<()> {
        while self.new_headers.len() > earlier
            && let Some(header) = self.new_headers.pop()
        {
            let is_header = |import: &String| file_name(import.as_ref()) == file_name(&header);
            let implements = |source: &PathBuf| {
                let outline = Outline::read(source, self.language);
                outline.is_ok_and(|it| !it.has_main && it.imports.iter().any(is_header))
            };
            let beside = self.language.extensions.iter().map(|end| header.with_extension(end));
            let namesakes = self.search.sources.get(&file_stem(&header)).into_iter().flatten();
            let Some(source) = beside.chain(namesakes.cloned()).find(implements) else { continue };
            let source = self.read(&source)?;
            self.implementations.insert(source.real.clone());
            self.include(&source, place)?;
        }
        Ok(())
    }

    /// Whether it has no guard of its own, and yet must be compiled only once.
    fn comes_once(&self, found: &FoundFile) -> bool {
        found.file.has_pragma_once() || self.implementations.contains(&found.real)
    }

    /// If another file sets the guard's macro, it is a condition like any other.
    fn has_working_guard(&self, found: &FoundFile) -> bool {
        let Some(guard) = &found.file.guard else { return false };
        self.macros.get(guard).into_iter().flatten().all(|setter| *setter == found.real)
    }

    fn is_under_condition(&self) -> bool {
        self.branches.len() > 1
    }

    fn write(&mut self, code: impl AsRef<[u8]>) {
        self.bundle.code.extend_from_slice(code.as_ref());
    }

    fn warn(&mut self, place: &Place, message: &str) {
        if self.bundle.warnings.len() < MOST_WARNINGS {
            self.bundle.warnings.push(place.error(message.into()).to_string());
        }
    }
}

impl Place<'_> {
    fn error(&self, message: String) -> Error {
        let name = from_here(&self.found.real);
        Error::new(message).at(name, &self.found.file.text, self.span.clone())
    }
}
