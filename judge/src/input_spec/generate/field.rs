//! Draws the value of one field.

use std::collections::HashSet;

use rand::RngExt;

use super::draw::{Spread, any_magnitude, window};
use super::maker::{Maker, RETRIES, Stuck};
use super::plan::{Ending, least};
use super::size::TINY;
use super::wants;
use crate::input_spec::description::{Field, Kind, Want};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::value::{Value, simplest};

const MANY_INSTANCES: i128 = 30;

impl<'a> Maker<'a, '_> {
    pub(super) fn field(&mut self, id: FieldId, attempt: u32) -> Result<Value, Stuck<'a>> {
        let field = &self.description.fields[id];
        let dims = field.dims.iter().map(|dim| self.count(dim, &field.span));
        let dims = dims.collect::<Result<Vec<_>, _>>()?;
        let (count, weight) = least(field, &self.env);
        self.spend(weight, &field.span)?;
        let range = field.kind.range(&self.env);
        let lengths = field.kind.is_text().then(|| field.kind.length(&self.env));
        if count > 0 && [Some(range), lengths].into_iter().flatten().any(|(low, high)| low > high) {
            return Err(Stuck::Unmet(&field.span));
        }
        let spread = match attempt {
            0 if dims.is_empty() && lengths.is_none() => self.spreads[id].clone(),
            0 => self.spread(id),
            _ if field.is_size => Spread::even(self.reach.saturating_add(attempt.into())),
            _ => Spread::even(self.spreads[id].reach.saturating_add(1 << (attempt / 2).min(100))),
        };
        let mut cells = match lengths {
            _ if count == 0 => Vec::new(),
            Some(lengths) => self.texts(field, count, lengths, &spread, attempt)?,
            None if dims.is_empty() => {
                vec![Value::Number(self.single(id, range, &spread, attempt))]
            }
            None => self.list(field, &dims, range, &spread),
        };
        if field.is_size && count > 0 {
            self.lower_to_fit(id, &mut cells, range.0)?;
        }
        let value = Value::from_cells(cells, &dims);
        self.env.record(self.description, id, &value);
        Ok(value)
    }

    pub(super) fn spread(&mut self, id: FieldId) -> Spread {
        let field = &self.description.fields[id];
        if self.largest || self.reach == 0 {
            return Spread::even(self.reach);
        }
        let is_single = field.dims.is_empty();
        if field.is_size && is_single {
            return self.size_spread(id);
        }
        let reach = if !field.kind.is_number() || !has_fixed_top(field) {
            i128::MAX
        } else {
            let unit =
                if let Kind::Float { scale, .. } = field.kind { 10i128.pow(scale) } else { 1 };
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

    fn size_spread(&mut self, id: FieldId) -> Spread {
        let extent = self.description.fields[id].extent;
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
        let field = &self.description.fields[id];
        if self.largest && field.is_size {
            let slack = self.rng.random_range(0..1i128 << (attempt / 2).min(64));
            return range.1.saturating_sub(slack).max(range.0);
        }
        // Not every time: equal values, such as a start that is the target, make an easy input.
        if self.largest && attempt == 0 && field.kind.is_number() && has_fixed_top(field) {
            let is_first = self.env.values[id] == 0 && field.starts_line;
            if is_first || self.rng.random_range(0..4) == 0 {
                return range.1;
            }
        }
        spread.draw(self.rng, range)
    }

    fn list(
        &mut self,
        field: &Field,
        dims: &[usize],
        range: (i128, i128),
        spread: &Spread,
    ) -> Vec<Value> {
        let count: usize = dims.iter().product();
        // Rare symbols are placed afterwards. Drawn here, they would upset the density of the rest.
        let mut rare = wants::quotas(field, &self.env);
        rare.retain(|&(_, _, most)| most < count as i128 / 8);
        let is_common = |value: &i128| rare.iter().all(|(symbol, ..)| symbol != value);
        let mut draw = || (0..8).map(|_| spread.draw(self.rng, range)).find(is_common);
        let mut cells: Vec<Value> =
            (0..count).map(|_| Value::Number(draw().unwrap_or(simplest(range)))).collect();
        if !field.wants.is_empty() {
            wants::meet(field, &mut cells, dims, &self.env, self.rng);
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

    /// Lowers the cells that are too high until the rest of the input can stay within every ceiling.
    fn lower_to_fit(
        &mut self,
        id: FieldId,
        cells: &mut [Value],
        least: i128,
    ) -> Result<(), Stuck<'a>> {
        let description = self.description;
        let fits = |cap: i128, room: i128| {
            let mut env = self.env.clone();
            cells.iter().for_each(|cell| env.set(description, id, cell.number().min(cap), 1));
            let mut ending = Ending { description, env, weight: self.weight, keeps_ceilings: true };
            ending.finish(&description.root, id + 1, &self.rounds_left);
            ending.keeps_ceilings && ending.weight <= room
        };
        let highest = cells.iter().map(Value::number).max().unwrap_or(least);
        if fits(highest, self.room) {
            return Ok(());
        }
        let (mut cap, mut too_high) = (least, highest);
        while too_high - cap > 1 {
            let middle = cap.midpoint(too_high);
            *(if fits(middle, self.room) { &mut cap } else { &mut too_high }) = middle;
        }
        if self.largest && fits(too_high, i128::MAX) {
            return Err(Stuck::TooLarge(&description.fields[id].span));
        }
        cells.iter_mut().for_each(|cell| *cell = Value::Number(cell.number().min(cap)));
        Ok(())
    }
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
