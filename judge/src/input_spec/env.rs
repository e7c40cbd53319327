//! The values read so far, and what expressions and bounds come to with them.

use super::description::{Block, Bounds, Field, Kind, Repeat};
use super::expr::{Comparison, Expr, FieldId};
use super::interval::Interval;
use super::value::Value;

/// Where a walk through an input stands: the latest value of each field, and each running sum.
#[derive(Clone)]
pub(super) struct Env<'a> {
    pub fields: &'a [Field],
    /// What each sum adds up.
    terms: &'a [Expr],
    pub values: Vec<i128>,
    pub sums: Vec<i128>,
}

impl<'a> Env<'a> {
    pub fn new(fields: &'a [Field], terms: &'a [Expr]) -> Self {
        Self { fields, terms, values: vec![0; fields.len()], sums: vec![0; terms.len()] }
    }

    pub fn enter(&mut self, block: &Block) {
        for &sum in &block.sums {
            self.sums[sum] = 0;
        }
    }

    /// Gives a field its value, `times` times over.
    pub fn set(&mut self, id: FieldId, number: i128, times: i128) {
        self.values[id] = number;
        for &sum in &self.fields[id].adds_to {
            let term = self.eval(&self.terms[sum]).saturating_mul(times);
            self.sums[sum] = self.sums[sum].saturating_add(term);
        }
    }

    /// Gives a field its value, or each value of its list in turn.
    pub fn record(&mut self, id: FieldId, value: &Value) {
        let field = &self.fields[id];
        if field.dims.is_empty() || !field.adds_to.is_empty() {
            for cell in value.cells(field.dims.len()) {
                self.set(id, cell.number(), 1);
            }
        }
    }

    pub fn start_round(&mut self, repeat: &Repeat, round: usize) {
        if let Some(id) = repeat.index {
            self.set(id, round as i128, 1);
        }
    }

    /// The value of an expression that looks into no list.
    pub fn eval(&self, expr: &Expr) -> i128 {
        self.eval_among(expr, &[]).unwrap_or(0)
    }

    /// `record` holds the values of the rule's block. None means an index outside its list.
    pub fn eval_among(&self, expr: &Expr, record: &[Value]) -> Option<i128> {
        let eval = |expr| self.eval_among(expr, record);
        match expr {
            Expr::Number(number) => Some(*number),
            Expr::Field(id) => Some(self.values[*id]),
            Expr::Sum(id) => Some(self.sums[*id]),
            Expr::Binary(left, operator, right) => Some(operator.apply(eval(left)?, eval(right)?)),
            Expr::Compare(left, comparison, right) => {
                Some(self.holds(left, *comparison, right, record).into())
            }
            Expr::Cell(id, index) => {
                let mut cell = record.get(self.fields[*id].slot)?;
                for part in index {
                    cell = cell.items().get(usize::try_from(eval(part)?).ok()?)?;
                }
                Some(cell.number())
            }
            Expr::Count(id, symbol) => {
                let field = &self.fields[*id];
                let cells = record.get(field.slot)?.cells(field.dims.len());
                Some(cells.filter(|cell| cell.number() == *symbol).count() as i128)
            }
        }
    }

    /// No comparison holds for an index outside its list.
    pub fn holds(&self, left: &Expr, how: Comparison, right: &Expr, record: &[Value]) -> bool {
        let sides = self.eval_among(left, record).zip(self.eval_among(right, record));
        sides.is_some_and(|(left, right)| how.holds(left, right))
    }
}

impl Bounds {
    pub fn at(&self, env: &Env) -> Interval {
        Interval::new(env.eval(&self.low), env.eval(&self.high))
    }
}

impl Kind {
    /// The range of one number, choice or character. The last two count from 0 in written order.
    pub fn range(&self, env: &Env) -> Interval {
        let first = |count: usize| Interval::new(0, count as i128 - 1);
        match self {
            Self::Int { bounds: Some(bounds), .. } => bounds.at(env).intersect(Interval::LONG),
            Self::Int { long: false, .. } => Interval::INT,
            Self::Float { bounds: Some(bounds), .. } => bounds.at(env).intersect(Interval::SIGNED),
            Self::Int { .. } | Self::Float { .. } => Interval::LONG,
            Self::Choice(words) => first(words.len()),
            _ => first(self.alphabet().map_or(char::MAX as usize + 1, <[_]>::len)),
        }
    }

    /// The least and the most characters of a text.
    pub fn length(&self, env: &Env) -> Interval {
        let possible = Interval::new((!self.is_line()).into(), i128::MAX);
        self.bounds().map_or(possible, |bounds| bounds.at(env).intersect(possible))
    }
}
