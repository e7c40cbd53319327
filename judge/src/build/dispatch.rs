//! The one way into a build.

use super::{Build, BuildOptions, Builder};
use crate::model::Result;
use crate::submissions::{Candidate, ProgramFiles};

impl Builder {
    pub fn build(&self, candidate: &Candidate, options: &BuildOptions) -> Result<Build> {
        self.demand.count_build();
        let secrets = self.secrets(options.secrets, None);
        match candidate.files(options.role, &secrets, options.slug, &self.languages)? {
            ProgramFiles::Command(words) => self.command(words, options).map(Ok),
            ProgramFiles::Executable(file) => self.executable(file, options).map(Ok),
            ProgramFiles::Package(target) => self.package(&target, options),
            ProgramFiles::Sources(sources) => self.compile(sources, options),
        }
    }
}
