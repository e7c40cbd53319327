//! An input as a tree of values, and back to text.

use std::fmt::Write;

use super::description::{Block, Description, Field, Form, Item, Kind, Role};

/// The most bytes in an input that is generated.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// A block's values are a list with one entry for each of its items, a repeat is a list of those,
/// a grid a list of rows and a text a list of characters. Characters and choices are numbered in
/// the order in which the description lists them, so that nearer to zero always means simpler.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    fn items_if(&self, is_list: bool) -> &[Self] {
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

/// The value of a range that is nearest to zero.
pub(super) fn simplest((low, high): (i128, i128)) -> i128 {
    0.min(high).max(low)
}

/// A number of units of 10^-`scale` in decimal notation, with trailing zeros only if `fixed`.
pub(super) fn decimal(units: i128, scale: u32, fixed: bool) -> String {
    let digits = format!("{:01$}", units.unsigned_abs(), scale as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale as usize);
    let fraction = if fixed { fraction } else { fraction.trim_end_matches('0') };
    let sign = if units < 0 { "-" } else { "" };
    format!("{sign}{whole}.{fraction}").trim_end_matches('.').into()
}

impl Description {
    /// The text of an input, or None if it is longer than `MAX_BYTES`.
    pub(super) fn render(&self, input: &Value) -> Option<String> {
        let mut text = String::new();
        self.render_block(&self.root, input, &mut text)?;
        Some(text)
    }

    pub(super) fn render_block(
        &self,
        block: &Block,
        record: &Value,
        text: &mut String,
    ) -> Option<()> {
        for (item, value) in block.items.iter().zip(record.items()) {
            match item {
                Item::Field(id) if self.fields[*id].role == Role::Rounds => {}
                Item::Field(id) => {
                    let field = &self.fields[*id];
                    for row in value.items_if(field.dims.len() == 2) {
                        render_row(field, row, text)?;
                        if field.ends_line {
                            text.push('\n');
                        }
                    }
                }
                Item::Repeat(repeat) => {
                    for round in value.items() {
                        self.render_block(&repeat.body, round, text)?;
                    }
                    match &repeat.form {
                        Form::Alternative { .. } if value.items().is_empty() => {}
                        Form::Until { sentinel: Some(line), .. } => {
                            writeln!(text, "{line}").ok()?
                        }
                        _ => text.extend(repeat.open_line().map(|_| '\n')),
                    }
                }
                Item::Require(_) => {}
            }
        }
        Some(())
    }
}

fn render_row(field: &Field, row: &Value, text: &mut String) -> Option<()> {
    let character = |value: &Value| match field.kind.alphabet() {
        Some(alphabet) => alphabet.get(value.number() as usize).copied(),
        None => char::from_u32(value.number() as u32),
    };
    for (index, cell) in row.cells(field.dims.len().min(1)).enumerate() {
        let joined = field.is_packed() && index > 0 || *cell == Value::NOTHING;
        if !joined && !text.is_empty() && !text.ends_with('\n') {
            text.push(' ');
        }
        match &field.kind {
            Kind::Int { .. } => write!(text, "{}", cell.number()).ok()?,
            Kind::Float { scale, fixed, .. } => {
                text.push_str(&decimal(cell.number(), *scale, *fixed))
            }
            Kind::Choice(words) => text.push_str(words.get(cell.number() as usize)?),
            Kind::Char(_) => text.extend(character(cell)),
            Kind::Text { .. } => text.extend(cell.items().iter().filter_map(character)),
        }
        if text.len() > MAX_BYTES {
            return None;
        }
    }
    Some(())
}
