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
use crate::language::Language;
use crate::model::{AtPath, Error, MIB, Result, show_bytes};
use crate::text::{file_name, folder_of, is_header};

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
struct Part {
    /// Where its own includes are looked for first.
    folder: Option<PathBuf>,
    real: PathBuf,
    file: Rc<CFile>,
}

/// An include that is being followed.
struct Place<'a> {
    part: &'a Part,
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
    /// The headers that have come outside any condition, in order.
    headers: Vec<PathBuf>,
}

impl Bundle {
    pub fn of(main: &Path, language: &Language, mut search: HeaderSearch) -> Result<Self> {
        // A program in a folder has this too.
        search.any.push(main.with_file_name("include"));
        let (bundle, files, open, copies, macros, guard_numbers, headers) = Default::default();
        let branches = vec![HashSet::new()];
        let mut bundler = Bundler {
            language,
            search,
            bundle,
            files,
            open,
            copies,
            branches,
            macros,
            guard_numbers,
            headers,
        };
        // The main file is built from a copy, so the libraries come before its own folder.
        let main = Part { folder: None, ..bundler.read(main)? };
        bundler.copy(&main)?;
        bundler.add_implementations()?;
        Ok(bundler.bundle)
    }
}

impl Bundler<'_> {
    fn read(&mut self, path: &Path) -> Result<Part> {
        let real = path.canonicalize().at_path("read", path)?;
        if !self.files.contains_key(&real) {
            let file = CFile::read(&real, self.language, MOST_BYTES)?;
            self.files.insert(real.clone(), file.into());
        }
        Ok(Part { folder: Some(folder_of(path).into()), file: self.files[&real].clone(), real })
    }

    fn copy(&mut self, part: &Part) -> Result<()> {
        let needs_guard = self.is_under_condition() || self.guard_numbers.contains_key(&part.real);
        let gets_guard = needs_guard && part.file.has_pragma_once();
        if gets_guard {
            let next = self.guard_numbers.len() + 1;
            let number = *self.guard_numbers.entry(part.real.clone()).or_insert(next);
            self.write(format!("#ifndef BUNDLED_ONCE_{number}\n#define BUNDLED_ONCE_{number}\n"));
        }
        if !self.is_under_condition() && is_header(&part.real) {
            self.headers.push(part.real.clone());
        }
        self.copies += 1;
        self.branches.last_mut().map(|branch| branch.insert(part.real.clone()));
        self.open.push(part.real.clone());
        self.copy_text(part)?;
        self.open.pop();
        if gets_guard {
            self.write("#endif\n");
        }
        Ok(())
    }

    fn copy_text(&mut self, part: &Part) -> Result<()> {
        let (file, outer_branches) = (&part.file, self.branches.len());
        // A guard is no condition: whatever it holds is compiled, in this copy or in an earlier one.
        let mut is_guard_next = self.has_working_guard(part);
        let mut copied = 0;
        for directive in &file.directives {
            let (span, place) = (&directive.span, Place { part, span: &directive.span });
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
                        self.include(&header, &place)?;
                        copied = end_of_line;
                    }
                }
                // A program that includes itself by `__FILE__` can do so on the site too.
                Kind::ComputedInclude if file.text[span.clone()].ends_with("__FILE__") => {}
                Kind::ComputedInclude => self.warn(&place, "an include by a macro stays as it is"),
                Kind::HasInclude(name) => {
                    if let Found::File(_) = self.find(name, part) {
                        self.write("(1)");
                        copied = span.end;
                    }
                }
                Kind::PragmaOnce => copied = end_of_line,
                Kind::If if is_guard_next => is_guard_next = false,
                Kind::If => self.branches.push(HashSet::new()),
                Kind::Else if is_in_own_branch => {
                    self.branches.last_mut().into_iter().for_each(HashSet::clear)
                }
                Kind::EndIf if is_in_own_branch => _ = self.branches.pop(),
                Kind::Else | Kind::EndIf => {}
                Kind::Macro(name) => {
                    _ = self.macros.entry(name.clone()).or_default().insert(part.real.clone())
                }
            }
        }
        self.write(&file.bytes[copied..]);
        self.branches.truncate(outer_branches);
        Ok(())
    }

    fn find(&self, name: &HeaderName, part: &Part) -> Found {
        self.search.find(name, part.folder.as_deref())
    }

    /// None if the include stays as it is.
    fn header(&mut self, name: &HeaderName, place: &Place) -> Result<Option<Part>> {
        let path = &name.path;
        match self.find(name, place.part) {
            Found::File(file) => {
                let header = self.read(&file)?;
                let beside = folder_of(&place.part.real).join(path).canonicalize();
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

    fn include(&mut self, header: &Part, place: &Place) -> Result<()> {
        let has_come = self.branches.iter().any(|branch| branch.contains(&header.real));
        if has_come && (header.file.has_pragma_once() || self.has_working_guard(header)) {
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
    fn check_circle(&self, header: &Part, place: &Place) -> Result<()> {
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

    /// A build links `dsu.cpp` if `dsu.h` is included, so the bundle ends with it.
    fn add_implementations(&mut self) -> Result<()> {
        let mut done = 0;
        while let Some(header) = self.headers.get(done).cloned() {
            done += 1;
            let sources = self.language.extensions.iter().map(|end| header.with_extension(end));
            for source in sources.flat_map(|source| source.canonicalize()) {
                let Ok(outline) = Outline::read(&source, self.language) else { continue };
                let is_header = |import: &String| file_name(import.as_ref()) == file_name(&header);
                if !self.files.contains_key(&source)
                    && !outline.has_main
                    && outline.imports.iter().any(is_header)
                {
                    let source = self.read(&source)?;
                    self.copy(&source)?;
                }
            }
        }
        Ok(())
    }

    /// If another file sets the guard's macro, it is a condition like any other.
    fn has_working_guard(&self, part: &Part) -> bool {
        let Some(guard) = &part.file.guard else { return false };
        self.macros.get(guard).into_iter().flatten().all(|setter| *setter == part.real)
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
        let here = std::env::current_dir().unwrap_or_default();
        let name = self.part.real.strip_prefix(here).unwrap_or(&self.part.real);
        Error::new(message).at(name, &self.part.file.text, self.span.clone())
    }
}
