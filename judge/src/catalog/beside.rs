//! The cases that a solver keeps beside their program.

use std::path::{Path, PathBuf};

use crate::disk::entries;
use crate::formats::{folders_with_pairs, has_pairs};
use crate::language::Languages;
use crate::model::{Case, Error, Result};
use crate::problem::is_label;
use crate::source::cargo::Target;
use crate::text::{file_name, file_stem, fold_name, is_gap, is_number, list_names, shell_quote};

/// Pairs among the sources may be for several of them, so they are only offered.
pub fn offer_loose_pairs(error: Error, candidate: &Path) -> Error {
    let folder = home_of(candidate);
    let flag = format!("--problem {}", shell_quote(&folder.join("").to_string_lossy()));
    if has_pairs(folder) {
        error.help(format!("to run it on all the inputs beside it, add {flag}"))
    } else {
        error
    }
}

/// The folder that a candidate is, or lies in.
pub fn home_of(candidate: &Path) -> &Path {
    let own = if candidate.is_dir() { Some(candidate) } else { candidate.parent() };
    own.filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A program, and those beside it, which may have cases of their own.
pub struct Neighbourhood<'a> {
    candidate: &'a Path,
    name: &'a str,
    others: Vec<String>,
}

#[derive(PartialEq)]
enum Whose {
    Own,
    Anothers,
    Anyones,
}

impl<'a> Neighbourhood<'a> {
    pub fn of(candidate: &'a Path, name: &'a str, languages: &Languages) -> Self {
        let mut sources = entries(home_of(candidate)).unwrap_or_default();
        sources.retain(|file| !candidate.is_dir() && languages.for_file(file).is_some());
        Self { candidate, name, others: sources.iter().map(|file| file_stem(file)).collect() }
    }

    /// The one folder of pairs beside a file, or in a program's folder. An error if there are several.
    /// With `any_name`, it need not be called as `test` or the program is.
    pub fn folder_of_cases(&self, any_name: bool) -> Result<Option<PathBuf>> {
        let is_wanted = |name: &str| any_name || fold_name(name) == fold_name(self.name);
        let home = home_of(self.candidate);
        let in_folder = |folder: &Path| {
            // cargo-compete has `testcases/a/`.
            let nested =
                Some(folder.join("testcases").join(self.name)).filter(|own| has_pairs(own));
            Vec::from_iter(folders_with_pairs(folder, is_wanted).into_iter().chain(nested))
        };
        let mut folders = in_folder(home);
        if let Some(target) = Target::at(self.candidate).filter(|_| folders.is_empty()) {
            folders = in_folder(&target.package);
        }
        let whose = |folder: &Path| match file_name(folder) {
            _ if folder == home => Whose::Anyones,
            // In a contest, `b/` is another problem's even before that has a program.
            name if is_letter(&name) && is_label(self.name) && self.whose(&name) != Whose::Own => {
                Whose::Anothers
            }
            name => self.whose(&name),
        };
        let has_own = folders.iter().any(|folder| whose(folder) == Whose::Own);
        folders.retain(|folder| whose(folder) == if has_own { Whose::Own } else { Whose::Anyones });

        let mut shown = folders.iter().map(|folder| match folder.strip_prefix(".") {
            Ok(short) if folder != home => short,
            _ => folder,
        });
        if folders.len() < 2 {
            return Ok(shown.next().map(PathBuf::from));
        }
        let (candidate, names) =
            (self.candidate.display(), list_names(shown.map(Path::to_string_lossy)));
        Err(Error::new(format!("the cases of {candidate} could be in any of {names}"))
            .help("choose one with --problem"))
    }

    /// Leaves out the cases that are named after another program, if the cases go by such names.
    pub fn keep_own(&self, cases: &mut Vec<Case>) {
        let has = |wanted| cases.iter().any(|case| self.whose(&case.name) == wanted);
        if has(Whose::Own) || !has(Whose::Anyones) {
            cases.retain(|case| self.whose(&case.name) != Whose::Anothers);
        }
    }

    /// `A_input0`, `a1` and `a/` belong to `a.py`. The longest name that fits decides.
    fn whose(&self, name: &str) -> Whose {
        let is_digit = |character: char| character.is_ascii_digit();
        let word_ends = name.char_indices().filter(|&(at, next)| {
            is_gap(next) || is_digit(next) && !name[..at].ends_with(is_digit)
        });
        let starts = word_ends.map(|(at, _)| &name[..at]).chain([name]).rev();
        // `1.in` is not the case of `1.py`.
        let starts = starts.filter(|_| !is_number(name));
        for start in starts {
            let is_called = |program: &str| fold_name(program) == fold_name(start);
            if is_called(self.name) {
                return Whose::Own;
            }
            if self.others.iter().any(|other| is_called(other)) {
                return Whose::Anothers;
            }
        }
        Whose::Anyones
    }
}

fn is_letter(name: &str) -> bool {
    name.len() == 1 && !is_number(name)
}
