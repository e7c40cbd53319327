//! The one way into a build, and the choice of a language for it.

use super::command::interpreter_line;
use super::toolchain::on_path;
use super::{Build, BuildOptions, Builder};
use crate::language::Language;
use crate::model::Result;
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
        match read {
            Candidate::Command(words) => self.start_in_place(&words, true, options).map(Ok),
            Candidate::Path(file) => self.executable(&file, options).map(Ok),
            Candidate::Package(target) => self.package(&target, options),
            Candidate::Sources(sources) => {
                match options.language.or_else(|| self.row_for(&sources)) {
                    Some(language) => self.compile(sources, language, options),
                    // A setter's folder with its own `build` and `run`.
                    None => self.compile(sources, &Language::scripts()?, options),
                }
            }
        }
    }

    /// The user's own row for the extension; else the one that a `#!` line names, if it is installed.
    fn row_for(&self, Sources { files, main, .. }: &Sources) -> Option<&Language> {
        let usual = self.languages.for_file(main)?;
        let line =
            files.get(main).filter(|_| !usual.is_chosen).map(|content| interpreter_line(content));
        let named = line.and_then(|words| self.languages.for_script(main, words.first()?.as_ref()));
        named.filter(|row| row.run.tool().and_then(on_path).is_some()).or(Some(usual))
    }
}
