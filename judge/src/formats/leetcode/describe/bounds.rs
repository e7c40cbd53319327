//! Turns relations into the bounds of each value, in terms of those declared before it.

use std::collections::{BTreeMap, BTreeSet};

use super::expr::{Expr, Extent, Operator, Part, Place};
use super::facts::{Relation, Sign};
use super::names::Names;

pub struct Scope<'a> {
    names: &'a Names,
    relations: Vec<Relation>,
    /// The relations that the description holds, by their indices.
    written: BTreeSet<usize>,
    pub declared: BTreeMap<Place, Extent>,
}

/// What the relations say of one value, given those that are declared.
#[derive(Default)]
pub struct Limits {
    pub lows: Vec<Expr>,
    pub highs: Vec<Expr>,
    /// The relations behind the bounds.
    pub bounding: Vec<usize>,
    /// The relations that take a `require`.
    pub others: Vec<usize>,
}

impl<'a> Scope<'a> {
    pub fn new(names: &'a Names, relations: &[Relation]) -> Self {
        let relations =
            relations.iter().flat_map(|relation| for_each_column(relation, names)).collect();
        Self { names, relations, written: BTreeSet::new(), declared: BTreeMap::new() }
    }

    pub fn limits(&self, place: Place) -> Limits {
        let mut limits = Limits::default();
        for (index, relation) in self.relations.iter().enumerate() {
            let places = relation.places();
            if !places.contains(&place)
                || !places.iter().all(|own| *own == place || self.declared.contains_key(own))
            {
                continue;
            }
            let is_fixed = |bound: &Expr| {
                bound.places().iter().all(|own| *own != place && self.names.is_single(*own))
            };
            let bound = |side: &Expr, other: &Expr| {
                let (solved, bound) = side.solve(other)?;
                (solved == place && is_fixed(&bound)).then_some(bound)
            };
            let (high, low) =
                (bound(&relation.left, &relation.right), bound(&relation.right, &relation.left));
            if relation.sign == Sign::Unequal || high.is_none() && low.is_none() {
                limits.others.extend(relation.constraint.map(|_| index));
                continue;
            }
            limits.bounding.push(index);
            let gap = i64::from(relation.sign == Sign::Less);
            if relation.sign == Sign::Equal {
                limits.lows.extend(high.clone());
                limits.highs.extend(low.clone());
            }
            limits.highs.extend(high.map(|high| high.plus(-gap)));
            limits.lows.extend(low.map(|low| low.plus(gap)));
        }
        limits
    }

    pub fn extent(&self, expr: &Expr) -> Extent {
        expr.extent(&|place| self.declared.get(&place).copied().unwrap_or(Extent::ANY))
    }

    /// The `Min` or the `Max` of those bounds that no other makes needless.
    pub fn tightest(&self, bounds: &[Expr], operator: Operator) -> Option<Expr> {
        let covers = |tight: &Expr, loose: &Expr| {
            let (small, large) =
                if operator == Operator::Min { (tight, loose) } else { (loose, tight) };
            small == large
                || small.plus(1) == *large
                || self.extent(small).most <= self.extent(large).least
        };
        let mut kept = Vec::<Expr>::new();
        for bound in bounds {
            if !kept.iter().any(|earlier| covers(earlier, bound)) {
                kept.retain(|earlier| !covers(bound, earlier));
                kept.push(bound.clone());
            }
        }
        kept.into_iter().reduce(|left, right| Expr::Operation(operator, left.into(), right.into()))
    }

    pub fn mark_written(&mut self, relations: &[usize]) {
        self.written.extend(relations);
    }

    /// A line for each of these relations that the bounds do not already keep.
    pub fn require(&mut self, relations: &[usize]) -> Vec<String> {
        self.mark_written(relations);
        let is_needed = |relation: &&Relation| {
            relation.sign != Sign::AtMost
                || self.extent(&relation.left).most > self.extent(&relation.right).least
        };
        let line = |Relation { left, sign, right, .. }: &Relation| {
            format!("require {} {sign} {}", self.spell(left), self.spell(right))
        };
        relations.iter().map(|index| &self.relations[*index]).filter(is_needed).map(line).collect()
    }

    pub fn spell(&self, expr: &Expr) -> String {
        expr.spell(&|place| self.names.spell(place))
    }

    /// The constraints with a relation that the description does not hold.
    pub fn unwritten(&self) -> BTreeSet<usize> {
        let left_out =
            self.relations.iter().enumerate().filter(|(index, _)| !self.written.contains(index));
        left_out.filter_map(|(_, relation)| relation.constraint).collect()
    }
}

/// What is said of `edges[i][j]` holds for each of its columns.
fn for_each_column(relation: &Relation, names: &Names) -> Vec<Relation> {
    let is_cell =
        |place: &Place| place.part == Part::Value && !names.columns(place.argument).is_empty();
    let Some(cell) = relation.places().into_iter().find(is_cell) else {
        return vec![relation.clone()];
    };
    let for_column = |column: Place| {
        relation.replace(&|place| Expr::Of(if place == cell { column } else { place }))
    };
    names.columns(cell.argument).into_iter().map(for_column).collect()
}
