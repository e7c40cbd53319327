//! Runs a program of the setter's that prints an input.

use super::check::{Inputs, last_words};
use crate::build::Program;
use crate::evaluate::Options;
use crate::model::{Cancelled, Data, Failure, NEVER, Result};
use crate::problem::InputCommand;
use crate::report::words;
use crate::text::tidy;

/// Why a program gave no input.
pub enum NoInput {
    /// With the last line of its standard error.
    Failed(Failure, Option<String>),
    NotUtf8,
}

impl Inputs<'_> {
    /// What `command` prints, unchecked.
    pub fn run(&self, command: &InputCommand) -> Result<Result<String, NoInput>> {
        let program = self.evaluator.build_setters("generator", &command.program)?;
        self.printed_by(&program, &command.arguments, NEVER)
    }

    pub(super) fn printed_by(
        &self,
        program: &Program,
        arguments: &[String],
        cancelled: Cancelled,
    ) -> Result<Result<String, NoInput>> {
        let options = Options { cancelled, ..Options::default() };
        let mut task = self.evaluator.setter_task(program, &options);
        task.job.arguments.extend(arguments.iter().map(Into::into));
        let answer = task.answer(&Data::bytes(""))?;
        Ok(match (answer.failure, String::from_utf8(answer.output)) {
            (Some(failure), _) => Err(NoInput::failed(failure, &answer.stderr)),
            (None, Ok(printed)) => Ok(if self.problem.raw { printed } else { tidy(&printed) }),
            (None, Err(_)) => Err(NoInput::NotUtf8),
        })
    }
}

impl NoInput {
    pub fn failed(failure: Failure, stderr: &str) -> Self {
        Self::Failed(failure, last_words(stderr))
    }

    /// What the program did, without its subject. It holds none of a case's data.
    pub fn concealed(&self) -> String {
        match self {
            Self::Failed(failure, _) => words::failure(*failure),
            Self::NotUtf8 => "printed something that is not UTF-8".into(),
        }
    }
}

impl std::fmt::Display for NoInput {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Failed(_, Some(said)) => write!(out, "{}: {said}", self.concealed()),
            _ => out.write_str(&self.concealed()),
        }
    }
}
