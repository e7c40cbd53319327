//! Turns a case into the calls that a function gets.

use crate::build::Binding;
use crate::function::{Invocation, Notation, by_name, invocations};
use crate::model::{Data, Error, Interface, Preview, Problem, Result};
use crate::text::{lossy, read_all};

/// Where a driver writes, so that nothing that the function prints can be taken for its result.
pub(super) const RESULT_FILE: &str = "result";
/// Of each argument, in a report.
const SHOWN_BYTES: usize = 300;

/// Turns the cases of one problem into calls.
pub(super) struct Caller<'a> {
    problem: &'a Problem,
    interface: &'a Interface,
}

impl<'a> Caller<'a> {
    pub fn new(problem: &'a Problem) -> Result<Option<Self>> {
        Ok(problem.function.interface.as_ref().map(|interface| Self { problem, interface }))
    }

    pub fn calls(&self, input: &Data, _binding: &Binding) -> Result<Vec<Invocation>> {
        invocations(&lossy(&read_all(input)?), self.interface).map_err(|misfit| {
            let what = input.path().map_or("an input".into(), |path| path.display().to_string());
            Error::new(format!(
                "{what} does not fit the signature of {}: {misfit}",
                self.problem.slug
            ))
            .help("write one JSON value a line")
        })
    }

    pub fn notation(&self) -> Notation<'_> {
        Notation::Json
    }

    /// The arguments by their names. A class's calls are shown as they are stored.
    pub fn shown(&self, input: &Data, binding: &Binding) -> Result<Option<Preview>> {
        let Interface::Single { signature, .. } = self.interface else { return Ok(None) };
        let calls = self.calls(input, binding)?;
        let values = calls.iter().flat_map(|call| &call.arguments).map(|(value, _)| value);
        let names = signature.parameters.iter().map(|parameter| parameter.name.clone());
        Ok(Some(Preview { text: by_name(names.zip(values), SHOWN_BYTES), truncated: false }))
    }
}
