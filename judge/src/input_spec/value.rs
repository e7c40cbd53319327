//! An input as a tree of values.

use serde::Serialize;

/// A block's values are a list with one entry for each of its items, a repeat is a list of those,
/// a grid a list of rows and a text a list of characters. Characters and choices are numbered in
/// the order in which the description lists them, so that nearer to zero always means simpler.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(untagged)]
pub(super) enum Value {
    Number(i128),
    List(Vec<Value>),
}

impl Value {
    /// Stands in the slot of a rule.
    pub const NOTHING: Self = Self::List(Vec::new());

    /// What an expression sees: a number, or the length of a text.
    pub fn number(&self) -> i128 {
        match self {
            Self::Number(number) => *number,
            Self::List(items) => items.len() as i128,
        }
    }

    pub fn items(&self) -> &[Self] {
        match self {
            Self::Number(_) => &[],
            Self::List(items) => items,
        }
    }

    /// Those of a list.
    pub fn numbers(&self) -> Vec<i128> {
        self.items().iter().map(Self::number).collect()
    }

    pub fn items_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Number(_) => &mut [],
            Self::List(items) => items,
        }
    }

    /// The single values of a field with this many dimensions, row by row.
    pub fn cells(&self, dims: usize) -> impl Iterator<Item = &Self> {
        self.items_if(dims == 2).iter().flat_map(move |row| row.items_if(dims > 0))
    }

    /// Its items, or else itself alone.
    pub fn items_if(&self, is_list: bool) -> &[Self] {
        if is_list { self.items() } else { std::slice::from_ref(self) }
    }

    /// The reverse of `cells`.
    pub fn from_cells(mut cells: Vec<Self>, dims: &[usize]) -> Self {
        match *dims {
            [] => cells.pop().unwrap_or(Self::NOTHING),
            [rows, columns] => {
                let mut cells = cells.into_iter();
                Self::List(
                    (0..rows).map(|_| Self::List(cells.by_ref().take(columns).collect())).collect(),
                )
            }
            _ => Self::List(cells),
        }
    }
}
