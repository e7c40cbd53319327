//! Finds the features of an input.

use std::collections::{BTreeMap, BTreeSet};

use super::description::{Block, Field, Item, Kind, Repeat, Role};
use super::env::Env;
use super::expr::{Expr, FieldId};
use super::feature::{FEW, Feature, Pattern, Ranks};
use super::generate::{End, Size};
use super::interval::Interval;
use super::patterns;
use super::stages::Description;
use super::value::Value;
use crate::model::Count;

/// So many bounds that are reached in one block are paired up.
const CORNERS: usize = 6;
/// The fewest values of which a share means something.
const SHARED: usize = 16;
/// A field with more rounds than this is one long list, and what each round has no longer stands out.
const SEPARATE_ROUNDS: usize = 200;

/// What one valid input has.
#[derive(Clone, Default)]
pub struct Profile {
    /// Each with the most values, or edges, that show it.
    pub features: BTreeMap<Feature, usize>,
    /// How many numbers and characters it holds.
    pub values: usize,
    /// The least and the most that each single value is, or is long.
    seen: BTreeMap<FieldId, Interval>,
}

impl Description {
    /// None if the input is not valid.
    pub fn profile(&self, input: &str) -> Option<Profile> {
        let (env, profile, orders) = (self.env(), Profile::default(), BTreeSet::new());
        let mut walk = Walk { description: self, env, profile, orders };
        walk.block(&self.root, &self.read(input, true).ok()?, true);
        let Walk { mut profile, orders, .. } = walk;
        let shown = orders.into_iter().flat_map(|(id, order)| patterns::of_order(id, order));
        profile.features.extend(shown.map(|feature| (feature, 1)));
        Some(profile)
    }

    /// False if the rules seem to keep every input from a bound.
    pub fn may_have(&self, feature: Feature) -> bool {
        let Feature::Bound(id, end) = feature else { return true };
        [Size::Within(0), Size::Within(5), Size::Largest].into_iter().any(|size| {
            let made = self.generate_as(1, 0, size, &self.shape_at(id, end)).ok();
            made.and_then(|input| self.profile(&input))
                .is_none_or(|profile| profile.features.contains_key(&feature))
        })
    }

    /// The sizes in an input, such as `t = 3` and `n ≤ 140`; if it has none, its first few numbers.
    pub fn counts(&self, profile: &Profile) -> Vec<String> {
        let show = |id: FieldId| {
            let Interval { low, high } = profile.seen[&id];
            let sign = if low == high { "=" } else { "≤" };
            format!("{} {sign} {}", self.fields[id].label(), self.fields[id].show(high))
        };
        self.counted(profile).map(show).collect()
    }

    /// The integers among `counts`, each at its highest.
    pub fn highest_counts(&self, profile: &Profile) -> Vec<Count> {
        let is_whole = |&id: &FieldId| !matches!(self.fields[id].kind, Kind::Float { .. });
        let count =
            |id: FieldId| Count { name: self.fields[id].label(), value: profile.seen[&id].high };
        self.counted(profile).filter(is_whole).map(count).collect()
    }

    fn counted(&self, profile: &Profile) -> impl Iterator<Item = FieldId> {
        let is_size = |id: FieldId| self.plan[id].is_size || self.fields[id].kind.is_text();
        let mut shown: Vec<FieldId> = profile.seen.keys().copied().collect();
        if shown.iter().any(|&id| is_size(id) && Some(id) != self.instance_count()) {
            shown.retain(|&id| is_size(id));
        }
        shown.into_iter().take(FEW)
    }
}

struct Walk<'a> {
    description: &'a Description,
    env: Env<'a>,
    profile: Profile,
    orders: BTreeSet<(FieldId, Ranks)>,
}

