//! Lists the edits worth trying on an input, boldest first.

use std::cmp::Reverse;
use std::iter::successors;
use std::ops::Range;

use super::edit::{Edit, Path};
use crate::input_spec::description::{Block, Field, Item, Kind};
use crate::input_spec::env::Env;
use crate::input_spec::expr::FieldId;
use crate::input_spec::interval::Interval;
use crate::input_spec::plan::Plan;
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

/// Into how many parts anything is cut at most, and how many rounds or cells are looked at singly.
const PARTS: usize = 128;
/// An input with more edits than this is too large for the fine ones to matter yet.
const MAX_EDITS: usize = 20_000;
/// Up to this size every row of a square grid is tried with every column.
const SMALL_SQUARE: i128 = 8;
/// Pairs are tried last.
const PAIR_WORTH: i128 = -1;

/// An edit that simplifies values is worth 1 for each. Removing a value is worth more than simplifying several.
fn worth_of_removing(values: i128) -> i128 {
    16 * (values + 1)
}

pub(super) fn edits(description: &Description, input: &Value) -> Vec<Edit> {
    let mut survey = Survey { plan: &description.plan, env: description.env(), edits: Vec::new() };
    survey.block(&description.root, input, &[]);
    survey.edits.sort_by_key(|(worth, _)| Reverse(*worth));
    survey.edits.into_iter().map(|(_, edit)| edit).collect()
}

/// How many values and lists it holds, then how far the values lie from zero. Less is simpler.
pub(super) fn measure(value: &Value) -> (i128, u128) {
    match value {
        Value::Number(number) => {
            (1, number.unsigned_abs().saturating_mul(2).saturating_add((*number < 0).into()))
        }
        Value::List(items) => items
            .iter()
            .map(measure)
            .fold((1, 0), |sum, item| (sum.0 + item.0, sum.1.saturating_add(item.1))),
    }
}

/// Parts of `0..length`, none longer than `most`: the longest at either end, then ever shorter ones.
fn parts(length: i128, most: i128) -> Vec<Range<i128>> {
    let most = most.min(length);
    if most <= 0 {
        return Vec::new();
    }
    let mut parts = vec![length - most..length, 0..most];
    let halve = |&width: &i128| (width > 1).then_some((width + 1) / 2);
    for width in successors(Some((length + 1) / 2), halve) {
        let count = (length + width - 1) / width;
        if width <= most {
            // Where there are too many to try, the two at the ends still find a least size.
            let starts: Vec<i128> = if count <= PARTS as i128 {
                (0..count).rev().map(|index| index * width).collect()
            } else {
                vec![length - width, 0]
            };
            parts.extend(starts.into_iter().map(|start| start..length.min(start + width)));
        }
    }
    parts
}

/// Simpler values for a number, simplest first.
fn simpler(number: i128, range: Interval) -> Vec<i128> {
    let target = range.simplest();
    let distance = number.saturating_sub(target);
    let near = [0, 1, -1, 2, 3].map(|step| target.saturating_add(step));
    let halves = successors(Some(distance / 2), |&step| (step / 2 != 0).then_some(step / 2));
    let root = target + distance.signum() * distance.saturating_abs().isqrt();
    let far = [root, number.saturating_neg()];
    let candidates = near.into_iter().chain(far).chain(halves.map(|step| number - step));
    let cost = |number: i128| measure(&Value::Number(number));
    let allowed = candidates.filter(|&other| range.contains(other));
    allowed.filter(|&other| cost(other) < cost(number)).collect()
}

struct Survey<'a> {
    plan: &'a Plan,
    env: Env<'a>,
    /// Each with its worth.
    edits: Vec<(i128, Edit)>,
}

