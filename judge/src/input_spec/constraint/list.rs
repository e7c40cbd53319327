//! All the constraints on one list, and the order in which they are met. Where they clash,
//! checking the rules afterwards tells.

use rand_chacha::ChaCha8Rng;

use super::draft::Draft;
use super::quota::{self, Quota};
use super::{distinct, total};
use crate::input_spec::description::Bounds;
use crate::input_spec::env::Env;
use crate::input_spec::expr::Expr;
use crate::input_spec::interval::Interval;

#[derive(Clone, Debug, PartialEq)]
pub enum Constraint {
    Cell {
        index: Vec<Expr>,
        value: Expr,
    },
    /// `!=` gives no `times`.
    Count {
        symbol: i128,
        times: Option<Bounds>,
    },
    Total(Expr),
    Distinct,
    Sorted,
}

#[derive(Clone, Debug, Default)]
pub struct Constraints(Vec<Constraint>);

impl std::ops::Deref for Constraints {
    type Target = [Constraint];

    fn deref(&self) -> &[Constraint] {
        &self.0
    }
}

impl Constraints {
    pub fn push(&mut self, constraint: Constraint) {
        self.0.push(constraint);
    }

    /// Bends random cells, of which there is at least one, to meet them.
    pub fn construct(
        &self,
        cells: &mut [i128],
        dims: &[usize],
        range: Interval,
        env: &Env,
        rng: &mut ChaCha8Rng,
    ) {
        let pins = self.pins(dims, range, env);
        let mut draft = Draft { settled: vec![false; cells.len()], cells, range, rng };
        for &(place, value) in &pins {
            (draft.cells[place], draft.settled[place]) = (value, true);
        }
        if self.contains(&Constraint::Distinct) {
            distinct::construct(&mut draft);
        }
        quota::construct(&mut draft, &self.quotas(env));
        if let Some(total) = self.total(env) {
            total::construct(&mut draft, total);
        }
        self.put_in_place(cells, &pins);
    }

    /// Has edited cells meet them again, with values as simple as may be.
    pub fn repair(&self, cells: &mut [i128], dims: &[usize], range: Interval, env: &Env) {
        if self.contains(&Constraint::Distinct) {
            distinct::repair(cells, range);
        }
        if let Some(total) = self.total(env) {
            total::repair(cells, total, range);
        }
        self.put_in_place(cells, &self.pins(dims, range, env));
    }

    fn put_in_place(&self, cells: &mut [i128], pins: &[(usize, i128)]) {
        if self.contains(&Constraint::Sorted) {
            cells.sort_unstable();
        }
        for &(place, value) in pins {
            cells[place] = value;
        }
    }

    /// The cells that rules fix, counted row by row, each with its value.
    fn pins(&self, dims: &[usize], range: Interval, env: &Env) -> Vec<(usize, i128)> {
        let pin = |constraint: &Constraint| {
            let Constraint::Cell { index, value } = constraint else { return None };
            let place = index.iter().zip(dims).try_fold(0, |place, (part, &length)| {
                let at = usize::try_from(env.eval(part)).ok()?;
                (at < length).then(|| place * length + at)
            })?;
            Some((place, env.eval(value))).filter(|&(_, value)| range.contains(value))
        };
        self.iter().filter_map(pin).collect()
    }

    fn total(&self, env: &Env) -> Option<i128> {
        self.iter().find_map(|constraint| match constraint {
            Constraint::Total(total) => Some(env.eval(total)),
            _ => None,
        })
    }

    /// The symbols that rules count, each with how often it may occur.
    pub fn counts(&self) -> impl Iterator<Item = (i128, Option<&Bounds>)> {
        self.iter().filter_map(|constraint| match constraint {
            Constraint::Count { symbol, times } => Some((*symbol, times.as_ref())),
            _ => None,
        })
    }

    pub fn quotas(&self, env: &Env) -> Vec<Quota> {
        let quota =
            |(symbol, times): (_, Option<&Bounds>)| Some(Quota { symbol, times: times?.at(env) });
        self.counts().filter_map(quota).collect()
    }

    /// Whether the symbol must occur an exact number of times.
    pub fn fixes_count_of(&self, symbol: i128) -> bool {
        let is_exact = |times: &Bounds| times.low == times.high;
        self.counts().any(|(counted, times)| counted == symbol && times.is_some_and(is_exact))
    }
}
