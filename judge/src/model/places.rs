//! What solvers call a case. A hidden one's name may tell its data, so it goes by its place.

use super::{Case, CaseKind, Error, Problem};

/// Names the cases of one problem. It must be given all of them, in their order.
#[derive(Default)]
pub struct PublicNames {
    hidden: usize,
    fresh: usize,
}

impl PublicNames {
    /// For the next case, which is stored as `name`.
    pub fn next(&mut self, kind: CaseKind, name: &str) -> String {
        let place = match kind {
            CaseKind::Test | CaseKind::Input => return name.into(),
            CaseKind::Hidden => &mut self.hidden,
            CaseKind::Fresh => &mut self.fresh,
        };
        *place += 1;
        kind.default_name(*place)
    }
}

impl Problem {
    /// One for each of its cases.
    pub fn public_names(&self) -> Vec<String> {
        let mut names = PublicNames::default();
        self.cases.iter().map(|case| names.next(case.kind, &case.name)).collect()
    }

    /// One for each of its cases: the stored one with `reveal`, and else the public one.
    pub fn case_names(&self, reveal: bool) -> Vec<String> {
        match reveal {
            true => self.cases.iter().map(|case| case.name.clone()).collect(),
            false => self.public_names(),
        }
    }

    /// An error about `case`. `say` words it for a name of the case.
    pub fn error_about(&self, case: &Case, say: impl Fn(&str) -> Error) -> Error {
        Error { with_names: Some(say(&case.name).into()), ..say(&self.public_name(case)) }
    }

    /// Takes the names of a hidden case's files out of `error`, as they are made from the case's.
    pub fn conceal_files(&self, case: &Case, error: Error) -> Error {
        if !case.kind.is_hidden() {
            return error;
        }
        let stand_in = format!("a file of `{}`", self.public_name(case));
        let mut message = error.message.clone();
        for file in case.data_files() {
            message = message.replace(&file.display().to_string(), &stand_in);
        }
        if message == error.message {
            return error;
        }
        error.concealed_as(message).help(format!("`judge verify {}` names the file", self.slug))
    }

    /// A case that is not stored, or that goes by its place already, keeps its name.
    fn public_name(&self, case: &Case) -> String {
        let is_same =
            |stored: &Case| stored.name == case.name && stored.input.path() == case.input.path();
        match self.cases.iter().position(is_same) {
            Some(index) => self.public_names().swap_remove(index),
            None => case.name.clone(),
        }
    }
}
