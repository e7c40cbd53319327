//! Refuses a problem whose public parts are secret too.

use std::path::Path;

use super::secrets::Secrets;
use crate::model::{CaseKind, Error, Problem, Result};
use crate::problem::STATEMENT_FILE;

pub fn check_tests_and_statement(problem: &Problem, secrets: &Secrets) -> Result<()> {
    // A package's secret groups often link to its samples, which are public all the same.
    let is_sample = |file: &Path| {
        problem.origin.is_some() && file.parent().is_some_and(|it| it.ends_with("data/sample"))
    };
    for case in problem.cases.iter().filter(|case| case.kind == CaseKind::Test) {
        for file in case.data_files().filter(|file| !is_sample(file)) {
            if let Some(secret) = secrets.same_file(file) {
                let user = format!("the test `{}` uses", case.name);
                return Err(leak(problem, &user, file, secret).help("give the test its own data"));
            }
        }
    }
    let file = problem.folder.join(STATEMENT_FILE);
    secrets.same_file(&file).map_or(Ok(()), |secret| {
        let error = leak(problem, "its statement is", &file, secret);
        Err(error.help("replace statement.md with a plain file"))
    })
}

/// `user` says what would give `file` away.
pub fn leak(problem: &Problem, user: &str, file: &Path, secret: &str) -> Error {
    let file = file.strip_prefix(&problem.folder).unwrap_or(file).display();
    withhold(problem, &format!("{user} {file}, which is {secret}"))
}

pub fn withhold(problem: &Problem, why: &str) -> Error {
    Error::new(format!("{} cannot be handed out: {why}", problem.slug))
}
