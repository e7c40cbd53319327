//! Expressions: in counts, in bounds and in rules.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use crate::input_spec::description::{Kind, refuse};
use crate::input_spec::expr::Expr;
use crate::input_spec::expr::Operator::{self, Add, Divide, Max, Min, Multiply, Power, Subtract};

const MAX_TERMS: usize = 50;

/// Where an expression stands, which decides what it may name.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Place {
    Bound,
    Rule,
    Sum,
}

impl Parser<'_> {
    /// Arithmetic on single integers.
    pub fn plain(&mut self) -> Parsed<Expr> {
        self.terms = 0;
        self.expression(Place::Bound)
    }

    /// How often to repeat, or the length of a list. Starter code has to compute it in any language.
    pub fn count(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let count = self.plain()?;
        let span = self.since(start);
        if count.any(&|part| matches!(part, Expr::Binary(_, Power | Min | Max, _))) {
            let help = "write `n * n` for `n^2`";
            return refuse(&span, "a count can only use `+`, `-`, `*` and `/`", help);
        }
        if count.extent(&self.fields).1 < 0 {
            return refuse(&span, "this count is negative", "a count is 0 or more");
        }
        if count.any(&|part| matches!(part, Expr::Number(n) if i32::try_from(*n).is_err())) {
            let help = "keep the numbers in a count below 2^31";
            return refuse(&span, "no input can be this long", help);
        }
        for size in count.fields() {
            self.fields[size].is_size = true;
        }
        Ok(count)
    }

    pub fn expression(&mut self, place: Place) -> Parsed<Expr> {
        let mut left = self.product(place)?;
        while let Some(operator) = self.operator([("+", Add), ("-", Subtract)]) {
            left = Expr::binary(left, operator, self.product(place)?);
        }
        Ok(left)
    }

    fn operator(&mut self, known: [(&str, Operator); 2]) -> Option<Operator> {
        known.into_iter().find(|(symbol, _)| self.eat(symbol)).map(|(_, operator)| operator)
    }

    fn product(&mut self, place: Place) -> Parsed<Expr> {
        let mut left = self.factor(place)?;
        while let Some(operator) = self.operator([("*", Multiply), ("/", Divide)]) {
            let start = self.span().start;
            let right = self.factor(place)?;
            if operator == Divide && !matches!(right, Expr::Number(1..)) {
                let help = "multiply the other side of a rule instead";
                return refuse(&self.since(start), "a divisor must be a positive constant", help);
            }
            left = Expr::binary(left, operator, right);
        }
        Ok(left)
    }

    fn factor(&mut self, place: Place) -> Parsed<Expr> {
        self.terms += 1;
        if self.terms > MAX_TERMS {
            let message = format!("this expression has more than {MAX_TERMS} terms");
            let help = "leave so intricate a rule to a `validator` program";
            return refuse(&self.span(), &message, help);
        }
        if self.eat("-") {
            return Ok(Expr::binary(Expr::Number(0), Subtract, self.factor(place)?));
        }
        let base = self.atom(place)?;
        if !self.eat("^") {
            return Ok(base);
        }
        let start = self.span().start;
        let exponent = self.factor(place)?;
        if let Expr::Number(..0) = exponent {
            let help = "write a decimal, like `0.001`";
            return refuse(&self.since(start), "this power is negative", help);
        }
        Ok(Expr::binary(base, Power, exponent))
    }

    fn atom(&mut self, place: Place) -> Parsed<Expr> {
        if let Token::Number(number, 0) = *self.peek() {
            self.advance();
            return Ok(Expr::Number(number));
        }
        let inner = if self.eat("(") {
            self.expression(place)?
        } else if let Some((_, operator)) =
            [("min", Min), ("max", Max)].into_iter().find(|(name, _)| self.eat_call(name))
        {
            let left = self.expression(place)?;
            self.expect(",", "`min` and `max` take two numbers")?;
            Expr::binary(left, operator, self.expression(place)?)
        } else if place == Place::Rule && self.eat_call("sum") {
            self.sum()?
        } else if place == Place::Rule && self.eat_call("count") {
            self.count_of()?
        } else if let Token::Name(_) = self.peek() {
            return self.integer(place);
        } else {
            let help = "write arithmetic like `n - 1` or `2 * 10^5`";
            return self.expected("a whole number or a name", help);
        };
        self.expect(")", "close the bracket")?;
        Ok(inner)
    }

    fn integer(&mut self, place: Place) -> Parsed<Expr> {
        let span = self.span();
        let id = self.declared()?;
        let field = &self.fields[id];
        if !matches!(field.kind, Kind::Int { .. }) {
            let message = format!("`{}` is not an integer", field.name);
            let help = "arithmetic uses integers; leave other rules to a `validator` program";
            return refuse(&span, &message, help);
        }
        if place == Place::Bound && !field.dims.is_empty() {
            let help = "counts and bounds use single integers";
            return refuse(&span, &format!("`{}` is a list", field.name), help);
        }
        if place == Place::Sum { Ok(Expr::Field(id)) } else { self.value_or_cell(id, &span) }
    }
}
