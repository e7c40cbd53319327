//! What a rule can say of values: a symbol, a cell, a count or a sum.

use std::ops::Range;

use super::arithmetic::Place;
use super::lexer::Token;
use super::parser::{Parsed, Parser};
use crate::input_spec::description::{Field, Kind, refuse};
use crate::input_spec::expr::{Comparison, Expr, FieldId};

impl Parser<'_> {
    /// The field that is named next, if it holds characters or choices.
    pub fn sees_symbols(&self) -> Option<FieldId> {
        let Token::Name(name) = self.peek() else { return None };
        let id = self.find(name).filter(|_| *self.ahead(1) != Token::Symbol("("))?;
        matches!(self.fields[id].kind, Kind::Char(_) | Kind::Choice(_)).then_some(id)
    }

    pub fn symbol_field(&mut self) -> Parsed<Expr> {
        let span = self.span();
        let id = self.declared()?;
        self.value_or_cell(id, &span)
    }

    /// A constant that the field can hold, as the number that stands for it.
    pub fn symbol(&mut self, id: FieldId) -> Parsed<i128> {
        let start = self.span().start;
        let token = self.peek().clone();
        let Field { name, kind, written, extent, .. } = self.fields[id].clone();
        let number = if let Token::Quoted(text) = token {
            self.advance();
            kind.number_of(&text).filter(|_| matches!(kind, Kind::Char(_) | Kind::Choice(_)))
        } else if let (Kind::Int { .. }, Token::Number(..) | Token::Symbol("-")) = (&kind, token)
            && let Expr::Number(number) = self.expression(Place::Bound)?
        {
            Some(number).filter(|number| (extent.0..=extent.1).contains(number))
        } else {
            self.advance();
            None
        };
        let Some(number) = number else {
            let help = format!(
                "write a constant that fits `{written}`; characters and choices go in quotes"
            );
            return refuse(
                &self.since(start),
                &format!("`{name}` cannot be compared with this"),
                &help,
            );
        };
        Ok(number)
    }

    /// What follows the name at `span`: nothing for a single value, an index for each dimension of a list.
    pub fn value_or_cell(&mut self, id: FieldId, span: &Range<usize>) -> Parsed<Expr> {
        if self.fields[id].dims.is_empty() {
            if !self.is_in_scope(id) {
                let name = &self.fields[id].name;
                let help = format!(
                    "move this inside that `repeat`; a rule after it can use `sum({name})`"
                );
                let message = format!("`{name}` has a value only inside its `repeat`");
                return refuse(span, &message, &help);
            }
            return Ok(Expr::Field(id));
        }
        self.check_own_list(id, span)?;
        let mut index = Vec::new();
        for _ in 0..self.fields[id].dims.len() {
            self.expect("[", "name one value, counting from 0: `list[0]`, `grid[rows-1][0]`")?;
            let start = self.span().start;
            let part = self.expression(Place::Bound)?;
            let length = &self.fields[id].dims[index.len()];
            let (low, high) = part.extent(&self.fields);
            if part == *length || high < 0 || low >= length.extent(&self.fields).1 {
                let help = "the first of `n` values is `[0]` and the last is `[n-1]`";
                return refuse(&self.since(start), "this index lies outside the list", help);
            }
            index.push(part);
            self.expect("]", "close the bracket")?;
        }
        Ok(Expr::Cell(id, index))
    }

    /// Whether the field has a value in each round of a repeat that this block has closed.
    pub fn is_in_rounds(&self, id: FieldId) -> bool {
        self.scopes[id].starts_with(&self.scope) && self.scopes[id] != self.scope
    }

    pub fn check_own_list(&self, id: FieldId, span: &Range<usize>) -> Parsed<()> {
        let name = &self.fields[id].name;
        if self.fields[id].dims.is_empty() {
            let help = "for the values of all rounds, put the rule after the `}` of their `repeat`";
            return refuse(span, &format!("`{name}` is not a list or a grid"), help);
        }
        if self.scopes[id] != self.scope {
            let help = "move the rule next to its list";
            return refuse(span, &format!("`{name}` belongs to another block"), help);
        }
        Ok(())
    }

    /// The inside of `count(list, value)`. Across rounds, it is a sum.
    pub fn count_of(&mut self) -> Parsed<Expr> {
        let span = self.span();
        let id = self.declared()?;
        if !self.is_in_rounds(id) {
            self.check_own_list(id, &span)?;
        }
        self.expect(",", "write it like `count(map, \"C\")`")?;
        let symbol = self.symbol(id)?;
        if !self.is_in_rounds(id) {
            return Ok(Expr::Count(id, symbol));
        }
        let term = Expr::compare(Expr::Field(id), Comparison::Equal, Expr::Number(symbol));
        Ok(self.new_sum(id, term))
    }

    fn new_sum(&mut self, last: FieldId, term: Expr) -> Expr {
        self.fields[last].adds_to.push(self.sums.len());
        self.sums.push(term);
        Expr::Sum(self.sums.len() - 1)
    }

    /// The inside of `sum(…)`. It grows whenever the last field that it names gets a value.
    pub fn sum(&mut self) -> Parsed<Expr> {
        let start = self.span().start;
        let term = self.expression(Place::Sum)?;
        let named = term.fields();
        let is_known_with = |last: FieldId, id: FieldId| {
            id == last
                || self.fields[id].dims.is_empty()
                    && self.scopes[last].starts_with(&self.scopes[id])
        };
        let recurs = |last: FieldId| {
            self.scopes[last].starts_with(&self.scope)
                && (self.scopes[last] != self.scope || !self.fields[last].dims.is_empty())
        };
        let (message, help) = match named.iter().max() {
            Some(&last) if !named.iter().all(|&id| is_known_with(last, id)) => (
                "these values are never known at the same time",
                "add them up apart, as in `sum(a) + sum(b)`",
            ),
            Some(&last) if recurs(last) => return Ok(self.new_sum(last, term)),
            _ => (
                "there is nothing to add up here",
                "put the rule after the list, or after the `}` of the `repeat`, to add up",
            ),
        };
        refuse(&self.since(start), message, help)
    }
}
