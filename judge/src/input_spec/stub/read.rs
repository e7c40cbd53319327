//! What a stub has to read, in terms that every language can spell.

use std::fmt;

use crate::input_spec::expr::{Expr, Operator};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Type {
    Int,
    /// Needs more than 32 bits.
    Long,
    /// Needs more than a float's 53 bits.
    Huge,
    Float,
    Word,
    /// The rest of the line.
    Line,
}

impl Type {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Long | Self::Huge)
    }

    pub fn is_text(self) -> bool {
        matches!(self, Self::Word | Self::Line)
    }
}

pub(super) struct Variable {
    pub name: String,
    pub of: Type,
    /// It is a word that the language's own big integers can read, if it has any.
    pub is_big: bool,
    /// Some count is made of it, or the answer is.
    pub is_used: bool,
    /// A size that is never negative.
    pub is_length: bool,
    /// How to spell its length, if it is a text whose length some count uses.
    pub length: Option<String>,
}

impl Variable {
    /// What stands for it in a count.
    pub fn amount(&self) -> String {
        self.length.as_ref().unwrap_or(&self.name).clone()
    }

    pub fn is_wide(&self) -> bool {
        matches!(self.of, Type::Long | Type::Huge)
    }
}

/// A loop over a known number of rounds: those of a `repeat`, or one dimension of a variable.
#[derive(Clone, Copy)]
pub(super) struct Loop<'a> {
    pub count: Count<'a>,
    /// A variable to count with.
    pub index: &'a str,
    /// The same, if the description names it.
    pub name: Option<&'a str>,
    /// Steps to the next line, where each round of a grid must end with that.
    pub row_end: Option<&'static str>,
}

/// Calls, of which one is true when a `repeat … until` is over.
pub(super) struct Ending(pub Vec<String>);

impl Ending {
    pub fn is_reached(&self) -> String {
        self.0.join(" || ")
    }

    pub fn is_ahead(&self) -> String {
        format!("!{}", self.0.join(" && !"))
    }
}

/// One variable to read. A row of characters is one string, so a grid of them has one dimension.
pub(super) struct Read<'a> {
    pub variable: &'a Variable,
    pub dims: Vec<Loop<'a>>,
    /// Each step of the first dimension is a line of its own.
    pub is_grid: bool,
    pub starts_line: bool,
    /// On a line that is already split: in an inline repeat or a `one of`.
    pub inline: bool,
    /// Its last dimension can be 0.
    pub may_be_empty: bool,
}

impl std::ops::Deref for Read<'_> {
    type Target = Variable;

    fn deref(&self) -> &Variable {
        self.variable
    }
}

impl Read<'_> {
    /// Such as `grid[i][j]`.
    pub fn cell(&self) -> String {
        self.dims.iter().fold(self.name.clone(), |cell, dim| format!("{cell}[{}]", dim.index))
    }
}

#[derive(Clone, Copy)]
pub(super) struct Count<'a> {
    pub expr: &'a Expr,
    pub variables: &'a [Variable],
}

/// As most languages spell it.
impl fmt::Display for Count<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.spell(&Variable::amount, &|left, right| format!("{left} / {right}")))
    }
}

impl Count<'_> {
    pub fn spell(
        &self,
        name: &dyn Fn(&Variable) -> String,
        divide: &dyn Fn(&str, &str) -> String,
    ) -> String {
        let is_sum =
            |expr: &Expr| matches!(expr, Expr::Binary(_, Operator::Add | Operator::Subtract, _));
        let part = |expr: &Expr, bracket: bool| {
            let text = Count { expr, variables: self.variables }.spell(name, divide);
            if bracket || text.starts_with('-') { format!("({text})") } else { text }
        };
        match self.expr {
            Expr::Field(id) => name(&self.variables[*id]),
            Expr::Binary(left, operator, right) if is_sum(self.expr) => {
                let sign = if *operator == Operator::Add { '+' } else { '-' };
                format!("{} {sign} {}", part(left, false), part(right, is_sum(right)))
            }
            Expr::Binary(left, Operator::Divide, right) => {
                divide(&part(left, is_sum(left)), &part(right, false))
            }
            Expr::Binary(left, operator, right) => format!(
                "{} {} {}",
                part(left, is_sum(left)),
                if *operator == Operator::Remainder { '%' } else { '*' },
                part(right, matches!(**right, Expr::Binary(..)))
            ),
            Expr::Number(number) => number.to_string(),
            Expr::Compare(..) | Expr::Sum(_) | Expr::Cell(..) | Expr::Count(..) => {
                unreachable!("the parser allows these only in rules")
            }
        }
    }

    pub fn any(&self, test: impl Fn(&Variable) -> bool) -> bool {
        self.expr.fields().into_iter().any(|id| test(&self.variables[id]))
    }
}
