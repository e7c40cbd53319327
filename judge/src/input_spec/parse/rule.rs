//! `require` lines.

use std::ops::Range;

use super::arithmetic::Place;
use super::lexer::Token;
use super::parser::{Parsed, Parser, UNSUPPORTED};
use crate::input_spec::description::{Block, Item, Rule, Test, refuse};
use crate::input_spec::expr::{Comparison, Expr, FieldId, Operator};

/// Tests that must all hold, each with its place.
type All = Vec<(Test, Range<usize>)>;

impl Parser<'_> {
    /// Each side of an `and` becomes a rule of its own, so that a generator can plan for it.
    pub fn require(&mut self, block: &mut Block) -> Parsed<()> {
        self.advance();
        self.terms = 0;
        let first_sum = self.sums.len();
        for (test, span) in self.tests(block)? {
            let mut is_ceiling = false;
            for (this, comparison, other) in test.comparisons() {
                self.note_want(this, comparison, other);
                is_ceiling |= self.note_ceiling(this, comparison, other);
            }
            let written = self.text[span.clone()].into();
            block.items.push(Item::Require(Rule { test, is_ceiling, written, span }));
        }
        block.sums.extend(first_sum..self.sums.len());
        if self.peek().comparison().is_some() || self.sees(",") || self.sees("|") {
            let help =
                "join comparisons with `and` or `or`, or give each a `require` line of its own";
            return self.expected("the end of the rule", help);
        }
        Ok(())
    }

    /// `and` binds more tightly than `or`.
    fn tests(&mut self, block: &mut Block) -> Parsed<All> {
        let (start, mut all) = (self.span().start, Vec::new());
        while all.is_empty() || self.eat("and") {
            all.extend(self.test(block)?);
        }
        if !self.eat("or") {
            return Ok(all);
        }
        let either = Expr::binary(as_number(all)?, Operator::Max, as_number(self.tests(block)?)?);
        Ok(vec![(Test::Either(either), self.since(start))])
    }

    fn test(&mut self, block: &mut Block) -> Parsed<All> {
        let start = self.span().start;
        if self.sees_bracketed_tests() {
            self.count_term()?;
            self.advance();
            let all = self.tests(block)?;
            return self.expect(")", "close the bracket").map(|()| all);
        }
        let test = match self.property(block)? {
            Some(test) => self.count_term().map(|()| test)?,
            None => self.comparison()?,
        };
        Ok(vec![(test, self.since(start))])
    }

    /// Whether a bracket comes next that holds a comparison, and so is no arithmetic.
    fn sees_bracketed_tests(&self) -> bool {
        let mut depth = 0;
        for distance in 0.. {
            match self.ahead(distance) {
                Token::Symbol("(") => depth += 1,
                Token::Symbol(")") => depth -= 1,
                Token::LineEnd(_) | Token::End => break,
                token if token.comparison().is_some() => return depth > 0,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    fn comparison(&mut self) -> Parsed<Test> {
        let symbols = self.sees_symbols();
        symbols.iter().try_for_each(|_| self.count_term())?;
        let left =
            if symbols.is_some() { self.symbol_field()? } else { self.expression(Place::Rule)? };
        let span = self.span();
        let Some(comparison) = self.peek().comparison() else {
            let help = "compare with `==`, `!=`, `<`, `<=`, `>` or `>=`";
            return self.expected("a comparison", help);
        };
        self.advance();
        let kind = |id: FieldId| &self.fields[id].kind;
        let is_alike = symbols.map(kind) == self.sees_symbols().map(kind);
        let right = match symbols {
            None => self.expression(Place::Rule)?,
            Some(_) if !matches!(comparison, Comparison::Equal | Comparison::Unequal) => {
                let help = "compare them with `==` or `!=`";
                return refuse(&span, "characters and choices have no order", help);
            }
            Some(_) if is_alike => self.symbol_field()?,
            Some(id) => Expr::Number(self.symbol(id)?),
        };
        Ok(Test::Compare(left, comparison, right))
    }
}

/// 1 if all hold, else 0.
fn as_number(all: All) -> Parsed<Expr> {
    all.into_iter().try_fold(Expr::Number(1), |others, (test, span)| {
        let this = match test {
            Test::Compare(left, comparison, right) => Expr::compare(left, comparison, right),
            Test::Either(either) => either,
            _ => return refuse(&span, "only comparisons can be joined with `or`", UNSUPPORTED),
        };
        Ok(Expr::binary(others, Operator::Min, this))
    })
}
