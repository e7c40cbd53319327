//! Java's driver, compiled once. It would double the time that `javac` takes for a usual function.

use std::fs;
use std::path::Path;

use super::super::drivers::{JAVA_DRIVER, JAVA_DRIVER_FILE};
use super::super::recipe::Recipe;
use super::part::sample_job;
use crate::cache::Entry;
use crate::disk::write_new;
use crate::language::Values;
use crate::model::{AtPath, Result};
use crate::source::Sources;

impl Recipe<'_> {
    /// Gives the build in `entry` the driver's classes, and takes its source out of `tries`.
    pub(in crate::build) fn reuse_driver(
        &self,
        entry: &Path,
        sources: &Sources,
        tries: &mut [Values],
    ) -> Result<()> {
        if !sources.files.contains_key(Path::new(JAVA_DRIVER_FILE)) {
            return Ok(());
        }
        let Some(compiled) = self.compiled_driver() else { return Ok(()) };
        let out = compiled.path().join("out");
        for file in &compiled.contents {
            let Ok(name) = file.strip_prefix(&out) else { continue };
            let class = fs::read(file).at_path("read", file)?;
            // `javac` looks beside the sources, and `java` in the results.
            write_new(&entry.join("src").join(name), &class)?;
            write_new(&entry.join("out").join(name), &class)?;
        }
        for values in tries {
            values.sources.retain(|unit| unit != JAVA_DRIVER_FILE);
        }
        Ok(())
    }

    /// It only saves time, so whatever goes wrong gives none.
    fn compiled_driver(&self) -> Option<Entry> {
        let key = self.key.clone().with(JAVA_DRIVER);
        let compile = |entry: &Path| {
            let job = sample_job(self, entry, JAVA_DRIVER_FILE, JAVA_DRIVER)?;
            Ok(self.run_compiler(job, entry)?.map(drop))
        };
        self.builder.cache.folder(&key, compile).ok()?.ok()
    }
}
