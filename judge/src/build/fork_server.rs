//! Which programs may start as a fork of an interpreter that is already running.

use super::drivers::PYTHON_IMPORTS;
use super::recipe::Recipe;
use crate::model::Result;
use crate::sandbox::{FORK_SERVER_HOOK, ForkServer};

/// The `run` of the built-in rows. With any other, the judge does not know what would be started.
const COMMANDS: [[&str; 2]; 2] = [["python3", "{src}/{main}"], ["pypy3", "{src}/{main}"]];

impl Recipe<'_> {
    pub(super) fn fork_server(&self, has_driver: bool) -> Result<Option<ForkServer>> {
        let command = self.language.run_command(self.debug);
        if self.language.named_streams || !COMMANDS.iter().any(|own| command.words() == own) {
            return Ok(None);
        }
        let (cache, (name, text)) = (&self.builder.cache, FORK_SERVER_HOOK);
        let imports = if has_driver { &PYTHON_IMPORTS[..] } else { &[] };
        Ok(Some(ForkServer {
            hook: cache.keep_file(name, text)?.into(),
            shared_folders: vec![cache.root().into()],
            imports: imports.iter().map(Into::into).collect(),
            libraries: self.library.stamp.clone(),
        }))
    }
}
