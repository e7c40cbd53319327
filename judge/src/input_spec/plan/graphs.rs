//! What the rules across a repeat's rounds say of its graph, and demand of its sizes.

use super::planner::Planner;
use super::table::GraphPart;
use crate::input_spec::description::{Across, Bounds, EndOrder, Graph, Property, Repeat};
use crate::input_spec::env::Env;
use crate::input_spec::expr::Comparison::{AtLeast, AtMost};
use crate::input_spec::expr::Operator::{Add, Divide, Max, Multiply, Subtract};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::linear::Linear;

/// How far above its lower bound the least number of vertices is looked for.
const SEARCHED: usize = 2000;

impl Planner<'_> {
    pub fn rounds(&mut self, repeat: &Repeat) {
        let count = match repeat.count {
            Expr::Field(id) if self.fields[id].scope == self.scope => Some(id),
            _ => None,
        };
        let mut graph = None;
        for (place, rule) in repeat.rules.iter().enumerate() {
            graph = graph.or_else(|| self.graph_of(rule));
            if let Some(graph) = &mut graph {
                repeat.rules[..=place].iter().for_each(|rule| graph.learn(rule));
                if let Some(count) = count.filter(|_| graph.is_subject_of(rule)) {
                    self.note_sizes(graph, count, graph.edges(rule.property == Property::Tree));
                }
            }
            if let Some(count) = count
                && let Some(high) = self.most_rounds(rule)
                && high.is_known_before(count)
            {
                self.plan.fields[count].implied.push(Bounds { low: Expr::Number(0), high });
            }
        }
        self.plan.graphs.extend(graph.map(|graph| (repeat.id, graph)));
    }

    /// How many different rounds there can be, if the rule wants them distinct.
    fn most_rounds(&self, rule: &Across) -> Option<Expr> {
        if rule.property != Property::Distinct || rule.path.len() != 1 {
            return None;
        }
        rule.fields.iter().try_fold(Expr::Number(1), |all, &id| {
            let kind = &self.fields[id].kind;
            let values = match kind.bounds() {
                _ if kind.is_text() => return None,
                Some(bounds) => Expr::binary(bounds.width(), Max, Expr::Number(0)),
                None => {
                    let symbols = kind.alphabet().map_or(kind.words().len(), <[_]>::len);
                    (symbols > 0).then_some(Expr::Number(symbols as i128))?
                }
            };
            Some(Expr::binary(all, Multiply, values))
        })
    }

    fn graph_of(&self, rule: &Across) -> Option<Graph> {
        rule.graph
            .clone()
            .filter(|graph| rule.property != Property::Distinct || self.is_plain_graph(graph))
    }

    /// Whether pairs that are only said to be distinct are best built as a graph: their values
    /// depend on each other, and their bounds rule out no other pair of vertices.
    fn is_plain_graph(&self, graph: &Graph) -> bool {
        let [Some(first), Some(second)] = graph.ends.map(|id| self.fields[id].kind.bounds()) else {
            return false;
        };
        // Without loops, the higher end is never the first vertex, nor the lower end the last.
        let gap = i128::from(!graph.has_loops);
        let allowed = match graph.order {
            EndOrder::Any => 0..=0,
            EndOrder::Rising => 0..=gap,
            EndOrder::Falling => -gap..=0,
        };
        let agree = |first: &Expr, second: &Expr| {
            second.mentions(graph.ends[0])
                || Linear::difference(second, first).is_some_and(|lead| allowed.contains(&lead))
        };
        !(graph.has_loops && graph.is_two_way)
            && agree(&first.low, &second.low)
            && agree(&first.high, &second.high)
    }

    /// Tells the sizes of a graph, one of which counts its edges, what they measure and must allow.
    fn note_sizes(&mut self, graph: &Graph, count: FieldId, edges: Bounds) {
        let vertices = graph.vertices.width();
        let mut sizes = vertices.fields();
        sizes.dedup();
        let size = sizes
            .first()
            .copied()
            .filter(|&id| sizes.len() == 1 && self.fields[id].scope == self.scope);
        if !graph.vertices.are_known_before(count) {
            // The vertices are counted after the edges, which can join only so many.
            if let (true, Some(size)) = (graph.is_connected, size)
                && Linear::difference(&vertices, &Expr::Field(size)) == Some(0)
            {
                let high = Expr::binary(Expr::Field(count), Add, Expr::Number(1));
                self.plan.fields[size].implied.extend(Bounds::meeting(AtMost, &high));
            }
            return;
        }
        self.plan.fields[count].implied.push(edges);
        self.plan.fields[count].measures = Some(GraphPart::Edges { vertices });
        let most_edges = self.fields[count].extent.high;
        for &id in &sizes {
            self.plan.fields[id].measures = Some(GraphPart::Vertices { most_edges });
        }

        // A graph that must have some edges needs enough vertices for them.
        let (Some(size), Some(own)) = (size, self.fields[count].kind.bounds()) else { return };
        if own.low.fields().iter().any(|&id| id != size) {
            return;
        }
        let (extent, most) = (self.fields[size].extent, graph.edges(false).high);
        let is_enough = |&vertices: &i128| {
            self.eval_with(&own.low, size, vertices) <= self.eval_with(&most, size, vertices)
        };
        if let Some(least) = extent.values().take(SEARCHED).find(is_enough) {
            self.plan.fields[size].implied.extend(Bounds::meeting(AtLeast, &Expr::Number(least)));
        }
    }

    /// What an expression of no field but `id` comes to.
    fn eval_with(&self, expr: &Expr, id: FieldId, value: i128) -> i128 {
        let mut env = Env::new(self.fields, &[]);
        env.values[id] = value;
        env.eval(expr)
    }
}

impl Graph {
    fn is_subject_of(&self, rule: &Across) -> bool {
        rule.fields.len() == 2 && self.ends.iter().all(|end| rule.fields.contains(end))
    }

    fn learn(&mut self, rule: &Across) {
        use Property::{Acyclic, Connected, Distinct, Simple, Tree};
        if !self.is_subject_of(rule) {
            return;
        }
        let property = rule.property;
        self.is_connected |= matches!(property, Tree | Connected);
        self.is_unique |= matches!(property, Tree | Simple | Distinct);
        self.is_acyclic |= property == Acyclic;
        if matches!(property, Tree | Simple | Acyclic) {
            (self.has_loops, self.is_two_way) = (false, false);
        }
    }

    /// How many edges it can have.
    fn edges(&self, is_tree: bool) -> Bounds {
        let times = |expr, factor| Expr::binary(expr, Multiply, Expr::Number(factor));
        let vertices = self.vertices.width();
        let others = Expr::binary(vertices.clone(), Subtract, Expr::Number(1));
        let ordered = Expr::binary(vertices.clone(), Multiply, others.clone());
        let pairs =
            Expr::binary(ordered, Divide, Expr::Number(if self.is_two_way { 1 } else { 2 }));
        let different = Expr::binary(pairs, Add, times(vertices, self.has_loops.into()));
        let high = times(different, if self.is_unique { 1 } else { i128::MAX });
        let low = if self.is_connected { others.clone() } else { Expr::Number(0) };
        Bounds { low, high: if is_tree { others } else { high } }
    }
}
