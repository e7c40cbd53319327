//! Writes checked cases, so that no name and no input comes twice.

use std::collections::{HashMap, HashSet};

use crate::model::{Case, CaseKind, Data, Error, Problem, Result};
use crate::problem::Editor;
use crate::text::{printable, read_all};

const NAME_CHARACTERS: usize = 200;

/// The names and the inputs that a problem's cases have.
#[derive(Default)]
pub(super) struct Taken {
    names: HashSet<String>,
    pub inputs: HashMap<blake3::Hash, (CaseKind, String)>,
}

impl Taken {
    pub fn of(problem: &Problem) -> Result<Self> {
        let mut taken = Self::default();
        problem.cases.iter().try_for_each(|case| taken.add(case))?;
        Ok(taken)
    }

    pub fn add(&mut self, case: &Case) -> Result<()> {
        self.names.insert(case.name.clone());
        self.inputs.entry(hash(&case.input)?).or_insert((case.kind, case.name.clone()));
        Ok(())
    }

    /// The case that has this input, as in "the test `small`".
    pub fn case_with(&self, input: &Data) -> Result<Option<String>> {
        let case = self.inputs.get(&hash(input)?);
        Ok(case.map(|(kind, name)| format!("the {} `{name}`", kind.name())))
    }

    pub fn check_input_is_new(&self, problem: &Problem, input: &Data) -> Result<()> {
        let Some(case) = self.case_with(input)? else { return Ok(()) };
        Err(Error::new(format!("{} already has this input, as {case}", problem.slug)))
    }

    pub fn first_free(&self, mut names: impl Iterator<Item = String>) -> String {
        names.find(|name| !self.names.contains(name)).unwrap_or_default()
    }
}

/// `name`, `name (2)`, `name (3)` and so on.
pub fn numbered(name: &str) -> impl Iterator<Item = String> {
    let name = name.trim();
    [name.to_owned()].into_iter().chain((2..).map(move |number| format!("{name} ({number})")))
}

fn hash(input: &Data) -> Result<blake3::Hash> {
    Ok(blake3::hash(&read_all(input)?))
}

/// Adds all of these checked cases, or none. Gives the files that were written.
/// A case without a name gets the one that the loader would give it.
pub fn save(problem: &Problem, cases: &mut [Case]) -> Result<Vec<String>> {
    let mut editor = Editor::open(problem)?;
    // Another command may have got the lock first.
    let taken = Taken::of(&editor.problem)?;
    for case in cases {
        if case.name.is_empty() {
            let numbers = editor.problem.count(case.kind) + 1..;
            case.name = taken.first_free(numbers.map(|number| case.kind.default_name(number)));
        }
        check_name(&editor.problem, &case.name)?;
        taken.check_input_is_new(&editor.problem, &case.input)?;
        editor.add(case)?;
    }
    editor.save()
}

/// Whether `problem` can take a case of this name. Worth asking before an input is typed.
pub fn check_name(problem: &Problem, name: &str) -> Result<()> {
    Editor::file_of(problem)?;
    let name = name.trim();
    if name.is_empty() || name.chars().count() > NAME_CHARACTERS || printable(name) != name {
        let help = format!(
            "say what the case is for, in one line of at most {NAME_CHARACTERS} visible characters"
        );
        return Err(Error::new("this cannot be the name of a case").help(help));
    }
    let Some(case) = problem.cases.iter().find(|case| case.name == name) else { return Ok(()) };
    let message = format!("{} already has a {} named `{name}`", problem.slug, case.kind.name());
    Err(Error::new(message).help("choose another --name"))
}
