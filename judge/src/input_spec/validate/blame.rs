//! Finds the value that is to blame for a broken rule.

use crate::input_spec::description::{Rule, Test};
use crate::input_spec::env::Env;
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::notation::{InputError, Source, quote};
use crate::input_spec::value::Value;

/// Where the checking of an input stands.
pub(super) struct Walk<'a, S: Source> {
    pub source: S,
    pub env: Env<'a>,
    /// Where each field's latest value began; in rounds that are kept, each of its values.
    pub starts: Vec<Vec<S::Place>>,
    pub idle_rounds: u32,
    pub keep: bool,
}

impl<S: Source> Walk<'_, S> {
    pub fn note_start(&mut self, id: FieldId) {
        if !self.keep {
            self.starts[id].clear();
        }
        self.starts[id].push(self.source.start_of(id));
    }

    /// Where a field's value began, so many values before its latest.
    fn start(&self, id: FieldId, earlier: usize) -> Option<S::Place> {
        self.starts[id].iter().nth_back(earlier).cloned()
    }

    /// Where the last value that these expressions use began.
    pub fn latest(&self, exprs: &[&Expr]) -> S::Place {
        let uses = |id: usize, part: &Expr| match part {
            Expr::Field(used) | Expr::Cell(used, _) | Expr::Count(used, _) => *used == id,
            Expr::Sum(sum) => self.env.fields[id].adds_to.contains(sum),
            _ => false,
        };
        let used = (0..self.starts.len())
            .filter(|&id| exprs.iter().any(|expr| expr.any(&|part| uses(id, part))));
        used.filter_map(|id| self.start(id, 0)).max().unwrap_or_else(|| self.source.here())
    }

    /// `record` holds the values of the rule's block.
    pub fn check(&self, rule: &Rule, record: &[Value]) -> Result<(), InputError> {
        let (at, found) = match &rule.test {
            Test::Across(across) => {
                let Some(flaw) = self.env.flaw(across, record) else { return Ok(()) };
                (
                    self.start(across.fields[0], flaw.later_rounds)
                        .unwrap_or_else(|| self.source.here()),
                    flaw.found,
                )
            }
            test if self.env.passes(test, record) => return Ok(()),
            Test::Either(expr) => (self.latest(&[expr]), "that none of these holds".into()),
            Test::Compare(left, _, right) => {
                let found = match (self.show(left, record), self.show(right, record)) {
                    (Some(left), Some(_)) if matches!(right, Expr::Number(_)) => left,
                    (Some(left), Some(right)) => format!("{left} and {right}"),
                    _ => "an index outside the list".into(),
                };
                (self.latest(&[left, right]), found)
            }
        };
        Err(self.source.error(at, format!("`{}`", rule.written), found))
    }

    fn show(&self, side: &Expr, record: &[Value]) -> Option<String> {
        let number = self.env.eval_among(side, record)?;
        if let Expr::Field(id) | Expr::Cell(id, _) = side
            && !self.env.fields[*id].kind.is_text()
            && let Some(symbol) = self.env.fields[*id].kind.symbol(number as usize)
        {
            return Some(quote(&symbol));
        }
        Some(number.to_string())
    }
}
