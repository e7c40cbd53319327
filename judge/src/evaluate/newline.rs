//! Tells a wrong expected output from one that was made without the newline that the judge adds.

use super::{Evaluator, Options};
use crate::build::Program;
use crate::model::{Case, Data, Result, Verdict};
use crate::text::{lacks_final_newline, lossy, read_all, without_final_newline};

impl Evaluator<'_> {
    /// Whether `program`, which fails `case`, passes it without a final newline that the judge added.
    pub fn fails_by_added_newline(&self, program: &Program, case: &Case) -> Result<bool> {
        let may_be_added = match case.input {
            Data::TextFile(_) => lacks_final_newline(&case.input),
            // Inline text has it by now, however it was written.
            Data::Bytes(_) => self.problem.file.is_some(),
            Data::RawFile(_) => false,
        };
        if !may_be_added {
            return Ok(false);
        }
        let input = lossy(&read_all(&case.input)?);
        let bare = Case { input: Data::bytes(without_final_newline(&input)), ..case.clone() };
        Ok(self.run_case(program, &bare, &Options::default())?.verdict() == Verdict::Accepted)
    }
}
