//! What a rule can say of values: a symbol, a cell, a count or a sum.

use super::checker::Checker;
use crate::input_spec::description::{Field, Kind};
use crate::input_spec::expr::{Comparison, Expr, FieldId};
use crate::input_spec::mistake::{Mistake, Span, refuse};
use crate::input_spec::syntax::tree::{Excerpt, Reference, Term, TermKind};

const INDEXES: &str = "name one value, counting from 0: `list[0]`, `grid[rows-1][0]`";

impl Checker {
    /// A constant that the field can hold, as the number that stands for it.
    pub fn symbol(&mut self, id: FieldId, term: &Term) -> Result<i128, Mistake> {
        let Field { name, kind, written, extent, .. } = self.fields[id].clone();
        let number = match (&term.kind, &kind) {
            (TermKind::Quoted(text), Kind::Char(_) | Kind::Choice(_)) => kind.number_of(text),
            (TermKind::Number(_) | TermKind::Binary(..), Kind::Int { .. }) => {
                self.plain(term)?.constant().filter(|&number| extent.contains(number))
            }
            _ => None,
        };
        let Some(number) = number else {
            let message = format!("`{name}` cannot be compared with this");
            let help = format!(
                "write a constant that fits `{written}`; characters and choices go in quotes"
            );
            return refuse(&term.written.span, &message, &help);
        };
        Ok(number)
    }

    /// A single value has no index, and a list has one for each dimension.
    pub fn value_or_cell(&mut self, id: FieldId, reference: &Reference) -> Result<Expr, Mistake> {
        let Reference { name: Excerpt { text: name, span }, indexes, next } = reference;
        let dims = self.fields[id].dims.clone();
        if let Some(extra) = indexes.get(dims.len()) {
            return refuse(&extra.written.span, &format!("`{name}` has no such index"), INDEXES);
        }
        if dims.is_empty() {
            if !self.is_in_scope(id) {
                let help = format!(
                    "move this inside that `repeat`; a rule after it can use `sum({name})`"
                );
                let message = format!("`{name}` has a value only inside its `repeat`");
                return refuse(span, &message, &help);
            }
            return Ok(Expr::Field(id));
        }
        self.check_own_list(id, span)?;
        let mut cell = Vec::new();
        for (term, length) in indexes.iter().zip(&dims) {
            let index = self.plain(term)?;
            let extent = index.extent(&self.fields);
            if index == *length || extent.high < 0 || extent.low >= length.extent(&self.fields).high
            {
                let help = "the first of `n` values is `[0]` and the last is `[n-1]`";
                return refuse(&term.written.span, "this index lies outside the list", help);
            }
            cell.push(index);
        }
        if cell.len() < dims.len() {
            return next.is_not("`[`", INDEXES);
        }
        Ok(Expr::Cell(id, cell))
    }

    pub fn check_own_list(&self, id: FieldId, span: &Span) -> Result<(), Mistake> {
        let name = &self.fields[id].name;
        if self.fields[id].dims.is_empty() {
            let help = "for the values of all rounds, put the rule after the `}` of their `repeat`";
            return refuse(span, &format!("`{name}` is not a list or a grid"), help);
        }
        if self.fields[id].scope != self.scope {
            let help = "move the rule next to its list";
            return refuse(span, &format!("`{name}` belongs to another block"), help);
        }
        Ok(())
    }

    /// The inside of `count(list, value)`. Across rounds, it is a sum.
    pub fn count_of(&mut self, list: &Excerpt, symbol: &Term) -> Result<Expr, Mistake> {
        let id = self.resolve(list)?;
        if !self.is_in_rounds(id) {
            self.check_own_list(id, &list.span)?;
        }
        let symbol = self.symbol(id, symbol)?;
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
    pub fn sum(&mut self, term: Expr, span: &Span) -> Result<Expr, Mistake> {
        let named = term.fields();
        let is_known_with = |last: FieldId, id: FieldId| {
            id == last
                || self.fields[id].dims.is_empty()
                    && self.fields[last].scope.starts_with(&self.fields[id].scope)
        };
        let recurs = |last: FieldId| {
            let field = &self.fields[last];
            self.is_in_rounds(last) || field.scope == self.scope && !field.dims.is_empty()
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
        refuse(span, message, help)
    }
}
