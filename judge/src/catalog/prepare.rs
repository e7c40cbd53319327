//! The parts of another tool's problem that only running its programs can give.

use super::script::run_script;
use super::timing::measure_time_limit;
use crate::evaluate::Judge;
use crate::formats::ForeignProblem;
use crate::model::{CaseKind, Data, Events, Result};
use crate::text::read_all;

pub fn prepare(judge: &Judge, foreign: &mut ForeignProblem, events: Events) -> Result<()> {
    run_script(judge, foreign, events)?;
    show_examples(foreign)?;
    measure_time_limit(judge, foreign, events)
}

/// Where several outputs are right, the statement's notes explain the one that it shows.
fn show_examples(foreign: &mut ForeignProblem) -> Result<()> {
    let mut unused = std::mem::take(&mut foreign.examples);
    for test in foreign.problem.cases.iter_mut().filter(|case| case.kind == CaseKind::Test) {
        if unused.is_empty() {
            break;
        }
        let input = read_all(&test.input)?;
        let own = unused.iter().position(|example| example.input.as_bytes() == input);
        if let Some(example) = own.map(|place| unused.remove(place))
            && example.output.as_bytes() != read_all(&test.output)?
        {
            test.shown_output = Some(Data::bytes(example.output));
        }
    }
    if !unused.is_empty() {
        foreign.note("a sample has another input in the statement; solvers are shown the real one");
    }
    Ok(())
}
