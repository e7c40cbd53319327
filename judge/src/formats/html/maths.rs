//! Formulas as MathML, which browsers set by themselves.

use math_core::{LatexToMathML, MathDisplay};

use crate::formats::public::Formula;
use crate::text::take_tex_piece;

/// Of commands, groups and indices. The converter's stack grows with each that holds the next.
const MOST_PARTS: usize = 200;

/// The error says how to mend the formula.
pub fn mathml(formula: &Formula) -> Result<String, String> {
    check(&formula.source)?;
    let display = if formula.is_display { MathDisplay::Block } else { MathDisplay::Inline };
    // As in a package, `%` starts no comment. The converter lacks `\mbox`.
    let source = formula.source.replace("\\%", "%").replace('%', "\\%").replace("\\mbox", "\\text");
    match LatexToMathML::default().convert_with_local_state(&source, display) {
        Ok(converted) => Ok(converted.mathml),
        Err(error) => {
            let place = source.get(error.0.clone()).filter(|it| !it.is_empty()).unwrap_or(&source);
            Err(format!("mend `{place}`: {}", error.label()))
        }
    }
}

fn check(mut rest: &str) -> Result<(), String> {
    let mut parts = 0;
    while let Some(piece) = take_tex_piece(&mut rest) {
        parts += usize::from(piece.starts_with(['\\', '{', '^', '_']));
        if parts > MOST_PARTS {
            return Err("split it into shorter ones".into());
        }
        // The converter does not escape an operator's name.
        if piece.starts_with("\\operatorname") && !starts_with_name(rest) {
            return Err(format!("give `{piece}` only letters and digits"));
        }
    }
    Ok(())
}

fn starts_with_name(rest: &str) -> bool {
    let argument = rest.trim_start_matches(['*', ' ']).strip_prefix('{');
    argument.and_then(|it| it.split_once('}')).is_some_and(|(name, _)| {
        name.replace("\\,", "").chars().all(|it| it.is_alphanumeric() || " -".contains(it))
    })
}
