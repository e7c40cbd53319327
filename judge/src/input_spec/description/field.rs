//! Named values, with their types and bounds.

use std::ops::Range;

use serde::Serialize;

use crate::input_spec::big::BigRange;
use crate::input_spec::expr::{Comparison, Expr, FieldId, Operator, SumId};
use crate::input_spec::interval::Interval;

/// A named value, list or grid.
#[derive(Clone, Debug, Serialize)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    pub role: Role,
    /// None for one value, a length for a list, rows and columns for a grid.
    pub dims: Vec<Expr>,
    /// If it is a binary tree, the field that holds its shape.
    #[serde(skip)]
    pub depths: Option<FieldId>,
    /// The repeats around it, each known by its slot in the block around it.
    #[serde(skip)]
    pub scope: Vec<usize>,
    /// Its place among its block's items, and so among that block's values.
    pub slot: usize,
    #[serde(skip)]
    pub starts_line: bool,
    pub ends_line: bool,
    #[serde(skip)]
    pub comments: Vec<String>,
    /// From the name to the end of the type.
    #[serde(skip)]
    pub span: Range<usize>,
    /// The type as it was written, for messages.
    pub written: String,
    /// The least and the most that an integer, or a text's length, can be in any input.
    #[serde(skip)]
    pub extent: Interval,
    /// The sums that grow whenever it gets a value.
    pub adds_to: Vec<SumId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Role {
    Value,
    /// The number of the round. It is no item of any block.
    Index,
    /// How many rounds a `repeat … until` has.
    Rounds,
    /// How many values the list after it has, where the input gives no count.
    Length,
    /// The first word of a `one of`.
    Word,
    /// The depth of each node of the binary tree before it.
    Depths,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Kind {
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
        /// If the word is an integer past 64 bits.
        big: Option<Box<BigRange>>,
    },
}

/// Both ends are included.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Bounds {
    pub low: Expr,
    pub high: Expr,
}

impl Bounds {
    /// Those of all `x` for which `x comparison other` holds. `!=` gives none.
    pub fn meeting(comparison: Comparison, other: &Expr) -> Option<Self> {
        let plus = |step| Expr::binary(other.clone(), Operator::Add, Expr::Number(step));
        let (least, most) = (Expr::Number(i128::MIN), Expr::Number(i128::MAX));
        match comparison {
            Comparison::Less => Some(Self { low: least, high: plus(-1) }),
            Comparison::AtMost => Some(Self { low: least, high: plus(0) }),
            Comparison::Equal => Some(Self { low: plus(0), high: plus(0) }),
            Comparison::AtLeast => Some(Self { low: plus(0), high: most }),
            Comparison::Greater => Some(Self { low: plus(1), high: most }),
            Comparison::Unequal => None,
        }
    }

    /// How many values lie within them.
    pub fn width(&self) -> Expr {
        let below = Expr::binary(self.low.clone(), Operator::Subtract, Expr::Number(1));
        Expr::binary(self.high.clone(), Operator::Subtract, below)
    }

    pub fn are_known_before(&self, id: FieldId) -> bool {
        self.low.is_known_before(id) && self.high.is_known_before(id)
    }
}

impl Kind {
    /// An integer from 0 to `high`.
    pub fn up_to(high: Expr) -> Self {
        Self::Int { bounds: Some(Bounds { low: Expr::Number(0), high }), long: false }
    }

    /// That of a field of this type.
    pub fn extent(&self, earlier: &[Field]) -> Interval {
        match (self, self.bounds()) {
            (_, Some(Bounds { low, high })) => {
                Interval::new(low.extent(earlier).low, high.extent(earlier).high)
            }
            (Self::Text { .. }, None) => Interval::new(0, Interval::INT.high),
            (Self::Int { long: false, .. }, None) => Interval::INT,
            _ => Interval::LONG,
        }
    }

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

    /// Those of a choice.
    pub fn words(&self) -> &[String] {
        if let Self::Choice(words) = self { words } else { &[] }
    }

