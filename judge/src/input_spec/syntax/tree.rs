//! A description as it is written.

use crate::input_spec::description::Property;
use crate::input_spec::expr::{Comparison, Operator};
use crate::input_spec::mistake::{Mistake, Span, refuse};

/// A piece of the text, and its place.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum StatementKind {
    Line(Line),
    Repeat(Box<Repeat>),
    OneOf(OneOf),
    Require(Condition),
}

#[derive(Clone, Debug, Default)]
pub struct Line {
    pub declarations: Vec<Declaration>,
    pub comments: Vec<String>,
}

/// A name and its type. `x, y: int` is two of these.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub name: Excerpt,
    pub dims: Vec<Term>,
    /// In place of `dims`, for a list with no count: the `1..=9` of `row[1..=9]`.
    pub lengths: Option<Ends>,
    /// If it is a binary tree, how many values of its type that has.
    pub nodes: Option<Term>,
    pub of: Type,
    /// The text of its type.
    pub written: Excerpt,
}

#[derive(Clone, Debug)]
pub enum Type {
    Int { bounds: Option<Ends>, long: bool },
    Bool,
    Float(Float),
    Char(Option<Vec<char>>),
    Choice(Vec<String>),
    Text { line: bool, length: Option<Ends>, alphabet: Option<Vec<char>> },
}

#[derive(Clone, Debug)]
pub struct Ends {
    pub low: Term,
    pub high: Term,
}

#[derive(Clone, Debug)]
pub struct Float {
    pub bounds: Option<[Decimal; 2]>,
    pub decimals: Option<u32>,
    pub span: Span,
}

/// So many units of 10^-`places`.
#[derive(Clone, Debug)]
pub struct Decimal {
    pub units: Term,
    pub places: u32,
}

#[derive(Clone, Debug)]
pub struct Repeat {
    /// The `edges` of `edges[m] { … }`.
    pub name: Option<Excerpt>,
    pub rounds: Rounds,
    pub index: Option<Excerpt>,
    pub body: Vec<Statement>,
    pub comments: Vec<String>,
    /// All that comes before the `{`.
    pub head: Span,
}

#[derive(Clone, Debug)]
pub enum Rounds {
    Counted { count: Term, is_inline: bool },
    Until { bounds: Box<Ends>, written: Excerpt, sentinel: Option<String> },
}

#[derive(Clone, Debug)]
pub struct OneOf {
    pub alternatives: Vec<Alternative>,
    pub comments: Vec<String>,
    pub head: Excerpt,
}

#[derive(Clone, Debug)]
pub struct Alternative {
    pub word: String,
    /// The rest of its line, which may declare nothing, and then its rules.
    pub body: Vec<Statement>,
    pub comments: Vec<String>,
    /// That of the word.
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Condition {
    pub test: Test,
    pub written: Excerpt,
}

#[derive(Clone, Debug)]
pub enum Test {
    /// `sign` is where the comparison stands.
    Compare {
        left: Box<Term>,
        comparison: Comparison,
        sign: Span,
        right: Box<Term>,
    },
    Property(Property, Vec<Excerpt>),
    All(Vec<Condition>),
    Either(Box<Condition>, Box<Condition>),
}

#[derive(Clone, Debug)]
pub struct Term {
    pub kind: TermKind,
    pub written: Excerpt,
}

#[derive(Clone, Debug)]
pub enum TermKind {
    Number(i128),
    Quoted(String),
    Value(Reference),
    Length(Reference),
    Binary(Box<Term>, Operator, Box<Term>),
    Sum(Box<Term>),
    Count(Excerpt, Box<Term>),
}

/// A value, or a cell such as `grid[0][n-1]`.
#[derive(Clone, Debug)]
pub struct Reference {
    pub name: Excerpt,
    pub indexes: Vec<Term>,
    /// The token that stands where another index would.
    pub next: Excerpt,
}

impl Excerpt {
    /// Fails because this stands in the place of `what`. The end of a line has no text.
    pub fn is_not<T>(&self, what: &str, help: &str) -> Result<T, Mistake> {
        let found = match self.text.as_str() {
            "" => "the end of the line".into(),
            text => format!("`{text}`"),
        };
        refuse(&self.span, &format!("expected {what}, found {found}"), help)
    }
}
