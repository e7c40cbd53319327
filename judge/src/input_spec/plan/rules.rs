//! Finds the rules that are constraints on a list, and those that are ceilings.

use super::planner::Planner;
use crate::input_spec::constraint::Constraint;
use crate::input_spec::description::{Bounds, Property, Rule, Test};
use crate::input_spec::expr::{Comparison, Expr, FieldId, Operator};

impl Planner<'_> {
    pub fn rule(&mut self, rule: &Rule) {
        if let Test::Across(across) = &rule.test
            && across.path.is_empty()
        {
            let is_sorted = across.property == Property::Sorted;
            let constraint = if is_sorted { Constraint::Sorted } else { Constraint::Distinct };
            self.plan.fields[across.fields[0]].constraints.push(constraint);
        }
        for (this, comparison, other) in rule.test.comparisons() {
            if let Some((id, constraint)) = self.constraint(this, comparison, other)
                && other.is_known_before(id)
            {
                self.plan.fields[id].constraints.push(constraint);
            }
            if let Some(capped) = self.capped(this, comparison, other) {
                self.plan.ceilings.insert(rule.id);
                capped.into_iter().for_each(|id| self.plan.fields[id].is_size = true);
                self.share_evenly(this, other);
            }
        }
    }

    fn share_evenly(&mut self, product: &Expr, most: &Expr) {
        if let (Expr::Binary(left, Operator::Multiply, right), Expr::Number(most @ 0..)) =
            (product, most)
            && let (&Expr::Field(left), &Expr::Field(right)) = (&**left, &**right)
        {
            for (id, other) in [(left, right), (right, left)] {
                let spare = most / self.fields[other].extent.high.max(1);
                self.plan.fields[id].even_share = Some(most.isqrt().max(spare));
            }
        }
    }

    /// What a comparison demands of a list. It can be met while making that, if `other` is known by then.
    fn constraint(
        &self,
        this: &Expr,
        comparison: Comparison,
        other: &Expr,
    ) -> Option<(FieldId, Constraint)> {
        let count =
            |symbol| Constraint::Count { symbol, times: Bounds::meeting(comparison, other) };
        let is_equal = comparison == Comparison::Equal;
        let (id, constraint) = match this {
            Expr::Cell(id, index)
                if is_equal && index.iter().all(|part| part.is_known_before(*id)) =>
            {
                return Some((
                    *id,
                    Constraint::Cell { index: index.clone(), value: other.clone() },
                ));
            }
            Expr::Count(id, symbol) => return Some((*id, count(*symbol))),
            Expr::Sum(sum) => match &self.sums[*sum] {
                Expr::Field(id) if is_equal => (*id, Constraint::Total(other.clone())),
                Expr::Compare(counted, _, symbol) => {
                    (*counted.fields().first()?, count(symbol.constant()?))
                }
                _ => return None,
            },
            _ => return None,
        };
        // A single value in each round is as good as a list.
        let field = &self.fields[id];
        let depth = self.scope.len() + usize::from(field.dims.is_empty());
        (field.scope.len() == depth && !field.kind.is_text()).then_some((id, constraint))
    }

    /// The fields in `this`, if `other` caps it, is known before it, and smaller values always help
    /// to stay below.
    fn capped(&self, this: &Expr, comparison: Comparison, other: &Expr) -> Option<Vec<FieldId>> {
        let sums = self.sums.iter().enumerate();
        let summed = sums.filter(|(sum, _)| this.any(&|part| *part == Expr::Sum(*sum)));
        let capped: Vec<FieldId> =
            summed.flat_map(|(_, term)| term.fields()).chain(this.fields()).collect();
        let is_ceiling = matches!(comparison, Comparison::Less | Comparison::AtMost)
            && other.is_plain()
            && other.fields().iter().max() < capped.iter().min()
            && self.only_grows(this);
        is_ceiling.then_some(capped)
    }

    fn only_grows(&self, expr: &Expr) -> bool {
        let is_natural = |expr: &Expr| expr.extent(self.fields).low >= 0;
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
