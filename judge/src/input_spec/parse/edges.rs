//! Sees the rounds of a repeat as the edges of a graph.

use super::parser::Parser;
use crate::input_spec::description::{
    Across, Bounds, EndOrder, Graph, GraphPart, Kind, Property, Repeat, Test,
};
use crate::input_spec::env::Env;
use crate::input_spec::expr::Comparison::{self, AtLeast, AtMost, Greater, Less, Unequal};
use crate::input_spec::expr::Operator::{Add, Divide, Max, Min, Multiply, Subtract};
use crate::input_spec::expr::{Expr, FieldId};

/// How far above its lower bound the least number of vertices is looked for.
const SEARCHED: usize = 2000;

impl Parser<'_> {
    /// The graph whose edges `rule` names, with what their own round says of them; or why there is none.
    pub fn graph(&self, repeat: &Repeat, rule: &Across) -> Result<Graph, &'static str> {
        const UNKNOWN: &str = "the bounds of these values do not say what the vertices are";
        let (&[a, b], [_]) = (&rule.fields[..], &rule.path[..]) else {
            return Err("these are not the two ends of each edge");
        };
        let (from, to) = (a.min(b), a.max(b));
        let bounds = |id: FieldId| match &self.fields[id].kind {
            Kind::Int { bounds: Some(bounds), .. } => Ok(bounds),
            _ => Err(UNKNOWN),
        };
        let (first, second) = (bounds(from)?, bounds(to)?);
        let is_fixed = |expr: &Expr| expr.is_known_before(repeat.first_field());
        let mut said = Vec::new();
        for (this, comparison, other) in repeat.body.tests().flat_map(Test::comparisons) {
            if *this == Expr::Field(from) && *other == Expr::Field(to) {
                said.push(comparison);
            }
        }
        let mut widest = |first: &Expr, second: &Expr, operator, step, [weak, strict]: [_; 2]| {
            let next = Expr::binary(Expr::Field(from), step, Expr::Number(1));
            match second {
                _ if !is_fixed(first) => return Err(UNKNOWN),
                _ if first == second => {}
                _ if is_fixed(second) => {
                    return Ok(Expr::binary(first.clone(), operator, second.clone()));
                }
                _ if *second == Expr::Field(from) => said.push(weak),
                _ if *second == next => said.push(strict),
                _ => return Err(UNKNOWN),
            }
            Ok(first.clone())
        };
        let low = widest(&first.low, &second.low, Min, Add, [AtMost, Less])?;
        let high = widest(&first.high, &second.high, Max, Subtract, [AtLeast, Greater])?;
        let has = |any: &[Comparison]| any.iter().any(|it| said.contains(it));
        let order = match () {
            () if has(&[Less, AtMost]) => EndOrder::Rising,
            () if has(&[Greater, AtLeast]) => EndOrder::Falling,
            () => EndOrder::Any,
        };
        Ok(Graph {
            ends: [from, to],
            vertices: Bounds { low, high },
            order,
            has_loops: !has(&[Less, Greater, Unequal]),
            is_two_way: order == EndOrder::Any,
            is_connected: false,
            is_unique: false,
            is_acyclic: false,
        })
    }

    /// Whether pairs that are only said to be distinct are best built as a graph: their values
    /// depend on each other, and their bounds rule out no other pair of vertices.
    pub fn is_plain_graph(&self, graph: &Graph) -> bool {
        // Bounds that agree for arbitrary values are taken to agree for all.
        let mut env = Env::new(&self.fields, &[]);
        env.values = (0..self.fields.len() as i128).map(|id| 1000 + 37 * id).collect();
        let ((low, high), gap) = (graph.vertices.at(&env), i128::from(!graph.has_loops));
        let corners = [
            (low, high),
            (high, low),
            (low, low.saturating_add(gap)),
            (high.saturating_sub(gap), high),
        ];
        let is_allowed = |edge| {
            graph.ends.into_iter().zip(<[_; 2]>::from(graph.order.apply(edge))).all(|(id, end)| {
                env.values[id] = end;
                let (low, high) = self.fields[id].kind.range(&env);
                (low..=high).contains(&end)
            })
        };
        !(graph.has_loops && graph.is_two_way) && corners.into_iter().all(is_allowed)
    }

    /// Tells the sizes of a graph, one of which counts its edges, what they measure and must allow.
    pub fn note_sizes(&mut self, graph: &Graph, count: FieldId, edges: Bounds) {
        let vertices = graph.vertices.width();
        let mut sizes = vertices.fields();
        sizes.dedup();
        let size =
            sizes.first().copied().filter(|&id| sizes.len() == 1 && self.scopes[id] == self.scope);
        if !graph.vertices.are_known_before(count) {
            // The vertices are counted after the edges, which can join only so many.
            if let (true, Some(size)) = (graph.is_connected, size)
                && (2..4).all(|value| self.eval_with(&vertices, size, value) == value)
            {
                let high = Expr::binary(Expr::Field(count), Add, Expr::Number(1));
                self.fields[size].implied.extend(Bounds::meeting(AtMost, &high));
            }
            return;
        }
        self.fields[count].implied.push(edges);
        self.fields[count].measures = Some(GraphPart::Edges { vertices });
        let most_edges = self.fields[count].extent.1;
        for &id in &sizes {
            self.fields[id].measures = Some(GraphPart::Vertices { most_edges });
        }

        // A graph that must have some edges needs enough vertices for them.
        let (Some(size), Some(own)) = (size, self.fields[count].kind.bounds()) else { return };
        if own.low.fields().iter().any(|&id| id != size) {
            return;
        }
        let ((low, high), most) = (self.fields[size].extent, graph.edges(false).high);
        let is_enough = |&vertices: &i128| {
            self.eval_with(&own.low, size, vertices) <= self.eval_with(&most, size, vertices)
        };
        if let Some(least) = (low..=high).take(SEARCHED).find(is_enough) {
            self.fields[size].implied.extend(Bounds::meeting(AtLeast, &Expr::Number(least)));
        }
    }

    /// What an expression of no field but `id` comes to.
    fn eval_with(&self, expr: &Expr, id: FieldId, value: i128) -> i128 {
        let mut env = Env::new(&self.fields, &[]);
        env.values[id] = value;
        env.eval(expr)
    }
}

impl Graph {
    pub(super) fn learn(&mut self, property: Property) {
        use Property::{Acyclic, Connected, Distinct, Simple, Tree};
        self.is_connected |= matches!(property, Tree | Connected);
        self.is_unique |= matches!(property, Tree | Simple | Distinct);
        self.is_acyclic |= property == Acyclic;
        if matches!(property, Tree | Simple | Acyclic) {
            (self.has_loops, self.is_two_way) = (false, false);
        }
    }

    /// How many edges it can have.
    pub(super) fn edges(&self, is_tree: bool) -> Bounds {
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
