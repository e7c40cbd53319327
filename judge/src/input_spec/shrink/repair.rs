//! Makes an edited input agree with its own counts and bounds again.

use std::collections::HashSet;

use crate::input_spec::description::{Block, Description, Field, Item, Property, Repeat, Want};
use crate::input_spec::env::Env;
use crate::input_spec::expr::Expr;
use crate::input_spec::generate::{add_up, lack, pinned_cells, separate, unused_values};
use crate::input_spec::value::{Value, simplest};

/// Clamps values, cuts or pads lists, and restores fixed cells, totals, distinctness and order. None
/// if that cannot be done, or would add more than `room` values. Other rules may still be broken.
pub(super) fn repair(description: &Description, mut input: Value, room: i128) -> Option<Value> {
    let env = Env::new(&description.fields, &description.sums);
    Repair { env, room }.block(&description.root, &mut input)?;
    Some(input)
}

struct Repair<'a> {
    env: Env<'a>,
    room: i128,
}

impl Repair<'_> {
    fn block(&mut self, block: &Block, record: &mut Value) -> Option<()> {
        for (item, value) in block.items.iter().zip(self.resize(record, block.items.len() as i128)?)
        {
            match item {
                Item::Field(id) => {
                    let field = &self.env.fields[*id];
                    self.field(field, &field.dims, value)?;
                    if !field.wants.is_empty() && !field.dims.is_empty() && !field.kind.is_text() {
                        self.restore_list(field, value);
                    }
                    self.env.values[*id] = value.number();
                }
                Item::Repeat(repeat) => {
                    let rounds = self.resize(value, self.env.eval(&repeat.count))?;
                    for (index, round) in rounds.iter_mut().enumerate() {
                        self.env.start_round(repeat, index);
                        self.block(&repeat.body, round)?;
                    }
                    self.restore_rounds(repeat, rounds);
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
        let range = field.range(&self.env);
        if let [length, inner @ ..] = dims {
            let items = self.resize(value, self.env.eval(length))?;
            return items.iter_mut().try_for_each(|item| self.field(field, inner, item));
        }
        if !field.kind.is_text() {
            return clamp(value, range);
        }
        let (low, high) = field.kind.length(&self.env);
        let length = (value.items().len() as i128).min(high).max(low);
        self.resize(value, length)?.iter_mut().try_for_each(|character| clamp(character, range))
    }

    fn restore_list(&self, field: &Field, value: &mut Value) {
        let dims: Vec<usize> = field.dims.iter().map(|dim| self.env.eval(dim) as usize).collect();
        let mut cells: Vec<i128> = value.cells(dims.len()).map(Value::number).collect();
        self.restore(field, &mut cells, field.wants.contains(&Want::Distinct));
        if field.wants.contains(&Want::Sorted) {
            cells.sort_unstable();
        }
        for (place, number) in pinned_cells(field, &dims, &self.env) {
            cells[place] = number;
        }
        *value = Value::from_cells(cells.into_iter().map(Value::Number).collect(), &dims);
    }

    fn restore_rounds(&self, repeat: &Repeat, rounds: &mut [Value]) {
        for id in repeat.body.own_fields() {
            let field = &self.env.fields[id];
            let is = |property| repeat.own_rules(property).any(|rule| rule.fields == [id]);
            let number = |round: &Value| round.items()[field.slot].number();
            let is_distinct = is(Property::Distinct) && !field.kind.is_text();
            if is_distinct || field.dims.is_empty() && !field.wants.is_empty() {
                let mut cells: Vec<i128> = rounds.iter().map(number).collect();
                self.restore(field, &mut cells, is_distinct);
                for (round, cell) in rounds.iter_mut().zip(cells) {
                    round.items_mut()[field.slot] = Value::Number(cell);
                }
            }
            if is(Property::Sorted) {
                rounds.sort_by_key(number);
            }
        }
    }

    /// Gives each repeated cell the simplest value that is free, and all of them their total.
    fn restore(&self, field: &Field, cells: &mut [i128], is_distinct: bool) {
        let range = field.range(&self.env);
        if is_distinct {
            let mut unused = unused_values(cells, range);
            unused.sort_by_key(|value| value.abs());
            separate(&mut *cells, HashSet::new(), unused.into_iter());
        }
        let Some(mut lack) = lack(field, cells, &self.env) else { return };
        // The cells that are nearly simple give way first, as the others are more likely to matter.
        let target = simplest(range);
        let mut nearest: Vec<_> = cells.iter_mut().collect();
        nearest.sort_by_key(|cell| cell.abs_diff(target));
        for cell in nearest {
            let step = target.saturating_sub(*cell).clamp(lack.min(0), lack.max(0));
            *cell += step;
            lack -= step;
        }
        add_up(cells, &Vec::from_iter(0..cells.len()), lack, field.kind.range(&self.env));
    }
}

fn clamp(value: &mut Value, (low, high): (i128, i128)) -> Option<()> {
    let number = if let Value::Number(number) = value { *number } else { simplest((low, high)) };
    (low <= high).then(|| *value = Value::Number(number.clamp(low, high)))
}
