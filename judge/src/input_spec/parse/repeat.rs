//! `repeat` in all its forms.

use std::ops::Range;

use super::lexer::Token;
use super::parser::{Parsed, Parser, UNSUPPORTED};
use crate::input_spec::description::{
    Block, Bounds, Field, Form, Item, Kind, Repeat, Role, refuse,
};
use crate::input_spec::expr::{Expr, FieldId, Operator};

const MAX_DEPTH: usize = 8;
const UNTIL: &str =
    "write it like `repeat 1..=1000 until end {` or `repeat 0..=1000 until \"0 0\" {`";

impl Parser<'_> {
    pub fn repeat(&mut self, items: &mut Vec<Item>, mut comments: Vec<String>) -> Parsed<()> {
        let start = self.span().start;
        self.advance();
        let (count, rounds) = self.rounds(items)?;
        let (mut form, mut index) = (Form::Lines, None);
        loop {
            if index.is_none() && self.eat("as") {
                index = Some((self.span(), self.name("write it like `repeat n as i {`")?));
            } else if let (Form::Lines, Some(rounds)) = (&form, rounds)
                && self.eat("until")
            {
                form = Form::Until { rounds, sentinel: self.sentinel()? };
            } else if rounds.is_some() && self.sees("inline") {
                return refuse(
                    &self.span(),
                    "a line cannot hold an unknown number of values",
                    UNSUPPORTED,
                );
            } else if form == Form::Lines && self.eat("inline") {
                form = Form::Inline;
            } else {
                break;
            }
        }
        if rounds.is_some() && form == Form::Lines || self.sees("until") {
            return self.expected("either a count, or bounds and `until`", UNTIL);
        }
        let span = self.since(start);
        self.expect("{", "write `repeat n {`, the lines to repeat, then `}`")?;
        if let Token::LineEnd(_) = self.peek() {
            comments.extend(self.line_end()?);
        }
        self.open(&span, items.len())?;
        let index = index.map(|(at, name)| self.index(name, at, &count)).transpose()?;
        let body = self.block(Some(&span))?;
        self.scope.pop();
        self.advance();
        if let Token::LineEnd(Some(comment)) = self.peek() {
            comments.push((*comment).into());
        }
        if form == Form::Inline {
            self.put_on_one_line(&body)?;
        } else if rounds.is_some() && !self.always_reads(&body) {
            let help = "start each round with a line that is always there";
            return refuse(
                &span,
                "a round may read nothing, so the rounds cannot be counted",
                help,
            );
        }
        let (rules, graph) = Default::default();
        items.push(Item::Repeat(Repeat { count, form, index, body, comments, span, rules, graph }));
        Ok(())
    }

    /// A count. Bounds in its place become a field of their own, which the input does not hold.
    fn rounds(&mut self, items: &mut Vec<Item>) -> Parsed<(Expr, Option<FieldId>)> {
        if self.sees("until") && self.find("until").is_none() {
            return self.expected("the least and the most rounds", UNTIL);
        }
        let start = self.span().start;
        let low = self.plain()?;
        if !self.sees("..=") && !self.sees("..") {
            return Ok((self.as_count(low, &self.since(start))?, None));
        }
        self.dots()?;
        let low = Expr::binary(low, Operator::Max, Expr::Number(0));
        let kind = Kind::Int { bounds: Some(Bounds { low, high: self.plain()? }), long: false };
        let span = self.since(start);
        let field = Field::new("rounds", kind, Role::Rounds, span.clone(), &self.fields);
        let id = self.declare(Field { slot: items.len(), is_size: true, ..field }, &span)?;
        items.push(Item::Field(id));
        Ok((Expr::Field(id), Some(id)))
    }

    /// What follows `until`.
    fn sentinel(&mut self) -> Parsed<Option<String>> {
        let sentinel = match self.peek() {
            Token::Quoted(line) => Some(line.clone()),
            Token::Name("end") if self.scope.is_empty() => None,
            Token::Name("end") => {
                let help = "end an inner `repeat` with a count or a sentinel, like `until \"0\"`";
                return refuse(&self.span(), "only the outermost `repeat` can go to the end", help);
            }
            _ => return self.expected("`end`, or a line in quotes", UNTIL),
        };
        self.advance();
        Ok(sentinel)
    }

    fn always_reads(&self, block: &Block) -> bool {
        let is_positive = |count: &Expr| count.extent(&self.fields).0 > 0;
        block.items.iter().any(|item| match item {
            Item::Field(id) => match &self.fields[*id].dims[..] {
                [rows, _] => is_positive(rows),
                _ => true,
            },
            Item::Repeat(repeat) => {
                repeat.is_inline() || is_positive(&repeat.count) && self.always_reads(&repeat.body)
            }
            Item::Require(_) => false,
        })
    }

    pub fn open(&mut self, span: &Range<usize>, slot: usize) -> Parsed<()> {
        if self.scope.len() == MAX_DEPTH {
            let help = "use lists and grids";
            return refuse(span, &format!("repeats nest more than {MAX_DEPTH} deep"), help);
        }
        self.scope.push(slot);
        Ok(())
    }

    fn index(&mut self, name: &str, at: Range<usize>, count: &Expr) -> Parsed<FieldId> {
        let last = count.extent(&self.fields).1.clamp(1, i32::MAX.into()) - 1;
        let bounds = Some(Bounds { low: Expr::Number(0), high: Expr::Number(last) });
        let kind = Kind::Int { bounds, long: false };
        self.declare(Field::new(name, kind, Role::Index, at.clone(), &self.fields), &at)
    }

    fn put_on_one_line(&mut self, body: &Block) -> Parsed<()> {
        for item in &body.items {
            let span = match item {
                Item::Repeat(repeat) => &repeat.span,
                Item::Field(id) => {
                    let field = &self.fields[*id];
                    if field.dims.is_empty() && !field.runs_to_line_end(&self.fields) {
                        self.fields[*id].ends_line = false;
                        continue;
                    }
                    &field.span
                }
                Item::Require(_) => continue,
            };
            let help = "an inline repeat holds single numbers, characters and words";
            return refuse(span, "this cannot be repeated along a line", help);
        }
        Ok(())
    }
}
