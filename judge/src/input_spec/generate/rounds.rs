//! Draws the rounds of a repeat, so that the rules across them hold.

use std::collections::HashSet;

use super::maker::{Maker, RETRIES, Stuck};
use super::shape::Values;
use crate::input_spec::description::{Form, Property, Repeat};
use crate::input_spec::notation::text_of;
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

/// What the rounds so far have used up: rows of values, each with the place of its `distinct` rule.
type Taken = HashSet<(usize, Vec<Value>)>;

impl<'a> Maker<'a> {
    /// `attempt` is that of the block around it.
    pub(super) fn repeat(&mut self, repeat: &'a Repeat, attempt: u32) -> Result<Value, Stuck<'a>> {
        let count = self.count(&repeat.count, &repeat.span)?;
        let plan = self.set_columns(repeat, count, attempt).ok_or(Stuck::Unmet(&repeat.span));
        let is_planned =
            plan.is_err() || repeat.body.own_fields().any(|id| self.columns[id].is_some());
        let rounds = plan.and_then(|()| self.rounds(repeat, count));
        // A plan costs as much when its first round fails as when its last does.
        self.patience -= if is_planned && rounds.is_err() { count as i128 } else { 0 };
        rounds
    }

    fn rounds(&mut self, repeat: &'a Repeat, count: usize) -> Result<Value, Stuck<'a>> {
        let description = self.description;
        let mut taken = Taken::new();
        let mut objection = |round: &Value| {
            (!admit(description, repeat, round, &mut taken)).then_some(&repeat.span)
        };
        let mut rounds = Vec::new();
        for round in 0..count {
            self.spend(repeat.round_weight(), &repeat.span)?;
            self.env.start_round(repeat, round);
            self.rounds_left.push((count - 1 - round) as i128);
            rounds.push(self.block(&repeat.body, RETRIES, &mut objection)?);
            self.rounds_left.pop();
        }
        self.put_in_order(repeat, &mut rounds);
        Ok(Value::List(rounds))
    }

    /// Rounds that know nothing of their place can be sorted afterwards.
    fn put_in_order(&self, repeat: &Repeat, rounds: &mut [Value]) {
        match (repeat.own_rules(Property::Sorted).next(), self.shape.values) {
            _ if repeat.index.is_some() => {}
            (Some(rule), _) => {
                let slot = self.env.fields[rule.fields[0]].slot;
                rounds.sort_by_key(|round| round.items()[slot].number());
            }
            _ if repeat.body.repeats().next().is_some() => {}
            (None, Some(Values::Ascending)) => rounds.sort(),
            (None, Some(Values::Descending)) => rounds.sort_by(|a, b| b.cmp(a)),
            _ => {}
        }
    }
}

/// Takes the round's rows, unless one is taken already or the round starts with the sentinel.
fn admit(description: &Description, repeat: &Repeat, round: &Value, taken: &mut Taken) -> bool {
    if let Form::Until { sentinel: Some(sentinel), .. } = &repeat.form {
        let text = text_of(&repeat.body, &description.fields, round).unwrap_or_default();
        if text.lines().next() == Some(sentinel) {
            return false;
        }
    }
    let mut rows = Vec::new();
    for (place, rule) in repeat.rules.iter().enumerate() {
        if rule.property == Property::Distinct {
            let values = rule.values(&description.fields, round.items(), &rule.path[1..]);
            for row in values.chunks(rule.fields.len()) {
                rows.push((place, row.iter().copied().cloned().collect()));
            }
        }
    }
    !rows.iter().any(|row| taken.contains(row)) && rows.into_iter().all(|row| taken.insert(row))
}
