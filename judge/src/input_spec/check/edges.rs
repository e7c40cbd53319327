//! Sees the rounds of a repeat as the edges of a graph.

use super::checker::Checker;
use crate::input_spec::description::{Across, Bounds, EndOrder, Graph, Kind, Repeat, Test};
use crate::input_spec::expr::Comparison::{self, AtLeast, AtMost, Greater, Less, Unequal};
use crate::input_spec::expr::Operator::{Add, Max, Min, Subtract};
use crate::input_spec::expr::{Expr, FieldId};

impl Checker {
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
        let has = |any: &[Comparison]| any.iter().any(|comparison| said.contains(comparison));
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
}
