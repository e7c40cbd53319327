//! Expressions: in counts, in bounds and in rules.

use super::checker::Checker;
use crate::input_spec::description::Kind;
use crate::input_spec::expr::Expr;
use crate::input_spec::expr::Operator::{Distance, Divide, Max, Min, Power, Remainder};
use crate::input_spec::interval::Interval;
use crate::input_spec::mistake::{Mistake, UNSUPPORTED, refuse};
use crate::input_spec::syntax::tree::{Reference, Term, TermKind};

/// Where an expression stands, which decides what it may name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Bound,
    Rule,
    Sum,
}

/// What a term comes to, if it is arithmetic on numbers alone.
pub fn constant(term: &Term) -> Option<Expr> {
    Checker::default().plain(term).ok()
}

impl Checker {
    /// Arithmetic on single integers.
    pub fn plain(&mut self, term: &Term) -> Result<Expr, Mistake> {
        self.expression(term, Place::Bound)
    }

    /// How often to repeat, or the length of a list.
    ///
    /// Starter code has to compute a count in any language. They differ on the remainders of negative
    /// and wide numbers, and on the lengths of texts that are not ASCII.
    pub fn count(&mut self, term: &Term) -> Result<Expr, Mistake> {
        let (count, span) = (self.plain(term)?, &term.written.span);
        if count.any(&|part| matches!(part, Expr::Binary(_, Power | Min | Max | Distance, _))) {
            let help = "write `n * n` for `n^2`";
            return refuse(span, "a count can only use `+`, `-`, `*`, `/`, `%` and `len`", help);
        }
        let is_from = |least: i128, expr: &Expr| {
            Interval::new(least, Interval::INT.high).covers(expr.extent(&self.fields))
        };
        let is_unsafe = |part: &Expr| match part {
            Expr::Binary(left, Remainder, right) => !is_from(0, left) || !is_from(1, right),
            _ => false,
        };
        if count.any(&is_unsafe) {
            let message = "in a count, `%` needs numbers from 0 to 2^31 - 1 and a positive divisor";
            return refuse(span, message, "give its values bounds that show this");
        }
        let is_ascii =
            |kind: &Kind| kind.alphabet().is_some_and(|all| all.iter().all(char::is_ascii));
        let mut kinds = count.fields().into_iter().map(|id| &self.fields[id].kind);
        if kinds.any(|kind| kind.is_text() && !is_ascii(kind)) {
            let help = "give the text an alphabet that shows this, like `of \"a-z\"`";
            return refuse(span, "in a count, `len` needs a text of ASCII characters", help);
        }
        if count.extent(&self.fields).high < 0 {
            return refuse(span, "this count is negative", "a count is 0 or more");
        }
        if count.any(&|part| matches!(part, Expr::Number(n) if i32::try_from(*n).is_err())) {
            let help = "keep the numbers in a count below 2^31";
            return refuse(span, "no input can be this long", help);
        }
        Ok(count)
    }

    pub fn expression(&mut self, term: &Term, place: Place) -> Result<Expr, Mistake> {
        match &term.kind {
            TermKind::Number(number) => Ok(Expr::Number(*number)),
            TermKind::Quoted(_) => {
                let help = "write arithmetic like `n - 1` or `2 * 10^5`";
                term.written.is_not("a whole number or a name", help)
            }
            TermKind::Value(reference) => self.integer(reference, place),
            TermKind::Length(reference) => self.length(reference, place),
            TermKind::Sum(term) => {
                let summed = self.expression(term, Place::Sum)?;
                self.sum(summed, &term.written.span)
            }
            TermKind::Count(list, symbol) => self.count_of(list, symbol),
            TermKind::Binary(left, operator, right) => {
                let span = &right.written.span;
                let (left, right) = (self.expression(left, place)?, self.expression(right, place)?);
                if *operator == Divide && !matches!(right, Expr::Number(1..)) {
                    let help = "multiply the other side of a rule instead";
                    return refuse(span, "a divisor must be a positive constant", help);
                }
                if *operator == Power && matches!(right, Expr::Number(..0)) {
                    return refuse(span, "this power is negative", "write a decimal, like `0.001`");
                }
                Ok(Expr::binary(left, *operator, right))
            }
        }
    }

    /// The inside of `len(…)`.
    fn length(&mut self, reference: &Reference, place: Place) -> Result<Expr, Mistake> {
        let (id, span) = (self.resolve(&reference.name)?, &reference.name.span);
        let field = &self.fields[id];
        if !field.kind.is_text() || !field.dims.is_empty() && place != Place::Sum {
            let help =
                "the length of a list `a[n]` is `n`, and `sum(len(a))` adds up those of its words";
            return refuse(span, &format!("`{}` is not one word or line", field.name), help);
        }
        if place == Place::Sum { Ok(Expr::Field(id)) } else { self.value_or_cell(id, reference) }
    }

    fn integer(&mut self, reference: &Reference, place: Place) -> Result<Expr, Mistake> {
        let (id, span) = (self.resolve(&reference.name)?, &reference.name.span);
        let field = &self.fields[id];
        if !matches!(field.kind, Kind::Int { .. }) {
            let message = format!("`{}` is not an integer", field.name);
            return refuse(span, &format!("{message}, as arithmetic needs"), UNSUPPORTED);
        }
        if place == Place::Bound && !field.dims.is_empty() {
            let help = "counts and bounds use single integers";
            return refuse(span, &format!("`{}` is a list", field.name), help);
        }
        if place == Place::Sum { Ok(Expr::Field(id)) } else { self.value_or_cell(id, reference) }
    }
}
