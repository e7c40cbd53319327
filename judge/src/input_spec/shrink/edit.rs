//! The ways to simplify an input. The result may be invalid until it is repaired.

use std::ops::Range;

use crate::input_spec::description::{Block, Description, Field, Item, Kind, Want};
use crate::input_spec::expr::{Comparison, Expr, FieldId};
use crate::input_spec::value::Value;

/// Indexes from the root of an input's tree to one of its values.
pub(super) type Path = Vec<usize>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Edit {
    /// Lowers a size in the block at `record`, removes those rounds, rows or items from all that
    /// it counts, and renumbers the values that it bounds. A square grid loses as many columns,
    /// from `column` on.
    Cut {
        record: Path,
        size: FieldId,
        part: Range<i128>,
        column: i128,
    },
    /// Removes characters from a text.
    Trim {
        text: Path,
        part: Range<i128>,
    },
    /// Divides some cells of a list, grid or text, by a huge number to get the simplest value.
    Divide {
        list: Path,
        field: FieldId,
        part: Range<i128>,
        by: i128,
    },
    /// Gives a field its simplest value in some rounds of its repeat.
    Clear {
        rounds: Path,
        field: FieldId,
        part: Range<i128>,
    },
    Set(Vec<(Path, i128)>),
}

impl Edit {
    pub fn apply(&self, description: &Description, input: &mut Value) {
        match self {
            Self::Cut { record, size, part, column } => {
                let block = record.iter().step_by(2).fold(&description.root, |block, &slot| {
                    match &block.items[slot] {
                        Item::Repeat(repeat) => &repeat.body,
                        _ => block,
                    }
                });
                let columns = *column..column + part.end - part.start;
                Cut { description, size: *size, part, columns }.block(block, at(input, record));
            }
            Self::Trim { text, part } => remove(at(input, text), part),
            Self::Divide { list, field, part, by } => {
                divide(at(input, list), &description.fields[*field], part, *by, &mut 0)
            }
            Self::Clear { rounds, field, part } => {
                let field = &description.fields[*field];
                let rounds = at(input, rounds).items_mut();
                for round in &mut rounds[part.start as usize..part.end as usize] {
                    let value = &mut round.items_mut()[field.slot];
                    divide(value, field, &(0..i128::MAX), i128::MAX, &mut 0);
                }
            }
            Self::Set(changes) => {
                changes.iter().for_each(|(path, number)| *at(input, path) = Value::Number(*number))
            }
        }
    }
}

fn at<'v>(input: &'v mut Value, path: &[usize]) -> &'v mut Value {
    path.iter().fold(input, |value, &index| &mut value.items_mut()[index])
}

fn remove(list: &mut Value, part: &Range<i128>) {
    if let Value::List(items) = list {
        // A list that is shorter than its size, like the n - 1 edges of a tree, loses its end.
        let end = part.end.min(items.len() as i128);
        items.drain((end - (part.end - part.start)).max(0) as usize..end as usize);
    }
}

/// Spares symbols whose number is fixed: without them the input could never be valid.
fn divide(value: &mut Value, field: &Field, part: &Range<i128>, by: i128, seen: &mut i128) {
    match value {
        Value::List(items) => items.iter_mut().for_each(|item| divide(item, field, part, by, seen)),
        Value::Number(number) => {
            let is_fixed = |want: &Want| matches!(want, Want::Count { symbol, comparison: Comparison::Equal, .. } if symbol == number);
            if part.contains(seen) && !field.wants.iter().any(is_fixed) {
                *number /= by;
            }
            *seen += 1;
        }
    }
}

struct Cut<'a> {
    description: &'a Description,
    size: FieldId,
    part: &'a Range<i128>,
    columns: Range<i128>,
}

impl Cut<'_> {
    fn block(&self, block: &Block, record: &mut Value) {
        for (item, value) in block.items.iter().zip(record.items_mut()) {
            match item {
                Item::Field(id) if *id == self.size => {
                    *value = Value::Number(value.number() - (self.part.end - self.part.start))
                }
                Item::Field(id) => self.field(&self.description.fields[*id], 0, value),
                Item::Repeat(repeat) => {
                    if repeat.count.mentions(self.size) {
                        remove(value, self.part);
                    }
                    value.items_mut().iter_mut().for_each(|round| self.block(&repeat.body, round));
                }
                Item::Require(_) => {}
            }
        }
    }

    fn field(&self, field: &Field, depth: usize, value: &mut Value) {
        if let Some(dim) = field.dims.get(depth) {
            if dim.mentions(self.size) {
                remove(value, if depth == 1 { &self.columns } else { self.part });
            }
            value.items_mut().iter_mut().for_each(|item| self.field(field, depth + 1, item));
            return;
        }
        let Some(bounds) = field.kind.bounds().filter(|bounds| bounds.high.mentions(self.size))
        else {
            return;
        };
        match (&field.kind, &bounds.low) {
            (Kind::Int { .. }, Expr::Number(first)) => {
                let removed_below = (value.number() - first).clamp(self.part.start, self.part.end)
                    - self.part.start;
                *value = Value::Number(value.number() - removed_below);
            }
            (Kind::Text { .. }, low) if *low == bounds.high => remove(value, &self.columns),
            _ => {}
        }
    }
}
