//! Arithmetic with its like terms collected, so that it can be compared and solved.

use super::expr::{Expr, FieldId, Operator};

/// A constant, and a multiple of each of some terms that cannot be taken apart.
#[derive(Default)]
pub(super) struct Linear {
    constant: i128,
    terms: Vec<(Expr, i128)>,
}

impl Linear {
    /// `left - right`, if that is the same whatever values their fields have.
    pub fn difference(left: &Expr, right: &Expr) -> Option<i128> {
        let mut difference = Self::default();
        difference.add(left, 1);
        difference.add(right, -1);
        difference.terms.iter().all(|&(_, factor)| factor == 0).then_some(difference.constant)
    }

    /// By how much `expr` grows with each step of the field, if that is constant and not zero.
    pub fn factor(expr: &Expr, id: FieldId) -> Option<i128> {
        let mut linear = Self::default();
        linear.add(expr, 1);
        linear.terms.retain(|(term, factor)| *factor != 0 && term.mentions(id));
        match linear.terms[..] {
            [(Expr::Field(_), factor)] => Some(factor),
            _ => None,
        }
    }

    fn add(&mut self, expr: &Expr, factor: i128) {
        match expr {
            Expr::Number(number) => {
                self.constant = self.constant.saturating_add(number.saturating_mul(factor));
            }
            Expr::Binary(left, operator, right) => match (&**left, operator, &**right) {
                (_, Operator::Add, _) => {
                    self.add(left, factor);
                    self.add(right, factor);
                }
                (_, Operator::Subtract, _) => {
                    self.add(left, factor);
                    self.add(right, factor.saturating_neg());
                }
                (Expr::Number(times), Operator::Multiply, other)
                | (other, Operator::Multiply, Expr::Number(times)) => {
                    self.add(other, factor.saturating_mul(*times));
                }
                _ => self.add_term(expr, factor),
            },
            _ => self.add_term(expr, factor),
        }
    }

    fn add_term(&mut self, term: &Expr, factor: i128) {
        match self.terms.iter_mut().find(|(known, _)| known == term) {
            Some((_, sum)) => *sum = sum.saturating_add(factor),
            None => self.terms.push((term.clone(), factor)),
        }
    }
}
