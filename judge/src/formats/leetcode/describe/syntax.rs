//! Reads arithmetic as statements write it.

use super::expr::{Expr, Operator, Part, Place};
use super::names::Names;
use crate::formats::leetcode::pattern::Pattern;

static TOKEN: Pattern = Pattern::new(r"[A-Za-z_]\w*(\[[^\[\]]+\])*(\.\w+(\(\))?)?|\d[\d.e]*|\S");
static INDEX: Pattern = Pattern::new(r"\[([^\[\]]+)\]");

/// The operators of each rank, the loosest first.
const RANKS: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("x", Operator::Multiply),
        ("×", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];

struct Parser<'a> {
    tokens: &'a [&'a str],
    names: &'a Names,
}

/// Splits at the commas that lie outside brackets.
pub fn split_terms(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_separator = |next: char| {
        depth += i32::from("([".contains(next)) - i32::from(")]".contains(next));
        next == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).collect()
}

pub fn read_term(text: &str, names: &Names) -> Option<Expr> {
    let mut parser = Parser { tokens: &TOKEN.all(text), names };
    parser.operations(0).filter(|_| parser.tokens.is_empty())
}

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        let is_next = self.tokens.first() == Some(&sign);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn operations(&mut self, rank: usize) -> Option<Expr> {
        let Some(operators) = RANKS.get(rank) else { return self.signed() };
        let mut left = self.operations(rank + 1)?;
        while let Some((_, operator)) = operators.iter().find(|(sign, _)| self.take(sign)) {
            left = left.join(*operator, self.operations(rank + 1)?)?;
        }
        Some(left)
    }

    fn signed(&mut self) -> Option<Expr> {
        if self.take("-") {
            return Expr::Number(0).join(Operator::Subtract, self.signed()?);
        }
        let base = self.operand()?;
        if self.take("^") { base.join(Operator::Power, self.signed()?) } else { Some(base) }
    }

    fn operand(&mut self) -> Option<Expr> {
        let token = *self.tokens.split_off_first()?;
        match token {
            "(" => self.operations(0).filter(|_| self.take(")")),
            "min" | "max" if self.take("(") => {
                let left = self.operations(0).filter(|_| self.take(","))?;
                let right = self.operations(0).filter(|_| self.take(")"))?;
                left.join(if token == "min" { Operator::Min } else { Operator::Max }, right)
            }
            "sum" if self.take("(") => self.sum().filter(|_| self.take(")")),
            _ if token.starts_with(|first: char| first.is_ascii_digit()) => {
                number(token).map(Expr::Number)
            }
            _ => self.names.number(token).or_else(|| self.cell(token)),
        }
    }

    /// Of a list's values, or of the lengths of its rows or words.
    fn sum(&mut self) -> Option<Expr> {
        let (path, names) = (*self.tokens.split_off_first()?, self.names);
        let Expr::Of(place) = names.number(path).or_else(|| names.number(&format!("{path}[i]")))?
        else {
            return None;
        };
        let can_be_summed = match place.part {
            Part::Value => names.has_cells(place.argument),
            Part::Length(1) => {
                !names.is_single(place) && names.length(place.argument, 1) == Expr::Of(place)
            }
            _ => false,
        };
        can_be_summed.then_some(Expr::Sum(place))
    }

    /// `grid[m - 1][0]`
    fn cell(&self, path: &str) -> Option<Expr> {
        let argument =
            self.names.argument(INDEX.before(path)).filter(|own| self.names.has_cells(*own))?;
        let indices = INDEX.captures_iter(path).map(|found| read_term(&found[1], self.names));
        let indices: Vec<_> = indices.collect::<Option<_>>()?;
        let is_fixed =
            indices.iter().flat_map(Expr::places).all(|place| self.names.is_single(place));
        let is_cell =
            is_fixed && path.ends_with(']') && indices.len() == self.names.depth(argument);
        is_cell.then_some(Expr::Cell(Place { argument, part: Part::Value }, indices))
    }
}

fn number(token: &str) -> Option<i64> {
    let whole = token.strip_suffix(".0").unwrap_or(token);
    let (digits, exponent) = whole.split_once('e').unwrap_or((whole, "0"));
    digits.parse::<i64>().ok()?.checked_mul(10i64.checked_pow(exponent.parse().ok()?)?)
}
