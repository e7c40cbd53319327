//! What solvers must not be given, under any name.

use std::cell::OnceCell;
use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use super::needed::files_of;
use crate::disk::identity;
use crate::language::Languages;
use crate::model::{Data, Problem};
use crate::source::Project;
use crate::text::{decode, is_header};

pub struct Secrets(Vec<Secret>);

struct Secret {
    /// As a message names it.
    name: String,
    data: Data,
    is_source: bool,
    /// Not so for a library or a build script, which programs have in common.
    hides_copies: bool,
    words: OnceCell<Option<blake3::Hash>>,
}

impl Secrets {
    pub fn of(problem: &Problem, languages: &Languages) -> Self {
        let mut secrets = Vec::new();
        let mut add_data = |name: String, data: Data| {
            let words = OnceCell::new();
            secrets.push(Secret { name, data, is_source: false, hides_copies: true, words });
        };
        for case in problem.cases.iter().filter(|case| case.kind.is_hidden()) {
            for (side, data) in [("input", &case.input), ("output", &case.output)] {
                add_data(format!("the {side} of the validator `{}`", case.name), data.clone());
            }
        }
        if let Some(file) = &problem.file {
            add_data("the problem's own file".into(), Data::RawFile(file.clone()));
        }

        let solvers = problem.references.iter().chain(&problem.solutions).map(|it| &it.path);
        let solvers: Vec<_> = solvers.collect();
        let mut others: Vec<_> = problem.programs().collect();
        // A checker is listed once for being one, and again if it has a second job.
        for helper in problem.helpers() {
            others.iter().position(|it| **it == helper.program).map(|at| others.remove(at));
        }
        for program in others {
            let solves = solvers.contains(&program);
            let role = match solves {
                true => "the solution",
                false if problem.input.generator.as_ref() == Some(program) => "the generator",
                false if problem.case_generators.contains(program) => "the generator",
                false => "the input validator",
            };
            let shown = program.strip_prefix(&problem.folder).unwrap_or(program).display();
            let own = WalkDir::new(program).into_iter().flatten().map(|it| it.path().to_owned());
            // A solution's headers are a part of it. Those of the others are libraries, as `testlib.h` is.
            let headers = solves.then(|| files_of(program, languages).ok()).flatten();
            for file in own.chain(headers.into_iter().flatten()).filter(|it| it.is_file()) {
                let part = if file == *program { "" } else { "a part of " };
                let is_source = languages.for_file(&file).is_some();
                secrets.push(Secret {
                    name: format!("{part}{role} {shown}"),
                    is_source,
                    hides_copies: is_source || solves && is_header(&file),
                    data: Data::RawFile(file),
                    words: OnceCell::new(),
                });
            }
        }
        Self(secrets)
    }

    /// The secret that `file` is, through whatever links.
    pub fn same_file(&self, file: &Path) -> Option<&str> {
        let wanted = identity(file)?;
        self.find(|it| it.data.path().and_then(|path| identity(path)) == Some(wanted))
    }

    /// The secret that `file` is, or is a copy of. A package that is read in place has only copies.
    pub fn same_content(&self, file: &Path) -> Option<&str> {
        self.same_file(file).or_else(|| {
            let wanted = hash_words(&fs::read(file).ok()?)?;
            self.find(|secret| secret.hides_copies && secret.words() == Some(wanted))
        })
    }

    /// A hidden source that `file` imports.
    pub fn imported_by(&self, file: &Path, languages: &Languages) -> Option<&str> {
        let language = languages.all().iter().find(|language| language.can_import(file))?;
        let sources =
            self.0.iter().filter(|secret| secret.is_source).filter_map(|secret| secret.data.path());
        let paths = sources.map(|path| path.to_path_buf()).chain([file.into()]);
        let files = paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect();
        let imports = Project::new(&files, language).imports(file);
        self.find(|secret| secret.data.path().is_some_and(|path| imports.contains::<Path>(path)))
    }

    fn find(&self, is_meant: impl Fn(&Secret) -> bool) -> Option<&str> {
        self.0.iter().find(|it| is_meant(it)).map(|it| it.name.as_str())
    }
}

impl Secret {
    fn words(&self) -> Option<blake3::Hash> {
        *self.words.get_or_init(|| match &self.data {
            Data::Bytes(bytes) => hash_words(bytes),
            Data::TextFile(path) | Data::RawFile(path) => hash_words(&fs::read(path).ok()?),
        })
    }
}

/// Equal for copies, whatever an editor has made of their encoding, line ends and spacing. A blank
/// file has none.
fn hash_words(content: &[u8]) -> Option<blake3::Hash> {
    let mut text = decode(content).into_owned();
    for space in text.iter_mut().filter(|byte| byte.is_ascii_whitespace()) {
        *space = b' ';
    }
    text.dedup_by(|next, last| (*next, *last) == (b' ', b' '));
    Some(text.trim_ascii()).filter(|words| !words.is_empty()).map(blake3::hash)
}
