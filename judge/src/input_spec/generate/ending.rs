//! Looks ahead: if the rest of the input is made as small as it can be, does it all fit?

use crate::input_spec::description::{Block, Field, Form, Item, Repeat, Role};
use crate::input_spec::env::Env;
use crate::input_spec::expr::FieldId;
use crate::input_spec::plan::Plan;

/// The smallest way to finish an input. Each block is walked once, however often it repeats.
pub(super) struct Ending<'a> {
    pub plan: &'a Plan,
    pub env: Env<'a>,
    /// The values, rows and rounds in the whole input.
    pub weight: i128,
    pub keeps_ceilings: bool,
}

impl Ending<'_> {
    /// Finishes `block`, whose fields before `next` have their values. `rounds_left` holds the
    /// rounds still to start in each repeat that is open within it, outermost first.
    pub fn finish(&mut self, block: &Block, next: FieldId, rounds_left: &[i128]) {
        for item in &block.items {
            match (item, rounds_left) {
                (Item::Field(id), _) if *id < next => {}
                (Item::Repeat(repeat), [left, inner @ ..])
                    if (repeat.body.fields.start + 1..=repeat.body.fields.end).contains(&next) =>
                {
                    self.finish(&repeat.body, next, inner);
                    self.rounds(repeat, *left);
                }
                (Item::Repeat(repeat), _) if repeat.body.fields.start < next => {}
                (Item::Require(rule), _) if self.plan.is_ceiling(rule) => {
                    self.keeps_ceilings &= self.env.passes(&rule.test, &[]);
                }
                _ => self.add(block, item, 1),
            }
        }
    }

    fn rounds(&mut self, repeat: &Repeat, times: i128) {
        if times > 0 {
            self.weight = self.weight.saturating_add(times * repeat.round_weight());
            // What grows with the index is taken at its middle.
            if let Some(id) = repeat.index {
                self.env.values[id] = (self.env.eval(&repeat.count) - 1) / 2;
            }
            repeat.body.items.iter().for_each(|item| self.add(&repeat.body, item, times));
        }
    }

    fn add(&mut self, block: &Block, item: &Item, times: i128) {
        match item {
            Item::Field(id) if self.env.fields[*id].role == Role::Word => {
                // An alternative that adds to no total leaves room for the most rounds.
                let is_free = |id: FieldId| self.env.fields[id].adds_to.is_empty();
                let free = block.repeats().find_map(|repeat| match repeat.form {
                    Form::Alternative { word, choice } if word == *id => {
                        repeat.body.fields.clone().all(is_free).then_some(choice as i128)
                    }
                    _ => None,
                });
                self.weight = self.weight.saturating_add(times);
                self.env.values[*id] = free.unwrap_or(0);
            }
            Item::Field(id) => {
                let field = &self.env.fields[*id];
                let (cells, weight) = least(field, &self.env);
                self.weight = self.weight.saturating_add(weight.saturating_mul(times));
                let low = self.plan.amounts(*id, &self.env).low;
                // A graph may need more edges than their count allows.
                self.keeps_ceilings &=
                    self.plan[*id].implied.is_empty() || low <= field.kind.range(&self.env).high;
                self.env.set(*id, low, cells.saturating_mul(times));
            }
            Item::Repeat(repeat) => {
                self.rounds(repeat, self.env.eval(&repeat.count).saturating_mul(times))
            }
            Item::Require(_) => {}
        }
    }
}

/// How many cells a field has, and the least that it weighs.
pub(super) fn least(field: &Field, env: &Env) -> (i128, i128) {
    let mut lengths = field.dims.iter().map(|dim| env.eval(dim).max(0));
    let cells = lengths.clone().fold(1, i128::saturating_mul);
    let rows = if field.dims.len() == 2 { lengths.next().unwrap_or(0) } else { 0 };
    let characters = if field.kind.is_text() { field.kind.length(env).low } else { 0 };
    (cells, cells.saturating_mul(characters.saturating_add(1)).saturating_add(rows).max(1))
}
