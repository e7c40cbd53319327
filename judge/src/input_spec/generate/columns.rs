//! Chooses a field's values for all the rounds of a repeat at once, where rules tie them together.

use std::collections::HashSet;

use rand::seq::SliceRandom;

use super::draw::window;
use super::edges;
use super::maker::{Column, Maker};
use super::wants::separate;
use crate::input_spec::description::{Across, EndOrder, Property, Repeat};
use crate::input_spec::expr::FieldId;

impl Maker<'_> {
    /// None if the rules allow no `count` rounds. `attempt` is that of the block around them.
    pub(super) fn set_columns(
        &mut self,
        repeat: &Repeat,
        count: usize,
        attempt: u32,
    ) -> Option<()> {
        self.columns[repeat.body.fields.clone()].fill(None);
        if let Some(graph) = &repeat.graph {
            // Bounds or `distinct(v)` may want each vertex to have one parent, or each to be one.
            let is_one_end =
                |rule: &Across| rule.fields.len() == 1 && repeat.has_end(rule.fields[0]);
            let is_rooted = attempt > 1 || repeat.own_rules(Property::Distinct).any(is_one_end);
            let vertices = graph.vertices.at(&self.env);
            let edges = edges::build(graph, vertices, count, self.graph, is_rooted, self.rng)?;
            let (mut from, mut to) = edges.into_iter().unzip();
            if graph.order == EndOrder::Any && is_rooted && attempt % 2 == 1 {
                std::mem::swap(&mut from, &mut to);
            }
            self.columns[graph.ends[0]] = Some(Column { values: from, is_firm: true });
            self.columns[graph.ends[1]] = Some(Column { values: to, is_firm: true });
        }
        if count == 0 {
            return Some(());
        }
        for rule in repeat.own_rules(Property::Distinct) {
            if rule.fields.iter().all(|&id| self.is_free(id, repeat)) {
                let rows = self.distinct_rows(&rule.fields, count)?;
                for (place, &id) in rule.fields.iter().enumerate() {
                    let values = rows.iter().map(|row| row[place]).collect();
                    self.columns[id] = Some(Column { values, is_firm: false });
                }
            }
        }
        // Other rounds are sorted whole, once they are made.
        let sorts_columns =
            repeat.index.is_some() || repeat.own_rules(Property::Sorted).count() > 1;
        for id in repeat.body.own_fields().filter(|&id| !repeat.has_end(id)) {
            let field = &self.env.fields[id];
            let is_sorted =
                sorts_columns && repeat.own_rules(Property::Sorted).any(|rule| rule.fields == [id]);
            let is_wanted = field.dims.is_empty() && !field.wants.is_empty();
            if (is_wanted || is_sorted) && self.is_free(id, repeat) {
                let range = Some(field.range(&self.env)).filter(|(low, high)| low <= high)?;
                let values = self.list(field, &[count], range, &self.spreads[id].clone());
                self.columns[id] = Some(Column { values, is_firm: is_wanted });
            }
            if is_sorted && let Some(column) = &mut self.columns[id] {
                column.values.sort_unstable();
            }
        }
        Some(())
    }

    /// The field's value in the current round, if its column holds for this attempt at the round.
    pub(super) fn planned(&self, id: FieldId, attempt: u32) -> Option<i128> {
        let column = self.columns[id].as_ref().filter(|column| column.is_firm || attempt == 0)?;
        column.values.iter().nth_back(*self.rounds_left.last()? as usize).copied()
    }

    /// Whether the field has the same range in each round, and no column yet.
    fn is_free(&self, id: FieldId, repeat: &Repeat) -> bool {
        let kind = &self.env.fields[id].kind;
        !kind.is_text()
            && kind.bounds().is_none_or(|bounds| bounds.are_known_before(repeat.first_field()))
            && self.columns[id].is_none()
    }

    /// The values of `ids` in each round, with no two rounds alike.
    fn distinct_rows(&mut self, ids: &[FieldId], count: usize) -> Option<Vec<Vec<i128>>> {
        let ranges: Vec<_> = ids.iter().map(|&id| self.env.fields[id].range(&self.env)).collect();
        if ranges.iter().any(|(low, high)| low > high) {
            return None;
        }
        let mut rows = vec![Vec::new(); count];
        for row in &mut rows {
            for (&id, &range) in ids.iter().zip(&ranges) {
                row.push(self.spreads[id].draw(self.rng, range));
            }
        }
        // A repeated row gives way to an unused one, from a box that is just large enough.
        let windows = |reach| ranges.iter().map(move |&range| window(range, reach));
        let volume = |reach| {
            windows(reach).fold(1i128, |all, (low, high)| all.saturating_mul(high - low + 1))
        };
        let reach =
            (0..64).map(|power| 1 << power).find(|&reach| volume(reach) >= count as i128)?;
        let row_at = |mut code: i128| {
            let digit = |(low, high): (i128, i128)| {
                let digit = low + code % (high - low + 1);
                code /= high - low + 1;
                digit
            };
            Vec::from_iter(windows(reach).map(digit))
        };
        let mut spare: Vec<i128> = (0..volume(reach).min(4 * count as i128)).collect();
        spare.shuffle(self.rng);
        separate(&mut rows, HashSet::new(), spare.into_iter().rev().map(row_at))?;
        rows.shuffle(self.rng);
        Some(rows)
    }
}
