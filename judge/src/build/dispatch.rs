//! The one way into a build, and the choice of a language for it.

use super::command::interpreter_line;
use super::toolchain::on_path;
use super::{Build, BuildOptions, Builder};
use crate::language::Language;
use crate::model::{BuildFailure, Result};
use crate::report::words;
use crate::source::{Candidate, Sources};
use crate::submissions::read_program;

impl Builder {
    pub fn build(&self, candidate: &Candidate, options: &BuildOptions) -> Result<Build> {
        self.demand.count_build();
        let secrets = self.secrets(&options.problem.secrets, None);
        let read = match candidate {
            Candidate::Path(file) if file.is_file() && options.language.is_some() => {
                Candidate::Sources(Sources::read(file, options.role, &secrets)?)
            }
            Candidate::Path(path) => {
                read_program(path, options.role, &secrets, options.problem, &self.languages)?
            }
            read => read.clone(),
        };
        let language = self.language_of(&read, options);
        if !is_allowed(language, options.allowed) {
            // What is no program as it stands, such as a notebook, may yet hold an allowed language.
            if let Candidate::Path(file) = &read {
                self.executable(file, options)?;
            }
            return Ok(Err(self.refusal(&read, language, options.allowed)));
        }
        match read {
            Candidate::Command(words) => self.start_in_place(&words, true, options).map(Ok),
            Candidate::Path(file) => self.executable(&file, options).map(Ok),
            Candidate::Package(target) => self.package(&target, options),
            Candidate::Sources(sources) => match language {
                Some(language) => self.compile(sources, language, options),
                // A setter's folder with its own `build` and `run`.
                None => self.compile(sources, &Language::scripts()?, options),
            },
        }
    }

    /// The row that builds it. A command and an executable have none, as they can start anything.
    fn language_of<'a>(
        &'a self,
        read: &Candidate,
        options: &BuildOptions<'a>,
    ) -> Option<&'a Language> {
        match read {
            Candidate::Command(_) | Candidate::Path(_) => None,
            Candidate::Package(_) => self.languages.by_id("rust"),
            Candidate::Sources(sources) => {
                options.language.or_else(|| self.allowed_row_for(sources, options.allowed))
            }
        }
    }

    /// `row_for`, unless that is not allowed and another row for the same file is.
    fn allowed_row_for(&self, sources: &Sources, allowed: &[String]) -> Option<&Language> {
        let usual = self.row_for(sources);
        if is_allowed(usual, allowed) {
            return usual;
        }
        self.languages.by_ids(allowed).into_iter().find(|row| row.owns(&sources.main)).or(usual)
    }

    /// The user's own row for the extension; else the one that a `#!` line names, if it is installed.
    fn row_for(&self, Sources { files, main, .. }: &Sources) -> Option<&Language> {
        let usual = self.languages.for_file(main)?;
        let line =
            files.get(main).filter(|_| !usual.is_chosen).map(|content| interpreter_line(content));
        let named = line.and_then(|words| self.languages.for_script(main, words.first()?.as_ref()));
        named.filter(|row| row.run.tool().and_then(on_path).is_some()).or(Some(usual))
    }

    fn refusal(
        &self,
        read: &Candidate,
        language: Option<&Language>,
        allowed: &[String],
    ) -> BuildFailure {
        let rows = self.languages.by_ids(allowed);
        let names: Vec<_> = rows.iter().map(|row| row.name.as_str()).collect();
        let id = match (language, read) {
            (Some(row), _) => &row.id,
            (None, Candidate::Command(_)) => "command",
            (None, _) => "unknown",
        };
        let log = words::wrong_language(language.map(|row| row.name.as_str()), &names);
        BuildFailure { language: id.into(), log, ..BuildFailure::default() }
    }
}

fn is_allowed(language: Option<&Language>, allowed: &[String]) -> bool {
    allowed.is_empty() || language.is_some_and(|row| allowed.contains(&row.id))
}
