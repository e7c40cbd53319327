//! What every check is given.

use crate::evaluate::Evaluator;
use crate::generate::Inputs;
use crate::model::{Case, Event, Events, Problem};

pub struct VerifyOptions<'a> {
    /// First rewrite the inputs and the expected outputs that are out of date.
    pub update: bool,
    pub reveal: bool,
    pub events: Events<'a>,
}

/// The problem that is checked, with its programs built.
pub(super) struct Subject<'a> {
    pub problem: &'a Problem,
    pub evaluator: &'a Evaluator<'a>,
    pub inputs: &'a Inputs<'a>,
    pub options: &'a VerifyOptions<'a>,
}

impl VerifyOptions<'_> {
    pub(super) fn hides(&self, case: &Case) -> bool {
        case.kind.is_hidden() && !self.reveal
    }

    pub(super) fn announce(&self, problem: &Problem, part: &str) {
        (self.events)(Event::Checking { problem: &problem.slug, part });
    }
}
