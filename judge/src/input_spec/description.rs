//! A parsed description, as plain data.

use std::fmt;
use std::ops::Range;

use super::expr::{Comparison, Expr, FieldId, Operator, SumId};

/// What a valid input looks like.
#[derive(Clone, Debug)]
pub struct Description {
    pub(super) root: Block,
    pub(super) fields: Vec<Field>,
    /// What each `sum(…)` adds up.
    pub(super) sums: Vec<Expr>,
}

/// Something wrong with a description, or missing from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Bytes of the description's text.
    pub span: Range<usize>,
    pub message: String,
    /// How to put it right.
    pub help: String,
}

/// Fails with a `Mistake`.
pub(super) fn refuse<T>(span: &Range<usize>, message: &str, help: &str) -> Result<T, Mistake> {
    Err(Mistake { span: span.clone(), message: message.into(), help: help.into() })
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.message, self.help)
    }
}

/// The whole description, or the body of a `repeat`.
#[derive(Clone, Debug, Default)]
pub(super) struct Block {
    pub items: Vec<Item>,
    /// Every field inside, however deep.
    pub fields: Range<FieldId>,
    /// The sums of this block's rules. They start from zero each time that it is entered.
    pub sums: Vec<SumId>,
}

#[derive(Clone, Debug)]
pub(super) enum Item {
    Field(FieldId),
    Repeat(Repeat),
    Require(Rule),
}

#[derive(Clone, Debug)]
pub(super) struct Repeat {
    pub count: Expr,
    /// All the rounds share one line.
    pub inline: bool,
    pub body: Block,
    pub comments: Vec<String>,
    pub span: Range<usize>,
}

/// A named value, list or grid.
#[derive(Clone, Debug)]
pub(super) struct Field {
    pub name: String,
    pub kind: Kind,
    /// None for one value, a length for a list, rows and columns for a grid.
    pub dims: Vec<Expr>,
    /// Its place among its block's items, and so among that block's values.
    pub slot: usize,
    pub starts_line: bool,
    pub ends_line: bool,
    pub comments: Vec<String>,
    /// From the name to the end of the type.
    pub span: Range<usize>,
    /// The type as it was written, for messages.
    pub written: String,
    /// The least and the most that an integer can be in any input.
    pub extent: (i128, i128),
    /// Whether a count, an upper bound or a limited total depends on it.
    pub is_size: bool,
    /// The sums that grow whenever it gets a value.
    pub adds_to: Vec<SumId>,
    /// Those rules about a list that can be met by construction.
    pub wants: Vec<Want>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Int {
        bounds: Option<Bounds>,
        long: bool,
    },
    /// Values and bounds count units of 10^-`scale`. With `fixed`, no more decimals are allowed.
    Float {
        bounds: Option<Bounds>,
        scale: u32,
        fixed: bool,
    },
    Char(Option<Vec<char>>),
    Choice(Vec<String>),
    /// A word, or with `line` all that is left of the line.
    Text {
        line: bool,
        length: Option<Bounds>,
        alphabet: Option<Vec<char>>,
    },
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    pub test: Test,
    /// It caps something that only grows with its values, so that a generator can plan for it.
    pub is_ceiling: bool,
    pub span: Range<usize>,
    pub written: String,
}

#[derive(Clone, Debug)]
pub(super) enum Test {
    Compare(Expr, Comparison, Expr),
    Distinct(FieldId),
    Sorted(FieldId),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Want {
    Cell { index: Vec<Expr>, value: Expr },
    Count { symbol: i128, comparison: Comparison, bound: Expr },
    Distinct,
    Sorted,
}

impl Kind {
    /// The bounds of a number, or of the length of a text.
    pub fn bounds(&self) -> Option<&Bounds> {
        match self {
            Self::Int { bounds, .. } | Self::Float { bounds, .. } => bounds.as_ref(),
            Self::Text { length, .. } => length.as_ref(),
            Self::Char(_) | Self::Choice(_) => None,
        }
    }

    pub fn alphabet(&self) -> Option<&[char]> {
        match self {
            Self::Char(alphabet) | Self::Text { alphabet, .. } => alphabet.as_deref(),
            _ => None,
        }
    }

    pub fn is_text(&self) -> bool {
        matches!(self, Self::Text { .. })
    }

    pub fn is_line(&self) -> bool {
        matches!(self, Self::Text { line: true, .. })
    }

    pub fn is_number(&self) -> bool {
        matches!(self, Self::Int { .. } | Self::Float { .. })
    }
}

impl Field {
    /// Whether its values stand side by side, with no spaces between them.
    pub fn is_packed(&self) -> bool {
        matches!(self.kind, Kind::Char(_)) && !self.dims.is_empty()
    }

    pub fn may_be_empty(&self, fields: &[Self]) -> bool {
        self.dims.last().is_some_and(|length| length.extent(fields).0 < 1)
    }

    /// Whether it is text that can be empty or hold spaces, so that only the end of the line ends it.
    pub fn runs_to_line_end(&self, fields: &[Self]) -> bool {
        let has_spaces = self.kind.alphabet().is_some_and(|alphabet| alphabet.contains(&' '));
        self.kind.is_line() || self.is_packed() && (self.may_be_empty(fields) || has_spaces)
    }
}

impl Description {
    /// The count of the one repeat, if the input is nothing but that count and its rounds.
    pub(super) fn instance_count(&self) -> Option<FieldId> {
        let mut items = self.root.items.iter().filter(|item| !matches!(item, Item::Require(_)));
        match (items.next()?, items.next()?, items.next()) {
            (Item::Field(id), Item::Repeat(repeat), None)
                if repeat.count == Expr::Field(*id) && !repeat.inline =>
            {
                Some(*id)
            }
            _ => None,
        }
    }
}

impl Expr {
    /// A range that holds its value in every input. It may be wider than need be.
    pub fn extent(&self, fields: &[Field]) -> (i128, i128) {
        match self {
            Self::Number(number) => (*number, *number),
            Self::Field(id) => fields[*id].extent,
            Self::Binary(left, operator, right) => {
                let ((a, b), (c, d)) = (left.extent(fields), right.extent(fields));
                if *operator == Operator::Power && a < 0 {
                    let most = operator.apply(a.saturating_neg().max(b), d);
                    return (-most, most);
                }
                let corners = [(a, c), (a, d), (b, c), (b, d)].map(|(x, y)| operator.apply(x, y));
                corners
                    .iter()
                    .fold((i128::MAX, i128::MIN), |(low, high), &x| (low.min(x), high.max(x)))
            }
            Self::Sum(_) | Self::Cell(..) | Self::Count(..) => (i128::MIN, i128::MAX),
        }
    }
}
