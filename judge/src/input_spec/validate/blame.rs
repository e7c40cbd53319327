//! Finds the value that is to blame for a broken rule.

use super::reader::{InputError, Reader};
use crate::input_spec::description::{Rule, Test};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::token::quote;
use crate::input_spec::value::Value;

impl Reader<'_> {
    pub fn note_start(&mut self, id: FieldId) {
        let start = self.at + usize::from(!self.at_line_start() && self.rest().starts_with(' '));
        if !self.keep {
            self.starts[id].clear();
        }
        self.starts[id].push(start);
    }

    /// Where a field's value began, so many values before its latest.
    fn start(&self, id: FieldId, earlier: usize) -> Option<usize> {
        self.starts[id].iter().nth_back(earlier).copied()
    }

    /// Where the last value that these expressions use began.
    pub fn latest(&self, exprs: &[&Expr]) -> usize {
        let uses = |id: usize, part: &Expr| match part {
            Expr::Field(used) | Expr::Cell(used, _) | Expr::Count(used, _) => *used == id,
            Expr::Sum(sum) => self.env.fields[id].adds_to.contains(sum),
            _ => false,
        };
        let used = (0..self.starts.len())
            .filter(|&id| exprs.iter().any(|expr| expr.any(&|part| uses(id, part))));
        used.filter_map(|id| self.start(id, 0)).max().unwrap_or(self.at)
    }

    /// `record` holds the values of the rule's block.
    pub fn check(&self, rule: &Rule, record: &[Value]) -> Result<(), InputError> {
        let (at, found) = match &rule.test {
            Test::Across(across) => {
                let Some(flaw) = self.env.flaw(across, record) else { return Ok(()) };
                (self.start(across.fields[0], flaw.later_rounds).unwrap_or(self.at), flaw.found)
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
        Err(self.error(at, format!("`{}`", rule.written), found))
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
