//! Hidden cases that nobody can have memorised.

use std::collections::HashSet;

use rayon::prelude::*;

use super::Inputs;
use crate::input_spec::Size;
use crate::model::{Case, CaseKind, Data, Error, Result};
use crate::run::{Referee, Reference};
use crate::text::read_all;

/// How often an input that is already a case is drawn again. A problem may have few inputs in all.
const REDRAWS: u32 = 20;

/// `count` validators named `fresh 1` and so on, answered by `reference`. They run from small to
/// large, and the last of several is the largest. The same seed and count give the same cases.
pub fn fresh_cases(
    referee: &Referee,
    reference: &Reference,
    seed: u64,
    count: u32,
) -> Result<Vec<Case>> {
    let (judge, problem) = (referee.judge, referee.problem);
    let inputs = Inputs::new(judge, problem)?;
    inputs.can_make()?;
    let stored = problem.cases.iter().map(|case| Ok(blake3::hash(&read_all(&case.input)?)));
    let stored = stored.collect::<Result<HashSet<_>>>()?;
    let case = |index: u32| {
        let mut input = String::new();
        for redraw in 0..REDRAWS {
            let size = if redraw < REDRAWS / 2 { size(index, count) } else { Size::ANY };
            input = inputs.make(seed, index.wrapping_mul(REDRAWS).wrapping_add(redraw), size)?;
            if !stored.contains(&blake3::hash(input.as_bytes())) {
                break;
            }
        }
        let (name, input) = (format!("fresh {}", index + 1), Data::bytes(input));
        let output = referee.expected_output(reference, &input)?.map_err(|why| {
            Error::new(format!("cannot make `{name}` for {}: {why}", problem.slug))
                .help("correct the reference, or narrow the input description")
        })?;
        Ok(Case {
            name,
            kind: CaseKind::Validator,
            input,
            output: Data::bytes(output),
            comparison: None,
        })
    };
    let cases: Vec<Result<Case>> =
        judge.workers.install(|| (0..count).into_par_iter().map(case).collect());
    cases.into_iter().collect()
}

/// Never the very smallest: there are so few of those that they could be memorised.
fn size(index: u32, count: u32) -> Size {
    match u64::from(index) * 100 / u64::from(count) {
        _ if index + 1 == count && count > 1 => Size::Largest,
        ..40 => Size::Within(10),
        40..80 => Size::Within(60),
        _ => Size::ANY,
    }
}