    /// The choice, or the character of its alphabet, that this number stands for.
    pub fn symbol(&self, number: usize) -> Option<String> {
        match self.alphabet() {
            Some(alphabet) => alphabet.get(number).map(char::to_string),
            None => self.words().get(number).cloned(),
        }
    }

    /// The number that stands for a choice or a character, if it is one of this type's.
    pub fn number_of(&self, symbol: &str) -> Option<i128> {
        let number = if let Self::Choice(words) = self {
            words.iter().position(|word| word == symbol)?
        } else {
            let character: char = symbol.parse().ok()?;
            match self.alphabet() {
                Some(alphabet) => alphabet.iter().position(|&known| known == character)?,
                None => character as usize,
            }
        };
        Some(number as i128)
    }

    pub fn big(&self) -> Option<&BigRange> {
        if let Self::Text { big, .. } = self { big.as_deref() } else { None }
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
    /// Whether a rule can mean it by this name.
    pub fn is_named(&self, name: &str) -> bool {
        matches!(self.role, Role::Value | Role::Index) && self.name == name
    }

    /// Whether its bounds are ones that an input should try to reach.
    pub fn has_own_bounds(&self) -> bool {
        !matches!(self.role, Role::Index | Role::Depths)
    }

    /// That of each dimension, and then that of a text whose length is exact.
    pub fn lengths(&self) -> impl Iterator<Item = &Expr> {
        let exact =
            self.kind.bounds().filter(|bounds| self.kind.is_text() && bounds.low == bounds.high);
        self.dims.iter().chain(exact.map(|bounds| &bounds.high))
    }

    /// Whether its values stand side by side, with no spaces between them.
    pub fn is_packed(&self) -> bool {
        matches!(self.kind, Kind::Char(_)) && !self.dims.is_empty()
    }

    /// Whether it is a list with no count, which the end of its line ends.
    pub fn is_uncounted(&self, fields: &[Self]) -> bool {
        matches!(self.dims[..], [Expr::Field(id)] if fields[id].role == Role::Length)
    }

    /// Whether an input holds it.
    pub fn is_written(&self) -> bool {
        !matches!(self.role, Role::Rounds | Role::Length)
    }

    pub fn may_be_empty(&self, fields: &[Self]) -> bool {
        self.dims.last().is_some_and(|length| length.extent(fields).low < 1)
    }

    /// Whether it is text that can be empty or hold spaces, so that only the end of the line ends it.
    pub fn runs_to_line_end(&self, fields: &[Self]) -> bool {
        let has_spaces = self.kind.alphabet().is_some_and(|alphabet| alphabet.contains(&' '));
        self.kind.is_line() || self.is_packed() && (self.may_be_empty(fields) || has_spaces)
    }
}

impl Expr {
    /// A range that holds its value in every input. It may be wider than need be.
    pub fn extent(&self, fields: &[Field]) -> Interval {
        match self {
            Self::Number(number) => Interval::only(*number),
            Self::Field(id) => fields[*id].extent,
            Self::Binary(left, operator, right) => {
                combine(left.extent(fields), *operator, right.extent(fields))
            }
            Self::Compare(..) => Interval::new(0, 1),
            Self::Sum(_) | Self::Cell(..) | Self::Count(..) => Interval::ALL,
        }
    }
}

/// A range that holds the operator's result for any two values from these ranges.
fn combine(left: Interval, operator: Operator, right: Interval) -> Interval {
    let corners =
        [left.low, left.high].map(|x| [right.low, right.high].map(|y| operator.apply(x, y)));
    let corners = Interval::around(corners.into_iter().flatten()).unwrap_or(Interval::ALL);
    match operator {
        Operator::Power if left.low < 0 => {
            let most = operator.apply(left.low.saturating_neg().max(left.high), right.high);
            Interval::new(-most, most)
        }
        Operator::Remainder if right.low > 0 => Interval::new(0, right.high - 1),
        Operator::Remainder => {
            let divisor = right.high.max(right.low.saturating_neg());
            Interval::new(left.low.min(0), left.high.max(divisor))
        }
        Operator::Distance => Interval::new(0, corners.high),
        _ => corners,
    }
}
