//! Finds the features of an input.

use std::collections::{BTreeMap, BTreeSet};

use super::description::{Block, Description, Field, Item, Repeat, Role, Want};
use super::env::Env;
use super::expr::{Expr, FieldId};
use super::feature::{FEW, FEW_SYMBOLS, Feature, Ranks};
use super::generate::{End, Size};
use super::patterns;
use super::value::Value;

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
    /// The least and the most that each field is, or is long.
    seen: BTreeMap<FieldId, (i128, i128)>,
}

impl Description {
    /// None if the input is not valid.
    pub fn profile(&self, input: &str) -> Option<Profile> {
        let (env, profile, orders) =
            (Env::new(&self.fields, &self.sums), Profile::default(), BTreeSet::new());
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
                .is_none_or(|it| it.features.contains_key(&feature))
        })
    }

    /// The sizes in an input, such as `t = 3` and `n ≤ 140`; if it has none, its first few numbers.
    pub fn counts(&self, profile: &Profile) -> Vec<String> {
        let singles = profile.seen.iter().map(|(&id, range)| (id, &self.fields[id], range));
        let singles: Vec<_> = singles.filter(|(_, field, _)| field.dims.is_empty()).collect();
        let is_size = |field: &Field| field.is_size || field.kind.is_text();
        let has_sizes = singles
            .iter()
            .any(|(id, field, _)| is_size(field) && Some(*id) != self.instance_count());
        let sizes = singles.iter().filter(|(_, field, _)| is_size(field) || !has_sizes).take(FEW);
        let show = |(_, field, (low, high)): &(_, &Field, &(i128, i128))| {
            format!(
                "{} {} {}",
                field.label(),
                if low == high { "=" } else { "≤" },
                field.show(*high)
            )
        };
        sizes.map(show).collect()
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
        let (description, mut reached, mut next_few) = (self.description, Vec::new(), 0);
        for (item, value) in block.items.iter().zip(record.items()) {
            match *item {
                Item::Field(id) => {
                    let field = &description.fields[id];
                    let ends = self.field(id, value, stands_out);
                    reached.extend(
                        ends.into_iter()
                            .flatten()
                            .filter(|_| stands_out && field.dims.is_empty())
                            .map(|end| (id, end)),
                    );
                    self.env.values[id] = value.amount();
                    if stands_out
                        && id >= next_few
                        && let few = description.alike(id)
                        && few.len() > 1
                    {
                        next_few = few.end;
                        let values = record.items()[field.slot..].iter().take(few.len());
                        self.few(id, &Vec::from_iter(values.map(Value::number)));
                    }
                }
                Item::Repeat(ref repeat) => self.repeat(repeat, value.items(), stands_out),
                Item::Require(_) => {}
            }
        }
        for (place, &first) in reached.iter().enumerate().take(CORNERS) {
            for &second in reached.iter().take(CORNERS).skip(place + 1) {
                self.note(Feature::Corner([first, second]), 1);
            }
        }
    }

    /// Gives the ends of its range that it reaches.
    fn field(&mut self, id: FieldId, value: &Value, stands_out: bool) -> [Option<End>; 2] {
        let field = &self.description.fields[id];
        let cells = || value.cells(field.dims.len());
        let (Some(low), Some(high)) =
            (cells().map(Value::amount).min(), cells().map(Value::amount).max())
        else {
            return [None; 2];
        };
        let numbers: Vec<i128> = match field.kind.is_text() {
            true => cells().flat_map(Value::items).map(Value::number).collect(),
            false => cells().map(Value::number).collect(),
        };
        self.profile.values += numbers.len();
        if !field.kind.is_number() {
            let symbols = field.kind.range(&self.env).1 < FEW_SYMBOLS as i128
                || field.kind.alphabet().is_none() && !field.symbols().is_empty();
            let used = BTreeSet::from_iter(numbers.iter().filter(|_| symbols));
            used.into_iter().for_each(|&symbol| self.note(Feature::Symbol(id, symbol as usize), 1));
        }
        match field.dims[..] {
            _ if !stands_out => {}
            [Expr::Number(_)] if numbers.len() <= FEW && field.kind.is_number() => {
                self.few(id, &numbers)
            }
            [_, _] if !field.wants.is_empty() && !field.kind.is_text() => {
                let columns = value.items()[0].items().len();
                let is_counted = |&symbol: &usize| {
                    field.wants.iter().any(|want| matches!(want, Want::Count { symbol: it, .. } if *it == symbol as i128))
                };
                let counted = Vec::from_iter((0..field.symbols().len()).filter(is_counted));
                let borders = patterns::of_grid(id, &numbers, columns, &counted);
                borders.into_iter().for_each(|border| self.note(border, 1));
                self.list(id, &numbers)
            }
            _ => self.list(id, &numbers),
        }
        if field.kind.is_number() || field.kind.is_text() {
            let seen = self.profile.seen.entry(id).or_insert((low, high));
            *seen = (seen.0.min(low), seen.1.max(high));
        }
        let Some(limits) = field.limits() else { return [None; 2] };
        let own = field.amounts(&self.env);
        [End::Low, End::High].map(|end| {
            let value = end.of((low, high));
            if value == end.of(limits) {
                self.note(Feature::Bound(id, end), 1);
                return Some(end);
            }
            if value == end.of(own) && own.0 < own.1 {
                self.note(Feature::OwnBound(id, end), 1);
            }
            None
        })
    }

    fn few(&mut self, id: FieldId, values: &[i128]) {
        self.orders.insert((id, patterns::ranks(values, |_| true)));
        self.patterns(id, values, false);
    }

    fn list(&mut self, id: FieldId, values: &[i128]) {
        let field = &self.description.fields[id];
        let (low, high) = field.kind.range(&self.env);
        let has_few =
            !field.symbols().is_empty() || field.kind.is_number() && field.extent == (0, 1);
        if values.len() >= SHARED && has_few && field.role == Role::Value {
            let first = values.iter().filter(|&&value| value == low).count();
            self.note(Feature::Share(id, (4 * first / values.len()).min(3) as u8), 1);
        }
        let has_order = field.kind.is_number() && !field.is_size || field.kind.is_text();
        self.patterns(
            id,
            values,
            has_order && field.dims.len() < 2 && high.saturating_sub(low) > 1,
        );
    }

    fn patterns(&mut self, id: FieldId, values: &[i128], is_ordered: bool) {
        let field = &self.description.fields[id];
        if values.len() > 1 && field.role == Role::Value {
            let found = patterns::of_values(
                values,
                field.kind.range(&self.env),
                is_ordered,
                field.wants.len(),
            );
            found
                .into_iter()
                .for_each(|pattern| self.note(Feature::Pattern(id, pattern), values.len()));
        }
    }

    fn repeat(&mut self, repeat: &Repeat, rounds: &[Value], stands_out: bool) {
        let description = self.description;
        for (index, round) in rounds.iter().enumerate() {
            self.env.start_round(repeat, index);
            self.block(&repeat.body, round, stands_out && rounds.len() <= SEPARATE_ROUNDS);
        }
        let ends = repeat.graph.iter().flat_map(|graph| graph.ends);
        if let Some(graph) = repeat.graph.as_ref().filter(|_| stands_out) {
            let edges = Vec::from_iter(rounds.iter().map(|it| graph.edge(it, &description.fields)));
            for shape in patterns::of_graph(&edges, self.env.eval(&graph.vertices.width())) {
                self.note(Feature::Pattern(graph.ends[0], shape), edges.len());
            }
        }
        // Rounds of several lines are instances of their own, and no list.
        let lines =
            repeat.body.fields.clone().filter(|&id| description.fields[id].starts_line).count();
        for id in repeat
            .body
            .fields
            .clone()
            .filter(|_| stands_out && lines <= 1 && repeat.body.repeats().next().is_none())
        {
            let Field { dims, kind, slot, .. } = &description.fields[id];
            let cells = rounds.iter().flat_map(|round| round.items()[*slot].cells(dims.len()));
            let values = || Vec::from_iter(cells.map(Value::number));
            match dims.len() {
                _ if kind.is_text() || ends.clone().any(|end| end == id) => {}
                0 => self.list(id, &values()),
                _ if rounds.len() > SEPARATE_ROUNDS => self.patterns(id, &values(), false),
                _ => {}
            }
        }
    }
}
