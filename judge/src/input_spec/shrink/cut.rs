//! Lowers a size, and removes as much from all that it counts.

use std::ops::Range;

use crate::input_spec::constraint::graph::remove_vertices;
use crate::input_spec::description::{Block, Bounds, Field, Graph, Item, Kind, Repeat};
use crate::input_spec::env::Env;
use crate::input_spec::expr::{Expr, FieldId, Operator};
use crate::input_spec::plan::Plan;
use crate::input_spec::stages::Description;
use crate::input_spec::value::Value;

pub(super) struct Cut<'a> {
    fields: &'a [Field],
    plan: &'a Plan,
    size: FieldId,
    part: &'a Range<i128>,
    /// Those that a square grid loses.
    columns: Range<i128>,
    /// For each field that names one of the things that the size counts, the number of the first.
    firsts: Vec<Option<i128>>,
}

impl<'a> Cut<'a> {
    pub fn new(
        description: &'a Description,
        size: FieldId,
        part: &'a Range<i128>,
        column: i128,
    ) -> Self {
        let mut firsts: Vec<Option<i128>> = Vec::new();
        for field in &description.fields {
            firsts.push(bounds_up_to(size, field).and_then(|bounds| match &bounds.low {
                Expr::Number(first) => Some(*first),
                // In `a: int 1..=n, b: int a..=n`, the second is numbered as the first is.
                low => low.fields().into_iter().find_map(|id| firsts[id]),
            }));
        }
        let columns = column..column + part.end - part.start;
        let mut cut = Self {
            fields: &description.fields,
            plan: &description.plan,
            size,
            part,
            columns,
            firsts,
        };
        cut.find_vertices(&description.root, &description.env());
        cut
    }

    /// The graph of a repeat, if the size counts its vertices.
    fn graph(&self, repeat: &Repeat) -> Option<&'a Graph> {
        self.plan.graph(repeat).filter(|graph| graph.vertices.high.mentions(self.size))
    }

    /// In `zeros`, every field is 0.
    fn find_vertices(&mut self, block: &Block, zeros: &Env) {
        for repeat in block.repeats() {
            if let Some(graph) = self.graph(repeat) {
                let first = zeros.eval(&graph.vertices.low);
                graph.ends.into_iter().for_each(|id| self.firsts[id] = Some(first));
            }
            if let Some(index) = repeat.index.filter(|_| repeat.count.mentions(self.size)) {
                // A value that the index bounds, like a parent, names a round before its own.
                for id in repeat.body.fields.clone() {
                    if let Some(bounds) = bounds_up_to(index, &self.fields[id]) {
                        let shift = 1 - self.without_rounds(repeat);
                        self.firsts[id] = Some(zeros.eval(&bounds.high).saturating_add(shift));
                    }
                }
            }
            self.find_vertices(&repeat.body, zeros);
        }
    }

    /// How many of the first things that the size counts have no round, like the root in a list of parents.
    fn without_rounds(&self, repeat: &Repeat) -> i128 {
        let is_one_less = Expr::binary(Expr::Field(self.size), Operator::Subtract, Expr::Number(1));
        (repeat.index.is_some() && repeat.count == is_one_less).into()
    }

    pub fn block(&self, block: &Block, record: &mut Value) {
        let mut edge_counts = Vec::new();
        for (item, value) in block.items.iter().zip(record.items_mut()) {
            match item {
                Item::Field(id) if *id == self.size => {
                    *value = Value::Number(value.number() - (self.part.end - self.part.start))
                }
                Item::Field(id) => self.field(*id, 0, value),
                Item::Repeat(repeat) => {
                    if let Some(graph) = self.graph(repeat)
                        && let (Some(first), Value::List(edges)) =
                            (self.firsts[graph.ends[0]], &mut *value)
                    {
                        let is_gone =
                            |vertex: i128| self.part.contains(&vertex.saturating_sub(first));
                        remove_vertices(graph, self.fields, edges, is_gone);
                        edge_counts.push((&repeat.count, edges.len() as i128));
                    } else if repeat.count.mentions(self.size) {
                        let shift = self.without_rounds(repeat).min(self.part.start);
                        remove(value, &(self.part.start - shift..self.part.end - shift));
                    }
                    value.items_mut().iter_mut().for_each(|round| self.block(&repeat.body, round));
                }
                Item::Require(_) => {}
            }
        }
        for (count, edges) in edge_counts {
            if let &Expr::Field(id) = count
                && id != self.size
                && block.own_fields().any(|own| own == id)
            {
                record.items_mut()[self.fields[id].slot] = Value::Number(edges);
            }
        }
    }

    fn field(&self, id: FieldId, depth: usize, value: &mut Value) {
        let field = &self.fields[id];
        if let Some(dim) = field.dims.get(depth) {
            if dim.mentions(self.size) {
                remove(value, if depth == 1 { &self.columns } else { self.part });
            }
            value.items_mut().iter_mut().for_each(|item| self.field(id, depth + 1, item));
        } else if let Some(first) = self.firsts[id] {
            let below = value.number().saturating_sub(first).clamp(self.part.start, self.part.end)
                - self.part.start;
            *value = Value::Number(value.number() - below);
        } else if let Some(Bounds { low, high }) =
            field.kind.bounds().filter(|_| field.kind.is_text())
            && low == high
            && high.mentions(self.size)
        {
            remove(value, &self.columns);
        }
    }
}

/// The bounds of an integer whose upper bound depends on `top`.
fn bounds_up_to(top: FieldId, field: &Field) -> Option<&Bounds> {
    let Kind::Int { bounds, .. } = &field.kind else { return None };
    bounds.as_ref().filter(|bounds| bounds.high.mentions(top))
}

pub(super) fn remove(list: &mut Value, part: &Range<i128>) {
    if let Value::List(items) = list {
        // A list that is shorter than its size, like the n - 1 edges of a tree, loses its end.
        let end = part.end.min(items.len() as i128);
        items.drain((end - (part.end - part.start)).max(0) as usize..end as usize);
    }
}
