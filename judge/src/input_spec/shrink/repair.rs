//! Makes an edited input agree with its own counts and bounds again.

use super::survey::measure;
use crate::input_spec::binary_tree::BinaryTree;
use crate::input_spec::constraint::distinct;
use crate::input_spec::description::{Block, Item, Property, Repeat, Role};
use crate::input_spec::env::Env;
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::interval::Interval;
use crate::input_spec::plan::Plan;
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

/// Clamps values, cuts lists or repeats their starts, and restores fixed cells, totals, distinctness and order. None
/// if that cannot be done, or would add more than `room` values. Other rules may still be broken.
pub fn repair(description: &Description, mut input: Value, room: i128) -> Option<Value> {
    Repair { plan: &description.plan, env: description.env(), room }
        .block(&description.root, &mut input)?;
    Some(input)
}

struct Repair<'a> {
    plan: &'a Plan,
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
                    self.field(*id, &field.dims, value)?;
                    if !self.plan[*id].constraints.is_empty()
                        && !field.dims.is_empty()
                        && !field.kind.is_text()
                    {
                        self.restore_list(*id, value);
                    }
                    if field.role == Role::Depths {
                        restore_depths(value);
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
        let (old, new) = (items.len(), usize::try_from(length).ok()?);
        for index in old..new {
            let copy =
                items.get(index - old).filter(|_| old > 0).map_or(Value::NOTHING, Value::clone);
            self.room -= measure(&copy).0;
            if self.room < 0 {
                return None;
            }
            items.push(copy);
        }
        items.truncate(new);
        Some(items)
    }

    fn field(&mut self, id: FieldId, dims: &[Expr], value: &mut Value) -> Option<()> {
        let (field, range) = (&self.env.fields[id], self.plan.range(id, &self.env));
        if let [length, inner @ ..] = dims {
            let items = self.resize(value, self.env.eval(length))?;
            return items.iter_mut().try_for_each(|item| self.field(id, inner, item));
        }
        if !field.kind.is_text() {
            return clamp(value, range);
        }
        if let Some(range) = field.kind.big() {
            *value = range.nearest(value.items());
            return Some(());
        }
        let length = field.kind.length(&self.env).clamp(value.items().len() as i128);
        self.resize(value, length)?.iter_mut().try_for_each(|character| clamp(character, range))
    }

    fn restore_list(&self, id: FieldId, value: &mut Value) {
        let dims = self.env.fields[id].dims.iter().map(|dim| self.env.eval(dim) as usize);
        let dims: Vec<usize> = dims.collect();
        let mut cells: Vec<i128> = value.cells(dims.len()).map(Value::number).collect();
        self.plan[id].constraints.repair(
            &mut cells,
            &dims,
            self.plan.range(id, &self.env),
            &self.env,
        );
        *value = Value::from_cells(cells.into_iter().map(Value::Number).collect(), &dims);
    }

    fn restore_rounds(&self, repeat: &Repeat, rounds: &mut [Value]) {
        for id in repeat.body.own_fields() {
            let (field, constraints) = (&self.env.fields[id], &self.plan[id].constraints);
            let is = |property| repeat.own_rules(property).any(|rule| rule.fields == [id]);
            let number = |round: &Value| round.items()[field.slot].number();
            let is_distinct = is(Property::Distinct) && !field.kind.is_text();
            if is_distinct || field.dims.is_empty() && !constraints.is_empty() {
                let mut cells: Vec<i128> = rounds.iter().map(number).collect();
                let range = self.plan.range(id, &self.env);
                if is_distinct {
                    distinct::repair(&mut cells, range);
                }
                constraints.repair(&mut cells, &[rounds.len()], range, &self.env);
                for (round, cell) in rounds.iter_mut().zip(cells) {
                    round.items_mut()[field.slot] = Value::Number(cell);
                }
            }
            if is(Property::Sorted) {
                rounds.sort_by_key(number);
            }
        }
    }
}

/// Gives a tree's nodes their true depths, so that only another shape counts as simpler.
fn restore_depths(depths: &mut Value) {
    let visits = BinaryTree::of_depths(&depths.numbers()).in_order();
    *depths = Value::List(visits.into_iter().map(|visit| Value::Number(visit.depth)).collect());
}

fn clamp(value: &mut Value, range: Interval) -> Option<()> {
    let number = if let Value::Number(number) = value { *number } else { 0 };
    (!range.is_empty()).then(|| *value = Value::Number(range.clamp(number)))
}
