//! Draws the value of one field.

use std::collections::HashSet;

use rand::RngExt;

use super::draw::{Spread, any_magnitude, window};
use super::maker::{Maker, RETRIES, Stuck};
use super::plan::least;
use super::shape::Values;
use super::size::{Size, TINY};
use super::wants;
use crate::input_spec::description::{Field, Kind, Role, Want};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::value::{Value, simplest};

const MANY_INSTANCES: i128 = 30;

impl<'a> Maker<'a> {
    pub(super) fn field(&mut self, id: FieldId, attempt: u32) -> Result<Value, Stuck<'a>> {
        let field = &self.env.fields[id];
        let dims = field.dims.iter().map(|dim| self.count(dim, &field.span));
        let dims = dims.collect::<Result<Vec<_>, _>>()?;
        let (count, weight) = least(field, &self.env);
        self.spend(weight, &field.span)?;
        let range = field.range(&self.env);
        let lengths = field.kind.is_text().then(|| field.kind.length(&self.env));
        if count > 0 && [Some(range), lengths].into_iter().flatten().any(|(low, high)| low > high) {
            return Err(Stuck::Unmet(&field.span));
        }
        if let Some(value) = self.planned(id, attempt) {
            self.env.set(id, value, 1);
            let fits = (range.0..=range.1).contains(&value);
            return fits.then_some(Value::Number(value)).ok_or(Stuck::Unmet(&field.span));
        }
        let spread = match attempt {
            0 if dims.is_empty() && lengths.is_none() => self.spreads[id].clone(),
            0 => self.spread(id),
            _ if field.is_size => Spread::even(self.reach.saturating_add(attempt.into())),
            _ => Spread::even(self.spreads[id].reach.saturating_add(1 << (attempt / 2).min(100))),
        };
        let cells = match lengths {
            _ if count == 0 => Vec::new(),
            Some(lengths) => {
                let lengths = self.lengths(id, count, lengths, attempt)?;
                self.texts(field, count, lengths, &spread, attempt)?
            }
            None if dims.is_empty() => {
                let mut number = [self.single(id, range, &spread, attempt)];
                self.fit(id, &mut number, range)?;
                vec![Value::Number(number[0])]
            }
            None => {
                let mut numbers = self.list(field, &dims, range, &spread);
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
        let is_shaped =
            !(field.is_size && is_single && field.kind.is_number()) && field.role != Role::Word;
        // With every query on one cell, the values of a large input would never reach the answer.
        let is_narrow =
            matches!(self.shape.values, Some(Values::At(_) | Values::Equal | Values::Few));
        if self.largest && is_narrow && self.pin(id).is_none() && self.is_position(field) {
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
        if field.is_size && is_single && !field.kind.is_text() {
            return self.size_spread(id);
        }
        let reach = if !field.kind.is_number() || !has_fixed_top(field) {
            i128::MAX
        } else {
            let unit = unit(field);
            match self.rng.random_range(0..6) {
                0 if self.reach > 2 => i128::MAX,
                1 if self.reach > 2 => {
                    any_magnitude(self.rng, field.extent.1.saturating_sub(field.extent.0))
                }
                2 => any_magnitude(self.rng, self.reach * unit),
                3 if !is_single => 10 * self.reach * unit,
                _ => self.reach * unit,
            }
        };
        Spread::random(self.rng, reach)
    }

    /// Whether it is one number up to a size, as a query's is. A parent, up to its round, is not.
    fn is_position(&self, field: &Field) -> bool {
        let top = field.kind.bounds().map(|it| it.high.fields()).unwrap_or_default();
        let is_index = |&id: &FieldId| self.env.fields[id].role == Role::Index;
        field.dims.is_empty() && !field.is_size && !top.is_empty() && !top.iter().any(is_index)
    }

    fn size_spread(&mut self, id: FieldId) -> Spread {
        let extent = self.env.fields[id].extent;
        let most = self.reach.min(extent.1.saturating_sub(simplest(extent)));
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

    fn single(&mut self, id: FieldId, range: (i128, i128), spread: &Spread, attempt: u32) -> i128 {
        let field = &self.env.fields[id];
        let range = match (self.pin(id), self.graph_range(id, range)) {
            _ if attempt >= RETRIES / 2 => range,
            (Some(end), _) if attempt == 0 || field.is_size && attempt < 3 => return end.of(range),
            (_, Some(narrowed)) if !self.largest => {
                return self.rng.random_range(narrowed.0..=narrowed.1);
            }
            (_, narrowed) => narrowed.unwrap_or(range),
        };
        if let Some((low, high)) =
            self.size.band(range).filter(|_| field.is_size || self.is_lone_size(id))
        {
            return self.rng.random_range(low..=high);
        }
        if self.largest && field.is_size {
            let slack = self.rng.random_range(0..1i128 << (attempt / 2).min(64));
            return range.1.saturating_sub(slack).max(range.0);
        }
        // Not every time: equal values, such as a start that is the target, make an easy input.
        let is_free = self.shape.values.is_none() && attempt == 0;
        if self.largest && is_free && field.kind.is_number() && has_fixed_top(field) {
            let is_first = self.env.values[id] == 0 && field.starts_line;
            if is_first || self.rng.random_range(0..4) == 0 {
                return range.1;
            }
        }
        spread.draw(self.rng, range)
    }

    pub(super) fn list(
        &mut self,
        field: &Field,
        dims: &[usize],
        range: (i128, i128),
        spread: &Spread,
    ) -> Vec<i128> {
        let count: usize = dims.iter().product();
        // Rare symbols are placed afterwards. Drawn here, they would upset the density of the rest.
        let mut rare = wants::quotas(field, &self.env);
        rare.retain(|quota| quota.most < count as i128 / 8);
        let is_common = |value: &i128| rare.iter().all(|quota| quota.symbol != *value);
        let mut draw = || (0..8).map(|_| spread.draw(self.rng, range)).find(is_common);
        let mut cells: Vec<i128> = (0..count).map(|_| draw().unwrap_or(simplest(range))).collect();
        let sort = |cells: &mut [i128]| match self.shape.values {
            Some(Values::Ascending) => cells.sort_unstable(),
            Some(Values::Descending) => cells.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        };
        sort(&mut cells);
        if !field.wants.is_empty() {
            wants::meet(field, &mut cells, dims, &self.env, self.rng);
        }
        if field.wants == [Want::Distinct] {
            sort(&mut cells);
        }
        cells
    }

    fn texts(
        &mut self,
        field: &'a Field,
        count: i128,
        lengths: (i128, i128),
        spread: &Spread,
        attempt: u32,
    ) -> Result<Vec<Value>, Stuck<'a>> {
        let range = field.kind.range(&self.env);
        let distinct = field.wants.contains(&Want::Distinct);
        let mut seen = HashSet::new();
        let mut texts = Vec::new();
        for _ in 0..count {
            let (mut text, mut spread) = (Vec::new(), spread.clone());
            for redraw in 0..RETRIES {
                let (low, high) =
                    window(lengths, self.reach.saturating_add((attempt + redraw).into()));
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
