//! Whether a tolerance lets a wrong whole number pass.

use super::VerifyOptions;
use crate::compare::compare;
use crate::model::{Check, Comparison, Finding, Problem, Result, TokenRules};
use crate::text::preview;

const SEARCHED_BYTES: usize = 1 << 20;

/// One warning stands for all cases.
pub(super) fn check(problem: &Problem, options: &VerifyOptions) -> Result<Option<Finding>> {
    for case in &problem.cases {
        let comparison = problem.comparison_for(case);
        if !matches!(comparison, Comparison::Tokens(TokenRules { tolerance: Some(_), .. })) {
            continue;
        }
        let output = preview(&case.output, SEARCHED_BYTES)?;
        let mut words = output.text.split_ascii_whitespace();
        if output.truncated {
            words.next_back();
        }
        let whole = words.filter_map(|word| word.parse::<i128>().ok());
        let Some(right) = whole.max_by_key(|it| it.unsigned_abs()) else { continue };
        let [right, wrong] = [right, right ^ 1].map(|number| number.to_string());
        if compare(comparison, &mut right.as_bytes(), &mut wrong.as_bytes())?.is_some() {
            continue;
        }
        let name = &case.name;
        let message = match options.hides(case) {
            true => format!("`{name}` expects a whole number, and accepts one that is off by 1"),
            false => format!("`{name}` expects the whole number {right}, and accepts {wrong}"),
        };
        let help = "if it must be exact, use the mode `tokens`, or only a small `absolute_tolerance`; \
            if not, write it with a decimal point";
        return Ok(Some(Finding::new(Check::Tolerance, message, help)));
    }
    Ok(None)
}
