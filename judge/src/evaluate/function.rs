//! Turns a case into the calls that a function gets.

use super::described_calls::DescribedCalls;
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
    /// Present if the cases are ordinary text.
    described: Option<DescribedCalls<'a>>,
}

impl<'a> Caller<'a> {
    pub fn new(problem: &'a Problem) -> Result<Option<Self>> {
        let Some(interface) = &problem.function.interface else { return Ok(None) };
        let described = match interface {
            Interface::Calls(calls) => Some(DescribedCalls::new(problem, calls)?),
            Interface::Single { .. } | Interface::Class(_) => None,
        };
        Ok(Some(Self { problem, interface, described }))
    }

    pub fn calls(&self, input: &Data, binding: &Binding) -> Result<Vec<Invocation>> {
        let bytes = read_all(input)?;
        let refusal = |rules: &str, fault: String| {
            let what = input.path().map_or("an input".into(), |path| path.display().to_string());
            Error::new(format!("{what} does not fit the {rules} of {}: {fault}", self.problem.slug))
        };
        match &self.described {
            Some(described) => {
                described.invocations(&lossy(&bytes), binding.call).map_err(|fault| {
                    refusal("input description", fault.expected).help(
                        "a function's arguments are read by it; `judge verify` shows the place",
                    )
                })
            }
            None => invocations(&lossy(&bytes), self.interface).map_err(|misfit| {
                refusal("signature", misfit.to_string()).help("write one JSON value a line")
            }),
        }
    }

    pub fn notation(&self) -> Notation<'_> {
        self.described.as_ref().map_or(Notation::Json, DescribedCalls::notation)
    }

    /// The arguments by their names. Of several calls, those of the one whose answer is on `line`.
    /// A class's calls are shown as they are stored.
    pub fn shown(
        &self,
        input: &Data,
        binding: &Binding,
        line: Option<usize>,
    ) -> Result<Option<Preview>> {
        let names: Vec<String> = match self.interface {
            Interface::Single { signature, .. } => {
                signature.parameters.iter().map(|parameter| parameter.name.clone()).collect()
            }
            Interface::Calls(calls) => {
                calls[binding.call].arguments.iter().map(ToString::to_string).collect()
            }
            Interface::Class(_) => return Ok(None),
        };
        let calls = self.calls(input, binding)?;
        let call = match &calls[..] {
            [only] => Some(only),
            several => line.and_then(|line| several.get(line.checked_sub(1)?)),
        };
        Ok(call.map(|call| {
            let values = call.arguments.iter().map(|(value, _)| value);
            Preview { text: by_name(names.into_iter().zip(values), SHOWN_BYTES), truncated: false }
        }))
    }
}
