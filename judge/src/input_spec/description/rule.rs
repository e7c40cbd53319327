//! What `require` can say.

use std::ops::Range;

use serde::Serialize;

use super::field::Bounds;
use crate::input_spec::expr::{Comparison, Expr, FieldId};

/// A rule about all the values of a list, or about some single values in all the rounds of a repeat.
#[derive(Clone, Debug, Serialize)]
pub struct Across {
    pub property: Property,
    /// The slots of the repeats that lead from the rule's block to that of the fields. A list has none.
    pub path: Vec<usize>,
    pub fields: Vec<FieldId>,
    /// If the fields can be the ends of edges: what their own round says of those.
    pub graph: Option<Graph>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Property {
    Distinct,
    Sorted,
    Tree,
    Connected,
    Simple,
    Acyclic,
}

/// What is known of some edges.
#[derive(Clone, Debug, Serialize)]
pub struct Graph {
    pub ends: [FieldId; 2],
    pub vertices: Bounds,
    pub order: EndOrder,
    /// An edge may lead from a vertex to itself.
    pub has_loops: bool,
    /// An edge and its reverse are different edges, and both may occur.
    pub is_two_way: bool,
    pub is_connected: bool,
    /// No edge comes twice.
    pub is_unique: bool,
    pub is_acyclic: bool,
}

/// How the second end of an edge must compare with the first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum EndOrder {
    Any,
    Rising,
    Falling,
}

pub type RuleId = usize;

#[derive(Clone, Debug, Serialize)]
pub struct Rule {
    pub id: RuleId,
    pub test: Test,
    #[serde(skip)]
    pub span: Range<usize>,
    pub written: String,
}

#[derive(Clone, Debug, Serialize)]
pub enum Test {
    Compare(Expr, Comparison, Expr),
    /// Comparisons joined with `or`. It holds unless it comes to 0.
    Either(Expr),
    Across(Across),
}

impl Test {
    /// If it is a comparison: as it is written, and with its sides swapped.
    pub fn comparisons(&self) -> Vec<(&Expr, Comparison, &Expr)> {
        let Self::Compare(left, comparison, right) = self else { return Vec::new() };
        vec![(left, *comparison, right), (right, comparison.mirrored(), left)]
    }
}
