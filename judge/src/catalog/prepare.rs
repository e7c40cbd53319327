//! The parts of another tool's problem that only running its programs can give.

use super::script::run_script;
use super::timing::measure_time_limit;
use crate::evaluate::Judge;
use crate::formats::ForeignProblem;
use crate::model::{Events, Result};
use crate::text::read_all;

pub fn prepare(judge: &Judge, foreign: &mut ForeignProblem, events: Events) -> Result<()> {
    run_script(judge, foreign, events)?;
    // Only now is it known whether the statement shows another output than the answer.
    for case in &mut foreign.problem.cases {
        if let Some(shown) = &case.shown_output
            && read_all(shown)? == read_all(&case.output)?
        {
            case.shown_output = None;
        }
    }
    measure_time_limit(judge, foreign, events)
}
