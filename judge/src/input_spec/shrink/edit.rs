//! The ways to simplify an input. The result may be invalid until it is repaired.

use std::ops::Range;

use super::cut::{Cut, remove};
use crate::input_spec::constraint::Constraints;
use crate::input_spec::description::Item;
use crate::input_spec::expr::FieldId;
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

/// Indexes from the root of an input's tree to one of its values.
pub type Path = Vec<usize>;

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
                Cut::new(description, *size, part, *column).block(block, at(input, record));
            }
            Self::Trim { text, part } => remove(at(input, text), part),
            Self::Divide { list, field, part, by } => {
                divide(at(input, list), &description.plan[*field].constraints, part, *by, &mut 0)
            }
            Self::Clear { rounds, field, part } => {
                let (slot, spared) =
                    (description.fields[*field].slot, &description.plan[*field].constraints);
                let rounds = at(input, rounds).items_mut();
                for round in &mut rounds[part.start as usize..part.end as usize] {
                    let value = &mut round.items_mut()[slot];
                    divide(value, spared, &(0..i128::MAX), i128::MAX, &mut 0);
                }
            }
            Self::Set(changes) => {
                changes.iter().for_each(|(path, number)| *at(input, path) = Value::Number(*number))
            }
        }
    }
}

pub fn at<'v>(input: &'v mut Value, path: &[usize]) -> &'v mut Value {
    path.iter().fold(input, |value, &index| &mut value.items_mut()[index])
}

/// Spares symbols whose number is fixed: without them the input could never be valid.
fn divide(value: &mut Value, spared: &Constraints, part: &Range<i128>, by: i128, seen: &mut i128) {
    match value {
        Value::List(items) => {
            items.iter_mut().for_each(|item| divide(item, spared, part, by, seen))
        }
        Value::Number(number) => {
            if part.contains(seen) && !spared.fixes_count_of(*number) {
                *number /= by;
            }
            *seen += 1;
        }
    }
}
