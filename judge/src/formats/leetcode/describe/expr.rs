//! Arithmetic on the numbers that make up an input.

/// A number or a text that the arguments hold, once or many times.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// Its index in `Names::arguments`.
    pub argument: usize,
    pub part: Part,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Part {
    /// After so many indices: 1 for `grid[i].length`.
    Length(usize),
    /// The `n` of `nums.length == 2 * n`, where that is no argument.
    Factor,
    /// The argument itself, or each value of its innermost lists.
    Value,
    /// As in `edges[i][0]`.
    Column(usize),
    /// A list as a whole, which a total or one cell needs.
    Whole,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Expr {
    Number(i64),
    Of(Place),
    /// The total over all the values at a place.
    Sum(Place),
    /// One value of a list or a grid, by its indices.
    Cell(Place, Vec<Expr>),
    Operation(Operator, Box<Expr>, Box<Expr>),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
}

/// The least and the greatest value that something may have.
#[derive(Debug, Clone, Copy)]
pub struct Extent {
    pub least: i64,
    pub most: i64,
}

impl Place {
    pub fn whole(self) -> Self {
        Self { part: Part::Whole, ..self }
    }
}

impl Extent {
    pub const ANY: Self = Self { least: i64::MIN, most: i64::MAX };
}

impl Operator {
    fn apply(self, left: i64, right: i64) -> Option<i64> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }

    /// How tightly it binds.
    fn rank(self) -> u8 {
        match self {
            Self::Add | Self::Subtract => 1,
            Self::Multiply | Self::Divide | Self::Remainder => 2,
            Self::Power => 3,
            Self::Min | Self::Max => 4,
        }
    }
}

impl Expr {
    /// Works out constants; `None` if one needs more than 64 bits.
    pub fn join(self, operator: Operator, right: Self) -> Option<Self> {
        match (&self, &right) {
            (Self::Number(left), Self::Number(right)) => {
                operator.apply(*left, *right).map(Self::Number)
            }
            _ => Some(Self::Operation(operator, self.into(), right.into())),
        }
    }

    pub fn plus(&self, amount: i64) -> Self {
        let (base, offset) = self.split_offset();
        match (base.clone(), offset.saturating_add(amount)) {
            (Self::Number(number), total) => Self::Number(number.saturating_add(total)),
            (base, 0) => base,
            (base, total) => {
                let operator = if total > 0 { Operator::Add } else { Operator::Subtract };
                Self::Operation(operator, base.into(), Self::Number(total.saturating_abs()).into())
            }
        }
    }

    /// `n` and -1 for `n - 1`.
    fn split_offset(&self) -> (&Self, i64) {
        match self {
            Self::Operation(operator, base, right) => match (operator, &**right) {
                (Operator::Add, Self::Number(offset)) => (base, *offset),
                (Operator::Subtract, Self::Number(offset)) => (base, offset.saturating_neg()),
                _ => (self, 0),
            },
            _ => (self, 0),
        }
    }

    /// If this is a place plus a constant: the place, and what it is when this equals `other`.
    pub fn solve(&self, other: &Self) -> Option<(Place, Self)> {
        match self.split_offset() {
            (Self::Of(place), offset) => Some((*place, other.plus(offset.saturating_neg()))),
            _ => None,
        }
    }

    pub fn places(&self) -> Vec<Place> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Of(place) => vec![*place],
            Self::Sum(place) => vec![place.whole()],
            Self::Cell(place, indices) => {
                indices.iter().flat_map(Self::places).chain([place.whole()]).collect()
            }
            Self::Operation(_, left, right) => [left.places(), right.places()].concat(),
        }
    }

    pub fn replace(&self, new: &dyn Fn(Place) -> Self) -> Self {
        match self {
            Self::Number(_) | Self::Sum(_) => self.clone(),
            Self::Cell(place, indices) => {
                Self::Cell(*place, indices.iter().map(|index| index.replace(new)).collect())
            }
            Self::Of(place) => new(*place),
            Self::Operation(operator, left, right) => {
                let (left, right) = (left.replace(new), right.replace(new));
                let folded = left.clone().join(*operator, right.clone());
                folded.unwrap_or_else(|| Self::Operation(*operator, left.into(), right.into()))
            }
        }
    }

    pub fn extent(&self, of: &dyn Fn(Place) -> Extent) -> Extent {
        match self {
            Self::Number(number) => Extent { least: *number, most: *number },
            Self::Of(place) => of(*place),
            Self::Sum(_) | Self::Cell(..) | Self::Operation(Operator::Remainder, ..) => Extent::ANY,
            Self::Operation(operator, left, right) => {
                let (left, right) = (left.extent(of), right.extent(of));
                let mut extent = Extent { least: i64::MAX, most: i64::MIN };
                for first in [left.least, left.most] {
                    for second in [right.least, right.most] {
                        let Some(corner) = operator.apply(first, second) else {
                            return Extent::ANY;
                        };
                        extent = Extent {
                            least: extent.least.min(corner),
                            most: extent.most.max(corner),
                        };
                    }
                }
                extent
            }
        }
    }

    /// In the description's language.
    pub fn spell(&self, name: &dyn Fn(Place) -> String) -> String {
        let (operator, left, right) = match self {
            Self::Number(number) => return spell_number(*number),
            Self::Of(place) => return name(*place),
            Self::Sum(place) => return format!("sum({})", name(*place)),
            Self::Cell(place, indices) => {
                let bracketed = indices.iter().map(|index| format!("[{}]", index.spell(name)));
                return name(*place) + &bracketed.collect::<String>();
            }
            Self::Operation(operator, left, right) => (*operator, left, right),
        };
        let sign = match operator {
            Operator::Min => return format!("min({}, {})", left.spell(name), right.spell(name)),
            Operator::Max => return format!("max({}, {})", left.spell(name), right.spell(name)),
            Operator::Add => "+",
            Operator::Subtract => "-",
            Operator::Multiply => "*",
            Operator::Divide => "/",
            Operator::Remainder => "%",
            Operator::Power => "^",
        };
        let operand = |side: &Self, least_rank: u8| match side {
            Self::Operation(inner, ..) if inner.rank() < least_rank => {
                format!("({})", side.spell(name))
            }
            _ => side.spell(name),
        };
        let left_rank = operator.rank() + u8::from(operator == Operator::Power);
        format!("{}{sign}{}", operand(left, left_rank), operand(right, operator.rank() + 1))
    }
}

/// `2e5` for 200000.
fn spell_number(number: i64) -> String {
    let digits = number.to_string();
    let start = digits.trim_end_matches('0');
    match digits.len() - start.len() {
        zeros @ 4.. => format!("{start}e{zeros}"),
        _ => digits,
    }
}
