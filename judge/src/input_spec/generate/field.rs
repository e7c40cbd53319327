//! Draws the value of one field.

use std::collections::HashSet;

use rand::RngExt;

use super::draw::{Spread, any_magnitude};
use super::ending::least;
use super::maker::{Maker, RETRIES, Stuck};
use super::shape::Values;
use super::size::{Size, TINY};
use super::tree::TreeShape;
use crate::input_spec::constraint::Constraint;
use crate::input_spec::description::{Field, Kind, Role};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::interval::Interval;
use crate::input_spec::value::Value;

const MANY_INSTANCES: i128 = 30;

impl<'a> Maker<'a> {
    pub(super) fn field(&mut self, id: FieldId, attempt: u32) -> Result<Value, Stuck<'a>> {
        let field = &self.env.fields[id];
        let dims = field.dims.iter().map(|dim| self.count(dim, &field.span));
        let dims = dims.collect::<Result<Vec<_>, _>>()?;
        let (count, weight) = least(field, &self.env);
        self.spend(weight, &field.span)?;
        if field.role == Role::Depths {
            let shape = self.shape.tree.unwrap_or_else(|| TreeShape::random(self.rng));
            let depths = shape.depths(count as usize, self.rng);
            return Ok(Value::List(depths.into_iter().map(Value::Number).collect()));
        }
        let range = self.plan.range(id, &self.env);
        let lengths = field.kind.is_text().then(|| field.kind.length(&self.env));
        if count > 0 && (range.is_empty() || lengths.is_some_and(Interval::is_empty)) {
            return Err(Stuck::Unmet(&field.span));
        }
        if let Some(value) = self.planned(id, attempt) {
            self.env.set(id, value, 1);
            return range
                .contains(value)
                .then_some(Value::Number(value))
                .ok_or(Stuck::Unmet(&field.span));
        }
        let spread = match attempt {
            0 if dims.is_empty() && lengths.is_none() => self.spreads[id].clone(),
            0 => self.spread(id),
            _ if self.plan[id].is_size => Spread::even(self.reach.saturating_add(attempt.into())),
            _ => Spread::even(self.spreads[id].reach.saturating_add(1 << (attempt / 2).min(100))),
        };
        let cells = match lengths {
            _ if count == 0 => Vec::new(),
            Some(lengths) => {
                let lengths = self.lengths(id, count, lengths, attempt)?;
                self.texts(id, count, lengths, &spread, attempt)?
            }
            None if dims.is_empty() => {
                let mut number = [self.single(id, range, &spread, attempt)];
                self.fit(id, &mut number, range)?;
                vec![Value::Number(number[0])]
            }
            None => {
                let mut numbers = self.list(id, &dims, range, &spread);
                self.fit(id, &mut numbers, range)?;
                numbers.into_iter().map(Value::Number).collect()
            }
        };
        let value = Value::from_cells(cells, &dims);
        self.env.record(id, &value);
        Ok(value)
    }

    pub(super) fn spread(&mut self, id: FieldId) -> Spread {
        let field = &self.env.fields[id];
        let is_single = field.dims.is_empty();
        let is_shaped = !(self.plan[id].is_size && is_single && field.kind.is_number())
            && field.role != Role::Word;
        // With every query on one cell, the values of a large input would never reach the answer.
        let is_narrow =
            matches!(self.shape.values, Some(Values::At(_) | Values::Equal | Values::Few));
        if self.largest && is_narrow && self.pin(id).is_none() && self.is_position(id) {
            return Spread::often_at_ends();
        }
        if let Some(values) =
            self.pin(id).map(Values::At).or(self.shape.values.filter(|_| is_shaped))
        {
            let is_near = field.kind.is_number() && has_fixed_top(field) && self.rng.random();
            let reach = if is_near { self.reach.saturating_mul(unit(field)) } else { i128::MAX };
            return Spread::shaped(self.rng, values, reach);
        }
        if self.reach == 0 || !matches!(self.size, Size::Within(_)) {
            return Spread::even(self.reach);
        }
        if self.plan[id].is_size && is_single && !field.kind.is_text() {
            return self.size_spread(id);
        }
        let reach = if !field.kind.is_number() || !has_fixed_top(field) {
            i128::MAX
        } else {
            let unit = unit(field);
            match self.rng.random_range(0..6) {
                0 if self.reach > 2 => i128::MAX,
                1 if self.reach > 2 => any_magnitude(self.rng, field.extent.width()),
                2 => any_magnitude(self.rng, self.reach * unit),
                3 if !is_single => 10 * self.reach * unit,
                _ => self.reach * unit,
            }
        };
        Spread::random(self.rng, reach)
    }

    /// Whether it is one number up to a size, as a query's is. A parent, up to its round, is not.
    fn is_position(&self, id: FieldId) -> bool {
        let field = &self.env.fields[id];
        let top = field.kind.bounds().map(|bounds| bounds.high.fields()).unwrap_or_default();
        let is_index = |&id: &FieldId| self.env.fields[id].role == Role::Index;
        field.dims.is_empty()
            && !self.plan[id].is_size
            && !top.is_empty()
            && !top.iter().any(is_index)
    }

    fn size_spread(&mut self, id: FieldId) -> Spread {
        let extent = self.env.fields[id].extent;
        let most = self.reach.min(extent.high.saturating_sub(extent.simplest()));
        let counts_tiny_instances =
            (3..=TINY).contains(&self.reach) && self.description.instance_count() == Some(id);
        match self.rng.random_range(0..8) {
            1.. if counts_tiny_instances => Spread::high(MANY_INSTANCES),
            0 | 1 => Spread::even(any_magnitude(self.rng, most)),
            2 => Spread::random(self.rng, most),
            3 | 4 => Spread::even(most),
            _ => Spread::high(most),
        }
    }

    fn single(&mut self, id: FieldId, range: Interval, spread: &Spread, attempt: u32) -> i128 {
        let field = &self.env.fields[id];
        let range = match (self.pin(id), self.graph_range(id, range)) {
            _ if attempt >= RETRIES / 2 => range,
            (Some(end), _) if attempt == 0 || self.plan[id].is_size && attempt < 3 => {
                return end.of(range);
            }
            (_, Some(narrowed)) if !self.largest => {
                return self.rng.random_range(narrowed.values());
            }
            (_, narrowed) => narrowed.unwrap_or(range),
        };
        if let Some(band) =
            self.size.band(range).filter(|_| self.plan[id].is_size || self.is_lone_size(id))
        {
            return self.rng.random_range(band.values());
        }
        if self.largest && self.plan[id].is_size {
            let slack = self.rng.random_range(0..1i128 << (attempt / 2).min(64));
            return range.high.saturating_sub(slack).max(range.low);
        }
        // Not every time: equal values, such as a start that is the target, make an easy input.
        let is_free = self.shape.values.is_none() && attempt == 0;
        if self.largest && is_free && field.kind.is_number() && has_fixed_top(field) {
            let is_first = self.env.values[id] == 0 && field.starts_line;
            if is_first || self.rng.random_range(0..4) == 0 {
                return range.high;
            }
        }
        spread.draw(self.rng, range)
    }

    pub(super) fn list(
        &mut self,
        id: FieldId,
        dims: &[usize],
        range: Interval,
        spread: &Spread,
    ) -> Vec<i128> {
        let count: usize = dims.iter().product();
        // Rare symbols are placed afterwards. Drawn here, they would upset the density of the rest.
        let constraints = &self.plan[id].constraints;
        let mut rare = constraints.quotas(&self.env);
        rare.retain(|quota| quota.times.high < count as i128 / 8);
        let is_common = |value: &i128| rare.iter().all(|quota| quota.symbol != *value);
        let mut draw = || (0..8).map(|_| spread.draw(self.rng, range)).find(is_common);
        let mut cells: Vec<i128> = (0..count).map(|_| draw().unwrap_or(range.simplest())).collect();
        let sort = |cells: &mut [i128]| match self.shape.values {
            Some(Values::Ascending) => cells.sort_unstable(),
            Some(Values::Descending) => cells.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        };
        sort(&mut cells);
        if !constraints.is_empty() {
            let range = self.env.fields[id].kind.range(&self.env);
            constraints.construct(&mut cells, dims, range, &self.env, self.rng);
        }
        if constraints[..] == [Constraint::Distinct] {
            sort(&mut cells);
        }
        cells
    }

    fn texts(
        &mut self,
        id: FieldId,
        count: i128,
        lengths: Interval,
        spread: &Spread,
        attempt: u32,
    ) -> Result<Vec<Value>, Stuck<'a>> {
        let field = &self.env.fields[id];
        let range = field.kind.range(&self.env);
        let distinct = self.plan[id].constraints.contains(&Constraint::Distinct);
        let mut seen = HashSet::new();
        let mut texts = Vec::new();
        for _ in 0..count {
            let (mut text, mut spread) = (Vec::new(), spread.clone());
            for redraw in 0..RETRIES {
                let Interval { low, high } =
                    lengths.window(self.reach.saturating_add((attempt + redraw).into()));
                let roomy = high.min(low + (self.room - self.weight).max(0) / 2);
                let is_longest = self.largest && attempt == 0 && redraw < 3;
                let length = if is_longest { high } else { self.rng.random_range(low..=roomy) };
                self.spend(length - low, &field.span)?;
                text = (0..length).map(|_| Value::Number(spread.draw(self.rng, range))).collect();
                if !distinct || seen.insert(text.clone()) {
                    break;
                }
                spread = Spread::even(i128::MAX);
            }
            texts.push(Value::List(without_outer_spaces(text, field)));
        }
        Ok(texts)
    }
}

/// What 1 is, in the units that the field's values count.
fn unit(field: &Field) -> i128 {
    if let Kind::Float { scale, .. } = field.kind { 10i128.pow(scale) } else { 1 }
}

fn has_fixed_top(field: &Field) -> bool {
    field.kind.bounds().is_some_and(|bounds| matches!(bounds.high, Expr::Number(_)))
}

/// Statements seldom mean to allow a line that starts or ends with a space, and solvers often trim.
fn without_outer_spaces(mut text: Vec<Value>, field: &Field) -> Vec<Value> {
    let alphabet = field.kind.alphabet().unwrap_or_default();
    if let Some(other) = alphabet.iter().position(|&character| character != ' ') {
        for end in [0, text.len().saturating_sub(1)] {
            if text.get(end).is_some_and(|value| alphabet[value.number() as usize] == ' ') {
                text[end] = Value::Number(other as i128);
            }
        }
    }
    text
}
