//! Flags that replace a problem's comparison.

use std::path::{Path, PathBuf};

use clap::Args;
use memchr::memmem;

use super::repeat::flag;
use crate::model::{AtPath, Comparison, Error, Helper, Problem, Protocol, Result, Tolerance};
use crate::source::{Role, Sources};
use crate::text::{decode, is_header};

#[derive(Args, Default)]
pub struct ComparisonOptions {
    /// Compare word by word, and allow numbers this absolute or relative error
    #[arg(long, value_name = "X", value_parser = tolerance)]
    tolerance: Option<f64>,
    /// Compare word by word, in any letter case
    #[arg(long)]
    ignore_case: bool,
    /// Let this program judge each output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tolerance", "ignore_case"])]
    checker: Option<PathBuf>,
}

impl ComparisonOptions {
    pub fn apply(&self, mut problem: Problem) -> Result<Problem> {
        let Some(flag) = self.flags().into_iter().next() else { return Ok(problem) };
        if problem.is_interactive() {
            let message = format!(
                "{flag} has no effect, as the interactor of {} gives the verdict",
                problem.slug
            );
            return Err(Error::new(message).help("leave it out"));
        }
        let tolerance =
            self.tolerance.map(|it| Tolerance { absolute: Some(it), relative: Some(it) });
        problem.replace_comparison(match &self.checker {
            Some(path) => Comparison::Checker(checker(path)?),
            None => problem.comparison.loosened(self.ignore_case, tolerance),
        });
        Ok(problem)
    }

    pub fn flags(&self) -> Vec<String> {
        let mut words = flag("--tolerance", self.tolerance.map(|error| format!("{error:e}")));
        words.extend(flag("--checker", &self.checker));
        words.extend(self.ignore_case.then(|| "--ignore-case".into()));
        words
    }
}

/// One that names testlib follows its protocol.
fn checker(path: &Path) -> Result<Helper> {
    let program = path.canonicalize().at_path("read the checker", path)?;
    let files = Sources::read(&program, Role::Candidate, &[])?.files;
    let is_testlibs = files
        .iter()
        .any(|(name, text)| !is_header(name) && memmem::find(&decode(text), b"testlib").is_some());
    let protocol = if is_testlibs { Protocol::Testlib } else { Protocol::Kattis };
    Ok(Helper { program, args: Vec::new(), protocol })
}

fn tolerance(text: &str) -> Result<f64, String> {
    let error = text.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    error.ok_or_else(|| "give a number, zero or more, such as 1e-6".into())
}
