//! A range of whole numbers.

use std::ops::RangeInclusive;

/// Both ends are included. It is empty if they are the wrong way round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Interval {
    pub low: i128,
    pub high: i128,
}

impl Interval {
    pub const ALL: Self = Self::new(i128::MIN, i128::MAX);
    /// The least i128 has no opposite, so it could be written but not read.
    pub const SIGNED: Self = Self::new(-i128::MAX, i128::MAX);
    pub const INT: Self = Self::new(i32::MIN as i128, i32::MAX as i128);
    pub const LONG: Self = Self::new(i64::MIN as i128, i64::MAX as i128);

    pub const fn new(low: i128, high: i128) -> Self {
        Self { low, high }
    }

    pub fn only(number: i128) -> Self {
        Self::new(number, number)
    }

    /// From the least of some numbers to the greatest, if there are any.
    pub fn around(numbers: impl IntoIterator<Item = i128>) -> Option<Self> {
        numbers.into_iter().map(Self::only).reduce(Self::hull)
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, number: i128) -> bool {
        self.values().contains(&number)
    }

    pub fn covers(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    pub fn values(self) -> RangeInclusive<i128> {
        self.low..=self.high
    }

    /// How far apart its ends are.
    pub fn width(self) -> i128 {
        self.high.saturating_sub(self.low)
    }

    /// How many numbers it holds, unless it is empty.
    pub fn count(self) -> i128 {
        self.width().saturating_add(1)
    }

    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    pub fn hull(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Its value that is nearest to `number`.
    pub fn clamp(self, number: i128) -> i128 {
        number.min(self.high).max(self.low)
    }

    pub fn simplest(self) -> i128 {
        self.clamp(0)
    }

    /// The part that lies within `reach` of its simplest value.
    pub fn window(self, reach: i128) -> Self {
        self.near(self.simplest(), reach)
    }

    pub fn near(self, centre: i128, reach: i128) -> Self {
        self.intersect(Self::new(centre.saturating_sub(reach), centre.saturating_add(reach)))
    }
}
