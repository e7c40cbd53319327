//! Finds how a rule is broken.

use super::distinct::first_repeat;
use super::graph::{self, Edge};
use crate::input_spec::description::{Across, Field, Property, Test};
use crate::input_spec::env::Env;
use crate::input_spec::value::Value;

/// How a rule about a list or about rounds is broken.
pub struct Flaw {
    pub found: String,
    /// If one round is to blame, how many come after it.
    pub later_rounds: usize,
}

impl Across {
    /// All the values that it compares, round after round. `path` starts in `record`.
    pub fn values<'v>(
        &self,
        fields: &[Field],
        record: &'v [Value],
        path: &[usize],
    ) -> Vec<&'v Value> {
        let mut rounds = vec![record];
        for &slot in path {
            rounds =
                rounds.iter().flat_map(|round| round[slot].items()).map(Value::items).collect();
        }
        let mut values = Vec::new();
        for round in rounds {
            for &id in &self.fields {
                values.extend(round[fields[id].slot].cells(fields[id].dims.len()));
            }
        }
        values
    }
}

impl Env<'_> {
    /// `record` holds the values of the rule's block.
    pub fn passes(&self, test: &Test, record: &[Value]) -> bool {
        match test {
            Test::Compare(left, comparison, right) => self.holds(left, *comparison, right, record),
            Test::Either(expr) => self.eval_among(expr, record) != Some(0),
            Test::Across(rule) => self.flaw(rule, record).is_none(),
        }
    }

    pub fn flaw(&self, rule: &Across, record: &[Value]) -> Option<Flaw> {
        let values = rule.values(self.fields, record, &rule.path);
        let rows = || values.chunks(rule.fields.len());
        let edges =
            || -> Vec<Edge> { rows().map(|row| (row[0].number(), row[1].number())).collect() };
        let is_list = rule.path.is_empty();
        let flaw_at = |round: usize, found: &str| {
            let later_rounds = if is_list { 0 } else { rows().len() - 1 - round };
            Flaw { found: found.into(), later_rounds }
        };
        let repeated = if is_list { "a repeated value" } else { "the same as in an earlier round" };
        match rule.property {
            Property::Distinct => Some(flaw_at(first_repeat(rows())?, repeated)),
            Property::Sorted => {
                let last_sorted = values.windows(2).position(|pair| pair[1] < pair[0])?;
                Some(flaw_at(last_sorted + 1, "a value below the one before it"))
            }
            Property::Simple => match rows().position(|row| row[0] == row[1]) {
                Some(round) => Some(flaw_at(round, "an edge from a vertex to itself")),
                None => Some(flaw_at(graph::repeated(&edges())?, repeated)),
            },
            Property::Acyclic => {
                graph::has_directed_cycle(&edges()).then(|| flaw_at(rows().len() - 1, "a cycle"))
            }
            Property::Tree | Property::Connected => {
                let vertices = rule.graph.as_ref()?.vertices.at(self).count();
                match graph::parts(&edges(), vertices) {
                    (_, Some(closing)) if rule.property == Property::Tree => {
                        Some(flaw_at(closing, "a cycle"))
                    }
                    (..=1, _) => None,
                    (parts, _) => {
                        Some(Flaw { found: format!("a graph in {parts} parts"), later_rounds: 0 })
                    }
                }
            }
        }
    }
}
