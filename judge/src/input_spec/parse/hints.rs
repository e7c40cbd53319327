//! What a generator can learn from a rule.

use super::parser::Parser;
use crate::input_spec::description::{Bounds, Want};
use crate::input_spec::expr::{Comparison, Expr, FieldId, Operator};

impl Parser<'_> {
    /// A rule about a list can be met while making it, if all else in the rule is known by then.
    pub fn note_want(&mut self, this: &Expr, comparison: Comparison, other: &Expr) {
        match this {
            Expr::Cell(id, index)
                if comparison == Comparison::Equal
                    && index.iter().chain([other]).all(|part| part.is_known_before(*id)) =>
            {
                let want = Want::Cell { index: index.clone(), value: other.clone() };
                self.fields[*id].wants.push(want);
            }
            Expr::Count(id, symbol) if other.is_known_before(*id) => {
                let times = Bounds::meeting(comparison, other);
                self.fields[*id].wants.push(Want::Count { symbol: *symbol, times });
            }
            Expr::Sum(sum) => {
                let (id, want) = match &self.sums[*sum] {
                    &Expr::Field(id) if comparison == Comparison::Equal => {
                        (id, Want::Total(other.clone()))
                    }
                    Expr::Compare(counted, _, symbol) => {
                        let (&Expr::Field(id), &Expr::Number(symbol)) = (&**counted, &**symbol)
                        else {
                            return;
                        };
                        (id, Want::Count { symbol, times: Bounds::meeting(comparison, other) })
                    }
                    _ => return,
                };
                // A single value in each round is as good as a list.
                let field = &mut self.fields[id];
                let depth = self.scope.len() + usize::from(field.dims.is_empty());
                if other.is_known_before(id)
                    && self.scopes[id].len() == depth
                    && !field.kind.is_text()
                {
                    field.wants.push(want);
                }
            }
            _ => {}
        }
    }

    /// Whether `other` caps `this`, is known before it, and smaller values always help to stay below.
    pub fn note_ceiling(&mut self, this: &Expr, comparison: Comparison, other: &Expr) -> bool {
        let sums = self.sums.iter().enumerate();
        let summed = sums.filter(|(sum, _)| this.any(&|part| *part == Expr::Sum(*sum)));
        let capped: Vec<FieldId> =
            summed.flat_map(|(_, term)| term.fields()).chain(this.fields()).collect();
        let is_ceiling = matches!(comparison, Comparison::Less | Comparison::AtMost)
            && other.is_plain()
            && other.fields().iter().max() < capped.iter().min()
            && self.only_grows(this);
        if is_ceiling {
            capped.into_iter().for_each(|id| self.fields[id].is_size = true);
        }
        is_ceiling
    }

    fn only_grows(&self, expr: &Expr) -> bool {
        let is_natural = |expr: &Expr| expr.extent(&self.fields).0 >= 0;
        match expr {
            Expr::Number(_) | Expr::Field(_) => true,
            Expr::Sum(sum) => self.only_grows(&self.sums[*sum]),
            Expr::Cell(..) | Expr::Count(..) | Expr::Compare(..) => false,
            Expr::Binary(left, operator, right) => {
                let keeps_order = match (operator, &**left, &**right) {
                    (Operator::Remainder | Operator::Distance, ..) => false,
                    (Operator::Subtract, _, right) => matches!(right, Expr::Number(_)),
                    (Operator::Multiply, Expr::Number(0..), _)
                    | (Operator::Multiply, _, Expr::Number(0..)) => true,
                    (Operator::Multiply | Operator::Power, left, right) => {
                        is_natural(left) && is_natural(right)
                    }
                    _ => true,
                };
                keeps_order && self.only_grows(left) && self.only_grows(right)
            }
        }
    }
}
