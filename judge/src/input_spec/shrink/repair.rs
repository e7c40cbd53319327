//! Makes an edited input agree with its own counts and bounds again.

use crate::input_spec::description::{Block, Description, Field, Item, Kind, Want};
use crate::input_spec::env::Env;
use crate::input_spec::expr::Expr;
use crate::input_spec::generate::pinned_cells;
use crate::input_spec::value::{Value, simplest};

/// Clamps values, cuts or pads lists, and restores fixed cells and order. None if that cannot be
/// done, or would add more than `room` values. Other rules may still be broken.
pub(super) fn repair(description: &Description, mut input: Value, room: i128) -> Option<Value> {
    Repair { description, env: Env::new(description), room }
        .block(&description.root, &mut input)?;
    Some(input)
}

struct Repair<'a> {
    description: &'a Description,
    env: Env,
    room: i128,
}

impl Repair<'_> {
    fn block(&mut self, block: &Block, record: &mut Value) -> Option<()> {
        for (item, value) in block.items.iter().zip(self.resize(record, block.items.len() as i128)?)
        {
            match item {
                Item::Field(id) => {
                    let field = &self.description.fields[*id];
                    self.field(field, &field.dims, value)?;
                    if !field.wants.is_empty() {
                        self.restore_rules(field, value);
                    }
                    self.env.values[*id] = value.number();
                }
                Item::Repeat(repeat) => {
                    for round in self.resize(value, self.env.eval(&repeat.count))? {
                        self.block(&repeat.body, round)?;
                    }
                }
                Item::Require(_) => {}
            }
        }
        Some(())
    }

    fn resize<'v>(&mut self, list: &'v mut Value, length: i128) -> Option<&'v mut [Value]> {
        let Value::List(items) = list else { return None };
        self.room -= (length.max(0) - items.len() as i128).max(0);
        items.resize(usize::try_from(length).ok().filter(|_| self.room >= 0)?, Value::NOTHING);
        Some(items)
    }

    fn field(&mut self, field: &Field, dims: &[Expr], value: &mut Value) -> Option<()> {
        let range = field.kind.range(&self.env);
        match (dims, &field.kind) {
            ([length, inner @ ..], _) => self
                .resize(value, self.env.eval(length))?
                .iter_mut()
                .try_for_each(|item| self.field(field, inner, item)),
            ([], Kind::Text { .. }) => {
                let (low, high) = field.kind.length(&self.env);
                let length = (value.items().len() as i128).min(high).max(low);
                self.resize(value, length)?
                    .iter_mut()
                    .try_for_each(|character| clamp(character, range))
            }
            ([], _) => clamp(value, range),
        }
    }

    fn restore_rules(&self, field: &Field, value: &mut Value) {
        let dims: Vec<usize> = field.dims.iter().map(|dim| self.env.eval(dim) as usize).collect();
        let mut cells: Vec<Value> = value.cells(dims.len()).cloned().collect();
        if field.wants.contains(&Want::Sorted) {
            cells.sort_unstable();
        }
        for (place, number) in pinned_cells(field, &dims, &self.env) {
            cells[place] = Value::Number(number);
        }
        *value = Value::from_cells(cells, &dims);
    }
}

fn clamp(value: &mut Value, (low, high): (i128, i128)) -> Option<()> {
    let number = if let Value::Number(number) = value { *number } else { simplest((low, high)) };
    (low <= high).then(|| *value = Value::Number(number.clamp(low, high)))
}