impl Survey<'_> {
    fn block(&mut self, block: &Block, record: &Value, path: &[usize]) {
        let mut singles: Vec<(Path, i128, i128)> = Vec::new();
        for (slot, (item, value)) in block.items.iter().zip(record.items()).enumerate() {
            let here = [path, &[slot]].concat();
            match item {
                Item::Field(id) => {
                    let field = &self.env.fields[*id];
                    self.env.values[*id] = value.number();
                    self.values(*id, field.dims.len(), value, &here);
                    if let (Kind::Int { .. }, Value::Number(number)) = (&field.kind, value) {
                        let spare = number - self.plan.range(*id, &self.env).simplest();
                        if self.plan[*id].is_size {
                            self.cuts(*id, *number, spare, record, path);
                        }
                        singles.push((here, *number, spare));
                    }
                }
                Item::Repeat(repeat) => {
                    self.clears(&repeat.body, value, &here);
                    for (index, round) in value.items().iter().enumerate().take(PARTS) {
                        if self.edits.len() < MAX_EDITS {
                            self.env.start_round(repeat, index);
                            self.block(&repeat.body, round, &[&here[..], &[index]].concat());
                        }
                    }
                }
                Item::Require(_) => {}
            }
        }
        self.pairs(&singles[..singles.len().min(8)]);
    }

    fn cuts(&mut self, size: FieldId, number: i128, spare: i128, record: &Value, path: &[usize]) {
        let is_counted_twice =
            |field: &Field| field.dims.iter().filter(|dim| dim.mentions(size)).count() == 2;
        let is_square = self.env.fields.iter().any(is_counted_twice);
        let weight = measure(record).0;
        for part in parts(number, spare) {
            let width = part.end - part.start;
            let mut columns = vec![part.start];
            if is_square && width == 1 && number <= SMALL_SQUARE {
                columns.extend((0..number).filter(|&column| column != part.start));
            } else if is_square {
                columns.extend([number - width, 0]);
            }
            for column in columns {
                let edit = Edit::Cut { record: path.into(), size, part: part.clone(), column };
                self.edits.push((worth_of_removing(weight * width / number), edit));
            }
        }
    }

    fn clears(&mut self, body: &Block, rounds: &Value, path: &[usize]) {
        let count = rounds.items().len() as i128;
        for field in body.own_fields() {
            for part in parts(count, count).into_iter().filter(|part| part.end - part.start > 1) {
                let worth = part.end - part.start;
                self.edits.push((worth, Edit::Clear { rounds: path.into(), field, part }));
            }
        }
    }

    /// `dims` is how many dimensions of the field are left in `value`.
    fn values(&mut self, id: FieldId, dims: usize, value: &Value, path: &[usize]) {
        let field = &self.env.fields[id];
        let is_text = field.kind.is_text();
        let Value::List(items) = value else {
            let simpler = simpler(value.number(), self.plan.range(id, &self.env));
            let set = |number| (0, Edit::Set(vec![(path.into(), number)]));
            return self.edits.extend(simpler.into_iter().map(set));
        };
        if is_text && dims == 0 {
            let length = items.len() as i128;
            for part in parts(length, length - field.kind.length(&self.env).low) {
                let worth = worth_of_removing(part.end - part.start);
                self.edits.push((worth, Edit::Trim { text: path.into(), part }));
            }
        }
        if dims == if is_text { 0 } else { field.dims.len() } {
            let count = value.cells(dims.max(1)).count() as i128;
            for part in parts(count, count).into_iter().filter(|part| part.end - part.start > 1) {
                let whole = part == (0..count) && field.kind.is_number();
                for &by in if whole { &[i128::MAX, 100, 10, 2][..] } else { &[i128::MAX] } {
                    let edit =
                        Edit::Divide { list: path.into(), field: id, part: part.clone(), by };
                    self.edits.push((part.end - part.start, edit));
                }
            }
        }
        for (index, item) in items.iter().enumerate().take(PARTS) {
            if self.edits.len() < MAX_EDITS {
                self.values(id, dims.saturating_sub(1), item, &[path, &[index]].concat());
            }
        }
    }

    /// Lowers two values of a block by as much, which keeps the distance between them.
    /// Each single is a path, a value, and how far that lies above its simplest.
    fn pairs(&mut self, singles: &[(Path, i128, i128)]) {
        for (index, first) in singles.iter().enumerate() {
            for second in &singles[index + 1..] {
                let steps = successors(Some(first.2.min(second.2)), |step| Some(step / 2));
                for step in steps.take_while(|&step| step > 0) {
                    let changes =
                        [first, second].map(|(path, number, _)| (path.clone(), number - step));
                    self.edits.push((PAIR_WORTH, Edit::Set(changes.into())));
                }
            }
        }
    }
}
