//! The parser's state, and its moves over tokens.

use super::lexer::{Spanned, Token};
use super::tree::Excerpt;
use crate::input_spec::mistake::{Mistake, Span};

pub(super) type Parsed<T> = Result<T, Mistake>;

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Spanned<'a>>,
    next: usize,
    /// Those declared so far. No word is reserved, so `of` is a keyword only until it is among them.
    pub names: Vec<String>,
    /// How many blocks are open.
    pub depth: usize,
    /// How many terms the current expression has. Limiting them limits every recursion over it.
    pub terms: usize,
}

impl<'a> Parser<'a> {
    /// The last token must be `End`.
    pub fn new(text: &'a str, tokens: Vec<Spanned<'a>>) -> Self {
        Self { text, tokens, next: 0, names: Vec::new(), depth: 0, terms: 0 }
    }

    pub fn ahead(&self, distance: usize) -> &Token<'a> {
        &self.tokens[(self.next + distance).min(self.tokens.len() - 1)].0
    }

    pub fn peek(&self) -> &Token<'a> {
        self.ahead(0)
    }

    /// The span of the next token.
    pub fn span(&self) -> Span {
        self.tokens[self.next].1.clone()
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Span {
        start..self.tokens[self.next.saturating_sub(1)].1.end.max(start)
    }

    pub fn excerpt(&self, span: Span) -> Excerpt {
        Excerpt { text: self.text[span.clone()].into(), span }
    }

    pub fn written_since(&self, start: usize) -> Excerpt {
        self.excerpt(self.since(start))
    }

    pub fn advance(&mut self) {
        self.next = (self.next + 1).min(self.tokens.len() - 1);
    }

    /// Whether this symbol or word comes next.
    pub fn sees(&self, text: &str) -> bool {
        matches!(self.peek(), Token::Symbol(next) | Token::Name(next) if *next == text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let seen = self.sees(text);
        if seen {
            self.advance();
        }
        seen
    }

    /// Takes `name(`. Only the bracket makes it a function.
    pub fn eat_call(&mut self, name: &str) -> bool {
        *self.ahead(1) == Token::Symbol("(") && self.eat(name) && self.eat("(")
    }

    pub fn expect(&mut self, symbol: &str, help: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(&format!("`{symbol}`"), help) }
    }

    pub fn expected<T>(&self, what: &str, help: &str) -> Parsed<T> {
        self.excerpt(self.span()).is_not(what, help)
    }

    pub fn name(&mut self, help: &str) -> Parsed<Excerpt> {
        let Token::Name(_) = self.peek() else { return self.expected("a name", help) };
        let name = self.excerpt(self.span());
        self.advance();
        Ok(name)
    }

    pub fn is_declared(&self, word: &str) -> bool {
        self.names.iter().any(|name| name == word)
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
