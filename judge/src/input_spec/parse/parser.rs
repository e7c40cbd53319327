//! The parser's state, its moves over tokens, and what names mean.

use std::ops::Range;

use super::lexer::{self, Spanned, Token};
use crate::input_spec::description::{Description, Field, Mistake, refuse};
use crate::input_spec::expr::{Expr, FieldId};

const MAX_LENGTH: usize = 32 << 10;
const FUNCTIONS: &str = "arithmetic has `min`, `max`, `abs` and `len`, and rules also `sum`, `count`, \
    `distinct`, `sorted`, `tree`, `connected`, `simple` and `acyclic`";
/// The way out for whatever a description cannot say.
pub(super) const UNSUPPORTED: &str = "a description cannot say this; under [input], \
    name a `validator` that checks it and a `generator` that meets it";

pub(super) type Parsed<T> = Result<T, Mistake>;

pub(super) struct Parser<'a> {
    pub text: &'a str,
    tokens: Vec<Spanned<'a>>,
    next: usize,
    pub fields: Vec<Field>,
    /// For each field, the repeats around it, each known by its slot in the block around it.
    pub scopes: Vec<Vec<usize>>,
    /// The repeats that are open now.
    pub scope: Vec<usize>,
    /// The fields that share their name with one in an earlier alternative.
    pub twins: Vec<FieldId>,
    pub sums: Vec<Expr>,
    /// How many terms the current expression has. Limiting them limits every recursion over it.
    pub terms: usize,
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, Mistake> {
        if text.len() > MAX_LENGTH {
            let message = format!("the description is longer than {} KiB", MAX_LENGTH >> 10);
            return refuse(&(0..0), &message, "use `repeat` and lists for what recurs");
        }
        let mut parser = Parser::new(text)?;
        let root = parser.block(None)?;
        Ok(Self { root, fields: parser.fields, sums: parser.sums })
    }
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parsed<Self> {
        let tokens = lexer::tokens(text)?;
        let (fields, scopes, scope, twins, sums) = Default::default();
        Ok(Self { text, tokens, next: 0, fields, scopes, scope, twins, sums, terms: 0 })
    }

    /// What `text` comes to, if it is arithmetic on numbers alone.
    pub fn constant(text: &'a str) -> Option<Expr> {
        let mut parser = Self::new(text).ok()?;
        let Ok(number @ Expr::Number(_)) = parser.plain() else { return None };
        (*parser.peek() == Token::End).then_some(number)
    }

    pub fn ahead(&self, distance: usize) -> &Token<'a> {
        &self.tokens[(self.next + distance).min(self.tokens.len() - 1)].0
    }

    pub fn peek(&self) -> &Token<'a> {
        self.ahead(0)
    }

    /// The span of the next token.
    pub fn span(&self) -> Range<usize> {
        self.tokens[self.next].1.clone()
    }

    /// From `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.next.saturating_sub(1)].1.end.max(start)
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

    /// Takes `name(`. No word is reserved, so only the bracket makes it a function.
    pub fn eat_call(&mut self, name: &str) -> bool {
        *self.ahead(1) == Token::Symbol("(") && self.eat(name) && self.eat("(")
    }

    pub fn expect(&mut self, symbol: &str, help: &str) -> Parsed<()> {
        if self.eat(symbol) { Ok(()) } else { self.expected(&format!("`{symbol}`"), help) }
    }

    pub fn expected<T>(&self, what: &str, help: &str) -> Parsed<T> {
        let found = match self.peek() {
            Token::LineEnd(_) | Token::End => "the end of the line".into(),
            _ => format!("`{}`", &self.text[self.span()]),
        };
        refuse(&self.span(), &format!("expected {what}, found {found}"), help)
    }

    pub fn name(&mut self, help: &str) -> Parsed<&'a str> {
        let &Token::Name(name) = self.peek() else { return self.expected("a name", help) };
        self.advance();
        Ok(name)
    }

    /// The latest field of this name: blocks side by side may each have one.
    pub fn find(&self, name: &str) -> Option<FieldId> {
        self.fields.iter().rposition(|field| field.is_named(name))
    }

    /// Whether the field's block is open now.
    pub fn is_in_scope(&self, id: FieldId) -> bool {
        self.scope.starts_with(&self.scopes[id])
    }

    /// Takes the name of an earlier field, wherever that was declared.
    pub fn declared(&mut self) -> Parsed<FieldId> {
        let span = self.span();
        let name = self.name("name a value from further up")?;
        match self.find(name) {
            Some(id) if self.twins.contains(&id) && !self.is_in_scope(id) => {
                let message = format!("several alternatives have a value named `{name}`");
                return refuse(&span, &message, "give each its own name");
            }
            Some(id) => return Ok(id),
            None => {}
        }
        let names = self.fields.iter().map(|field| field.name.as_str());
        let help = match nearest(name, names.filter(|name| self.find(name).is_some())) {
            Some(known) => &format!("did you mean `{known}`?"),
            None if self.sees("(") => UNSUPPORTED,
            None => "only values that come earlier in the input can be used",
        };
        let message = match self.sees("(") {
            true => format!("there is no function `{name}` here: {FUNCTIONS}"),
            false => format!("there is no value named `{name}` before this"),
        };
        refuse(&span, &message, help)
    }
}

/// The known word that `word` is most likely a slip for.
pub(super) fn nearest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    let distance =
        |known: &&str| strsim::damerau_levenshtein(&word.to_lowercase(), &known.to_lowercase());
    known.into_iter().min_by_key(distance).filter(|known| distance(known) <= word.len() / 3)
}