impl Walk<'_> {
    fn note(&mut self, feature: Feature, length: usize) {
        let longest = self.profile.features.entry(feature).or_default();
        *longest = length.max(*longest);
    }

    /// Without `stands_out`, only bounds and symbols are looked for.
    fn block(&mut self, block: &Block, record: &Value, stands_out: bool) {
        let (mut reached, mut next_few) = (Vec::new(), 0);
        for (item, value) in block.items.iter().zip(record.items()) {
            match *item {
                Item::Field(id) if self.description.fields[id].role == Role::Depths => {
                    self.tree(id, &value.numbers());
                }
                Item::Field(id) => {
                    let field = &self.description.fields[id];
                    self.values(id, value, stands_out);
                    let ends = self.bounds(id, value, stands_out && field.scope.is_empty());
                    self.env.values[id] = value.number();
                    if !stands_out || !field.dims.is_empty() {
                        continue;
                    }
                    reached.extend(ends.into_iter().map(|end| (id, end)));
                    let few = self.description.alike(id);
                    if id >= next_few && few.len() > 1 {
                        next_few = few.end;
                        let values = record.items()[field.slot..].iter().take(few.len());
                        self.few(id, &Vec::from_iter(values.map(Value::number)));
                    }
                }
                Item::Repeat(ref repeat) => self.repeat(repeat, value.items(), stands_out),
                Item::Require(_) => {}
            }
        }
        reached.truncate(CORNERS);
        for (place, &first) in reached.iter().enumerate() {
            for &second in &reached[place + 1..] {
                self.note(Feature::Corner([first, second]), 1);
            }
        }
    }

    fn values(&mut self, id: FieldId, value: &Value, stands_out: bool) {
        let field = &self.description.fields[id];
        let cells = value.cells(field.dims.len());
        let numbers: Vec<i128> = match field.kind.is_text() {
            true => cells.flat_map(Value::items).map(Value::number).collect(),
            false => cells.map(Value::number).collect(),
        };
        self.profile.values += numbers.len();
        if field.symbols() > 0 {
            for &symbol in BTreeSet::from_iter(&numbers) {
                self.note(Feature::Symbol(id, symbol as usize), 1);
            }
        }
        if let [rows, _] = &field.dims[..] {
            let rows = self.env.eval(rows).pow(2) as usize;
            if numbers.len() >= SHARED && (numbers.len() / 4..=numbers.len() * 4).contains(&rows) {
                self.note(Feature::Pattern(id, Pattern::Square), numbers.len());
            }
        }
        match field.dims[..] {
            _ if !stands_out || numbers.is_empty() => return,
            [Expr::Number(_)] if numbers.len() <= FEW && field.kind.is_number() => {
                return self.few(id, &numbers);
            }
            [_, _] => {
                let columns = value.items()[0].items().len();
                let constraints = &self.description.plan[id].constraints;
                for border in patterns::of_grid(id, field, constraints, &numbers, columns) {
                    self.note(border, 1);
                }
            }
            _ => {}
        }
        self.list(id, &numbers);
    }

    fn tree(&mut self, id: FieldId, depths: &[i128]) {
        if depths.len() > 2 && depths.contains(&(depths.len() as i128 - 1)) {
            self.note(Feature::Pattern(id, Pattern::Path), depths.len());
        }
    }

    /// Gives the ends of its range that it reaches.
    fn bounds(&mut self, id: FieldId, value: &Value, stands_out: bool) -> Vec<End> {
        let field = &self.description.fields[id];
        let cells = value.cells(field.dims.len()).map(Value::number);
        let Some(found) = Interval::around(cells) else { return Vec::new() };
        if field.dims.is_empty() && (field.kind.is_number() || field.kind.is_text()) {
            let seen = self.profile.seen.entry(id).or_insert(found);
            *seen = seen.hull(found);
        }
        if let Some(range) = field.kind.big() {
            let has = |bound| value.cells(field.dims.len()).any(|cell| cell == bound);
            let ends = [(End::Low, &range.low), (End::High, &range.high)];
            let reached = Vec::from_iter(ends.iter().filter(|end| has(end.1)).map(|end| end.0));
            reached.iter().for_each(|&end| self.note(Feature::Bound(id, end), 1));
            return reached;
        }
        let Some(limits) = field.limits() else { return Vec::new() };
        let own = self.description.plan.amounts(id, &self.env);
        if stands_out {
            self.scale(id, found);
        }
        let mut reached = Vec::new();
        for (end, value) in [(End::Low, found.low), (End::High, found.high)] {
            if value == end.of(limits) {
                self.note(Feature::Bound(id, end), 1);
                reached.push(end);
            } else if value == end.of(own) && own.width() > 0 {
                self.note(Feature::OwnBound(id, end), 1);
            }
        }
        reached
    }

    /// A value that the number of its round bounds is a vertex's parent in a tree.
    fn parents(&mut self, id: FieldId, repeat: &Repeat, values: &[i128]) {
        let bounds = self.description.fields[id].kind.bounds().zip(repeat.index);
        if values.len() > 2 && bounds.is_some_and(|(bounds, index)| bounds.high.mentions(index)) {
            for (step, shape) in [(0, Pattern::Star), (1, Pattern::Path)] {
                if values.is_sorted_by(|a, b| b.checked_sub(*a) == Some(step)) {
                    self.note(Feature::Pattern(id, shape), values.len());
                }
            }
        }
    }

    /// A range of few digits has no scales.
    fn scale(&mut self, id: FieldId, found: Interval) {
        let Some(limits) = self.description.fields[id].limits() else { return };
        let digits = |number: i128| number.unsigned_abs().max(1).ilog2();
        let widest = |range: Interval| digits(range.low).max(digits(range.high));
        let (least, most) = (digits(limits.simplest()), widest(limits));
        if most > least + 3 {
            let above = widest(found).clamp(least, most) - least;
            self.note(Feature::Scale(id, (3 * above / (most - least + 1)) as u8), 1);
        }
    }

    fn few(&mut self, id: FieldId, values: &[i128]) {
        if values.len() <= FEW {
            self.orders.insert((id, patterns::ranks(values, |_| true)));
        }
        self.patterns(id, values, false);
    }

    fn list(&mut self, id: FieldId, values: &[i128]) {
        let field = &self.description.fields[id];
        let range = field.kind.range(&self.env);
        let has_few =
            field.symbols() > 0 || field.kind.is_number() && field.extent == Interval::new(0, 1);
        if values.len() >= SHARED && has_few && field.role == Role::Value {
            let first = values.iter().filter(|&&value| value == range.low).count();
            if (1..values.len()).contains(&first) {
                self.note(Feature::Share(id, (4 * first / values.len()) as u8), 1);
            }
        }
        let has_order =
            field.kind.is_number() && !self.description.plan[id].is_size || field.kind.is_text();
        let is_ordered = has_order && field.dims.len() < 2 && range.width() > 1;
        self.patterns(id, values, is_ordered);
    }

    fn patterns(&mut self, id: FieldId, values: &[i128], is_ordered: bool) {
        let field = &self.description.fields[id];
        if values.len() > 1 && field.role == Role::Value {
            let range = field.kind.range(&self.env);
            let exceptions = self.description.plan[id].constraints.len();
            for pattern in patterns::of_values(values, range, is_ordered, exceptions) {
                self.note(Feature::Pattern(id, pattern), values.len());
            }
        }
    }

    fn repeat(&mut self, repeat: &Repeat, rounds: &[Value], stands_out: bool) {
        let fields = &self.description.fields;
        for (index, round) in rounds.iter().enumerate() {
            self.env.start_round(repeat, index);
            self.block(&repeat.body, round, stands_out && rounds.len() <= SEPARATE_ROUNDS);
        }
        if stands_out && let Some(graph) = self.description.plan.graph(repeat) {
            let edges = Vec::from_iter(rounds.iter().map(|round| graph.edge(round, fields)));
            for shape in patterns::of_graph(&edges, self.env.eval(&graph.vertices.width())) {
                self.note(Feature::Pattern(graph.ends[0], shape), edges.len());
            }
        }
        // Rounds of several lines are instances of their own, and no list.
        let lines = repeat.body.own_fields().filter(|&id| fields[id].starts_line).count();
        if !stands_out || lines > 1 || repeat.body.repeats().next().is_some() {
            return;
        }
        for id in repeat.body.own_fields() {
            let Field { dims, kind, slot, .. } = &fields[id];
            let cells = rounds.iter().flat_map(|round| round.items()[*slot].cells(dims.len()));
            let values = || Vec::from_iter(cells.map(Value::number));
            match dims.len() {
                _ if kind.is_text() || self.description.plan.is_end(repeat, id) => {}
                0 => {
                    let values = values();
                    self.list(id, &values);
                    self.parents(id, repeat, &values);
                    Interval::around(values).into_iter().for_each(|found| self.scale(id, found));
                }
                _ if rounds.len() > SEPARATE_ROUNDS => self.patterns(id, &values(), false),
                _ => {}
            }
        }
    }
}
