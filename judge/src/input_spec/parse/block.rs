//! Blocks: lines of fields, repeats and rules.

use std::ops::Range;

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use crate::input_spec::description::{Block, Form, Repeat, refuse};

impl Parser<'_> {
    /// Up to the end of the text, or to the `}` that closes the repeat at `opened`.
    pub fn block(&mut self, opened: Option<&Range<usize>>) -> Parsed<Block> {
        let mut block = Block { fields: self.fields.len()..self.fields.len(), ..Block::default() };
        let mut comments = Vec::new();
        loop {
            self.blank_lines(&mut comments);
            match (self.peek(), opened) {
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
            let ends_input =
                |repeat: &Repeat| matches!(repeat.form, Form::Until { sentinel: None, .. });
            if self.sees_keyword("require") {
                self.require(&mut block)?;
                self.line_end()?;
            } else if block.repeats().any(ends_input) {
                let help = "only rules can follow `repeat … until end`";
                return refuse(&self.span(), "the input has already ended here", help);
            } else if self.sees_keyword("repeat") {
                self.repeat(&mut block.items, comments)?;
                self.line_end()?;
            } else if self.sees("one") && *self.ahead(1) == Token::Name("of") {
                self.one_of(&mut block.items, comments)?;
                self.line_end()?;
            } else {
                let first = self.fields.len();
                self.fields_line(&mut block.items, true)?;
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

    pub fn blank_lines(&mut self, comments: &mut Vec<String>) {
        while let Token::LineEnd(comment) = self.peek() {
            comments.extend(comment.map(String::from));
            self.advance();
        }
    }

    /// A keyword is an ordinary name where a name is being declared.
    pub fn sees_keyword(&self, keyword: &str) -> bool {
        self.sees(keyword) && !matches!(self.ahead(1), Token::Symbol(":" | "," | "["))
    }

    /// Gives the line's comment.
    pub fn line_end(&mut self) -> Parsed<Option<String>> {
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
}
