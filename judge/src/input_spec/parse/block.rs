//! Blocks: lines of fields, repeats and rules.

use std::ops::Range;

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use crate::input_spec::description::{Block, Item, Repeat, refuse};

const MAX_DEPTH: usize = 8;

impl Parser<'_> {
    /// Up to the end of the text, or to the `}` that closes the repeat at `opened`.
    pub fn block(&mut self, opened: Option<&Range<usize>>) -> Parsed<Block> {
        let mut block = Block { fields: self.fields.len()..self.fields.len(), ..Block::default() };
        let mut comments = Vec::new();
        loop {
            match (self.peek(), opened) {
                (Token::LineEnd(comment), _) => {
                    comments.extend(comment.map(String::from));
                    self.advance();
                    continue;
                }
                (Token::End, None) | (Token::Symbol("}"), Some(_)) => break,
                (Token::End, Some(span)) => {
                    return refuse(span, "this `repeat` is never closed", "end its lines with `}`");
                }
                (Token::Symbol("}"), None) => {
                    return refuse(&self.span(), "this `}` closes no `repeat`", "remove it");
                }
                _ => {}
            }
            let mut comments = std::mem::take(&mut comments);
            if self.sees_keyword("repeat") {
                block.items.push(Item::Repeat(self.repeat(comments)?));
                self.line_end()?;
            } else if self.sees_keyword("require") {
                let first = self.sums.len();
                block.items.push(Item::Require(self.rule()?));
                block.sums.extend(first..self.sums.len());
                self.line_end()?;
            } else {
                let first = self.fields.len();
                self.fields_line(&mut block.items)?;
                comments.extend(self.line_end()?);
                self.fields[first].comments = comments;
            }
        }
        block.fields.end = self.fields.len();
        if block.fields.is_empty() {
            let (span, what) =
                opened.map_or((0..0, "the description"), |span| (span.clone(), "this `repeat`"));
            let help = "describe a line, as in `n: int 1..=100`";
            return refuse(&span, &format!("{what} reads nothing"), help);
        }
        Ok(block)
    }

    /// A keyword is an ordinary name where a name is being declared.
    fn sees_keyword(&self, keyword: &str) -> bool {
        self.sees(keyword) && !matches!(self.ahead(1), Token::Symbol(":" | "," | "["))
    }

    /// Gives the line's comment.
    fn line_end(&mut self) -> Parsed<Option<String>> {
        match *self.peek() {
            Token::LineEnd(comment) => {
                self.advance();
                Ok(comment.map(String::from))
            }
            Token::End | Token::Symbol("}") => Ok(None),
            _ => self.expected(
                "the end of the line",
                "values that share a line are separated by commas",
            ),
        }
    }

    fn repeat(&mut self, mut comments: Vec<String>) -> Parsed<Repeat> {
        let start = self.span().start;
        self.advance();
        let count = self.count()?;
        let inline = self.eat("inline");
        let span = self.since(start);
        self.expect("{", "write `repeat n {`, the lines to repeat, then `}`")?;
        if self.scope.len() == MAX_DEPTH {
            let help = "use lists and grids";
            return refuse(&span, &format!("repeats nest more than {MAX_DEPTH} deep"), help);
        }
        if let Token::LineEnd(_) = self.peek() {
            comments.extend(self.line_end()?);
        }
        self.scope.push(start);
        let body = self.block(Some(&span))?;
        self.scope.pop();
        self.advance();
        if let Token::LineEnd(Some(comment)) = self.peek() {
            comments.push((*comment).into());
        }
        if inline {
            self.put_on_one_line(&body)?;
        }
        Ok(Repeat { count, inline, body, comments, span })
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
