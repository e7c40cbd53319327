//! Arithmetic in a description. It saturates, so it never overflows.

use serde::Serialize;

/// Fields are numbered in the order in which they are written.
pub(super) type FieldId = usize;
pub(super) type SumId = usize;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(super) enum Expr {
    Number(i128),
    /// A number; or the length of a text.
    Field(FieldId),
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// 1 if it holds, else 0.
    Compare(Box<Expr>, Comparison, Box<Expr>),
    // Only rules hold these three.
    Sum(SumId),
    Cell(FieldId, Vec<Expr>),
    Count(FieldId, i128),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// By a positive constant, rounding towards zero.
    Divide,
    /// Never negative, unless the divisor is 0: that leaves the number as it is.
    Remainder,
    Power,
    Min,
    Max,
    /// How far apart two numbers are.
    Distance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(super) enum Comparison {
    Less,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Greater,
}

impl Operator {
    pub fn apply(self, left: i128, right: i128) -> i128 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => left / right.max(1),
            Self::Remainder if right == 0 => left,
            Self::Remainder => left.wrapping_rem_euclid(right),
            Self::Distance => left.saturating_sub(right).saturating_abs(),
            Self::Power => left.saturating_pow(right.clamp(0, u32::MAX.into()) as u32),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}

impl Comparison {
    pub fn holds(self, left: i128, right: i128) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }

    /// The same comparison with its sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::Unequal => self,
        }
    }
}

impl Expr {
    /// Folds constants.
    pub fn binary(left: Self, operator: Operator, right: Self) -> Self {
        match (&left, &right) {
            (&Self::Number(left), &Self::Number(right)) => {
                Self::Number(operator.apply(left, right))
            }
            _ => Self::Binary(Box::new(left), operator, Box::new(right)),
        }
    }

    pub fn compare(left: Self, comparison: Comparison, right: Self) -> Self {
        Self::Compare(Box::new(left), comparison, Box::new(right))
    }

    pub fn constant(&self) -> Option<i128> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// Whether `test` holds for it or for any part of it.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || match self {
                Self::Binary(left, _, right) | Self::Compare(left, _, right) => {
                    left.any(test) || right.any(test)
                }
                Self::Cell(_, index) => index.iter().any(|part| part.any(test)),
                _ => false,
            }
    }

    pub fn mentions(&self, field: FieldId) -> bool {
        self.any(&|part| *part == Self::Field(field))
    }

    /// The fields that its arithmetic names.
    pub fn fields(&self) -> Vec<FieldId> {
        match self {
            Self::Field(id) => vec![*id],
            Self::Binary(left, _, right) | Self::Compare(left, _, right) => {
                [left.fields(), right.fields()].concat()
            }
            _ => Vec::new(),
        }
    }

    /// Whether it is plain, and can be worked out before the field `id` is read.
    pub fn is_known_before(&self, id: FieldId) -> bool {
        self.is_plain() && self.fields().iter().all(|&used| used < id)
    }

    /// Whether it is arithmetic on single values and nothing else.
    pub fn is_plain(&self) -> bool {
        !self.any(&|part| matches!(part, Self::Sum(_) | Self::Cell(..) | Self::Count(..)))
    }
}
