//! Where in an interface's values each field is found, or which lengths tell its value.

use std::collections::BTreeMap;

use super::interface::Interface;
use super::layout::{Layout, Rounds};
use crate::input_spec::description::{Block, Field, Kind, RepeatId, Role};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::linear::Linear;
use crate::input_spec::mistake::{Mistake, refuse};

#[derive(Clone, Debug)]
pub struct Binding {
    pub interface: Interface,
    pub(super) layouts: Vec<Layout>,
    pub(super) passed: BTreeMap<FieldId, Route>,
    /// For each field, the lengths that it can be worked out from.
    pub(super) measures: Vec<Vec<Measure>>,
    /// The lists that have an element for each round.
    pub(super) lists: BTreeMap<RepeatId, Vec<Route>>,
    /// The row that each round is, and how many columns it has.
    pub(super) rows: BTreeMap<RepeatId, (Route, usize)>,
}

/// The way from one of the interface's values to a part of it.
#[derive(Clone, Debug)]
pub(super) struct Route {
    pub value: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Column(usize),
    /// The current round; or any, before the repeat has begun.
    Round(RepeatId),
    Any,
}

/// A list or a string whose length is `count`, which grows by `factor` with the field.
#[derive(Clone, Debug)]
pub(super) struct Measure {
    pub route: Route,
    pub count: Expr,
    pub factor: i128,
}

impl Route {
    fn then(&self, step: Step) -> Self {
        Self { value: self.value, steps: [&self.steps[..], &[step]].concat() }
    }
}

impl Binding {
    pub fn new(interface: Interface, root: &Block, fields: &[Field]) -> Result<Self, Mistake> {
        let layouts = interface.layouts(root, fields)?;
        let (passed, lists, rows) = Default::default();
        let measures = vec![Vec::new(); fields.len()];
        let mut binding =
            Self { interface, layouts: layouts.clone(), passed, measures, lists, rows };
        for (value, layout) in layouts.iter().enumerate() {
            binding.add(layout, Route { value, steps: Vec::new() }, 0, fields)?;
        }
        for (id, field) in fields.iter().enumerate() {
            let is_measured =
                matches!(field.kind, Kind::Int { .. }) && !binding.measures[id].is_empty();
            if matches!(field.role, Role::Value | Role::Word)
                && !binding.passed.contains_key(&id)
                && !is_measured
            {
                let what = if field.role == Role::Word {
                    "this".into()
                } else {
                    format!("`{}`", field.name)
                };
                let message = format!("{what} is no argument, and no length tells its value");
                let help =
                    "name it as the signature does, or use it in a count like `n`, `n-1` or `2*n`";
                return refuse(&field.span, &message, help);
            }
        }
        Ok(binding)
    }

    /// Its lengths tell nothing of the fields before `first`, as a call may never be made.
    fn add(
        &mut self,
        layout: &Layout,
        mut route: Route,
        first: FieldId,
        fields: &[Field],
    ) -> Result<(), Mistake> {
        match layout {
            Layout::Field(id, _) => {
                let field = &fields[*id];
                if self.passed.insert(*id, route.clone()).is_some() {
                    let message = format!("`{}` is a part of two arguments", field.name);
                    return refuse(&field.span, &message, "pass either the rows or their columns");
                }
                self.passed.extend(field.depths.map(|depths| (depths, route.clone())));
                for length in field.lengths() {
                    self.add_measure(length, &route, first);
                    route = route.then(Step::Any);
                }
            }
            Layout::Rounds(Rounds { repeat, count, each, .. }) => {
                self.add_measure(count, &route, first);
                let element = route.then(Step::Round(*repeat));
                self.lists.entry(*repeat).or_default().push(route);
                if let Layout::Row(columns) = &**each {
                    self.rows.insert(*repeat, (element.clone(), columns.len()));
                }
                self.add(each, element, first, fields)?;
            }
            Layout::Row(columns) => {
                for (place, column) in columns.iter().enumerate() {
                    self.add(column, route.then(Step::Column(place)), first, fields)?;
                }
            }
            Layout::Chosen(alternatives) => {
                for Rounds { each, first_field, .. } in alternatives {
                    self.add(each, route.clone(), *first_field, fields)?;
                }
            }
        }
        Ok(())
    }

    /// Only the latest field in a count can be worked out from it, as the others must be known.
    fn add_measure(&mut self, count: &Expr, route: &Route, first: FieldId) {
        if let Some(id) = count.fields().into_iter().max().filter(|&id| id >= first)
            && let Some(factor) = Linear::factor(count, id)
        {
            self.measures[id].push(Measure { route: route.clone(), count: count.clone(), factor });
        }
    }
}
