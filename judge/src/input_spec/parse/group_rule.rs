//! A group's rule: the description, narrowed to the inputs that meet it.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lexer::{self, Spanned, Token};
use super::parser::{Parser, UNSUPPORTED};
use crate::input_spec::description::{
    Block, Bounds, Description, Field, Kind, Mistake, Role, Test, refuse,
};
use crate::input_spec::env::Env;
use crate::input_spec::expr::{Expr, Operator};

/// Each try parses the whole description.
const MAX_LENGTH: usize = 1 << 10;

const LIST_IT: &str =
    "a rule cannot say this; remove `require`, and name the group in its cases' `groups`";

/// A clause such as `n <= 100` or `len(s) > 5`. It becomes a bound, which holds for each value of a
/// list too, and which inputs are drawn within.
struct Limit<'a> {
    name: &'a str,
    is_length: bool,
    bounds: Bounds,
}

impl Description {
    /// `text` is that of `self`. The span of a mistake lies in `rule`.
    pub fn narrowed(&self, text: &str, rule: &str) -> Result<Self, Mistake> {
        if rule.len() > MAX_LENGTH {
            return refuse(
                &(0..0),
                &format!("a rule has at most {MAX_LENGTH} bytes"),
                "shorten it",
            );
        }
        let mut tokens = lexer::tokens(rule)?;
        tokens.retain(|(token, _)| !matches!(token, Token::LineEnd(_) | Token::End));
        let (mut limits, mut lines) = (Vec::new(), BTreeSet::new());
        for clause in clauses(&tokens) {
            let Some(span) = span_of(clause) else {
                return refuse(
                    &(0..rule.len()),
                    "a comparison is missing",
                    "write a rule like `n <= 100 and m <= 100`",
                );
            };
            if let Some(limit) = Limit::of(clause, rule).filter(|limit| limit.suits(&self.fields)) {
                limits.push(limit);
                continue;
            }
            let line = format!("\nrequire {}\n", words(clause, rule).join(" "));
            let places = self.places(text, clause, &line).map_err(|mistake| {
                let help = if mistake.help == UNSUPPORTED { LIST_IT.into() } else { mistake.help };
                Mistake { span, help, ..mistake }
            })?;
            lines.extend(places.into_iter().map(|at| (at, line.clone())));
        }
        let mut text = text.to_owned();
        lines.iter().rev().for_each(|(at, line)| text.insert_str(*at, line));
        let mut narrowed =
            Self::parse(&text).map_err(|it| Mistake { span: 0..rule.len(), ..it })?;
        for limit in limits {
            for field in narrowed.fields.iter_mut().filter(|field| field.is_named(limit.name)) {
                limit.apply(field);
            }
        }
        imply_bounds(&narrowed.root, &mut narrowed.fields);
        Ok(narrowed)
    }

    /// Where in `text` the `line` goes: as early as it can stand. It goes in again for each block that
    /// has values of the same names.
    fn places(&self, text: &str, clause: &[Spanned], line: &str) -> Result<Vec<usize>, Mistake> {
        let is_used = |field: &&Field| {
            clause.iter().any(|it| matches!(it.0, Token::Name(name) if field.is_named(name)))
        };
        let used: Vec<_> = self.fields.iter().filter(is_used).collect();
        let is_complete = |last: &&&Field| {
            used.iter().all(|field| {
                used.iter().any(|it| it.name == field.name && it.span.start <= last.span.start)
            })
        };
        let mut starts: Vec<_> = used.iter().filter(is_complete).map(|it| it.span.end).collect();
        starts.extend(starts.is_empty().then_some(text.trim_end().len()));

        let is_end = |(token, _): &Spanned| {
            matches!(token, Token::LineEnd(_) | Token::Symbol("}") | Token::End)
        };
        let ends: Vec<_> =
            lexer::tokens(text)?.into_iter().filter(is_end).map(|it| it.1.start).collect();
        let try_at =
            |at: usize| Self::parse(&[&text[..at], line, &text[at..]].concat()).map(|_| at);
        let place = |start: usize| {
            let mut tries = ends.iter().filter(|&&at| at >= start).map(|&at| try_at(at));
            let first = tries.next().unwrap_or_else(|| try_at(text.len()));
            first.or_else(|mistake| tries.find_map(Result::ok).ok_or(mistake))
        };
        starts.into_iter().map(place).collect()
    }
}

impl<'a> Limit<'a> {
    fn of(clause: &[Spanned], rule: &'a str) -> Option<Self> {
        let at = clause.iter().position(|(token, _)| token.comparison().is_some())?;
        let comparison = clause[at].0.comparison()?;
        let (left, right) = (&clause[..at], &clause[at + 1..]);
        let constant = |side| Parser::constant(&rule[span_of(side)?]);
        let (subject, bounds) = match constant(right) {
            Some(number) => (left, Bounds::meeting(comparison, &number)?),
            None => (right, Bounds::meeting(comparison.mirrored(), &constant(left)?)?),
        };
        match words(subject, rule)[..] {
            [name] => Some(Self { name, is_length: false, bounds }),
            ["len", "(", name, ")"] => Some(Self { name, is_length: true, bounds }),
            _ => None,
        }
    }

    fn suits(&self, fields: &[Field]) -> bool {
        let mut named = fields.iter().filter(|it| it.is_named(self.name)).peekable();
        let is_measured = |kind: &Kind| {
            if self.is_length { kind.is_text() } else { matches!(kind, Kind::Int { .. }) }
        };
        named.peek().is_some() && named.all(|it| it.role == Role::Value && is_measured(&it.kind))
    }

    fn apply(&self, field: &mut Field) {
        let (Kind::Int { bounds, .. } | Kind::Text { length: bounds, .. }) = &mut field.kind else {
            return;
        };
        let (low, high) = self.bounds.at(&Env::new(&[], &[]));
        let (least, most) = field.extent;
        let bounds =
            bounds.get_or_insert(Bounds { low: Expr::Number(least), high: Expr::Number(most) });
        if low > least {
            bounds.low = Expr::binary(bounds.low.clone(), Operator::Max, Expr::Number(low));
        }
        if high < most {
            bounds.high = Expr::binary(bounds.high.clone(), Operator::Min, Expr::Number(high));
        }
        // An extent is never empty, even if no input meets the rule.
        let low = low.min(most).max(least);
        field.extent = (low, high.min(most).max(low));
    }
}

/// Has a rule such as `m == n - 1` met by construction, as chance would not meet it in a large input.
fn imply_bounds(block: &Block, fields: &mut [Field]) {
    block.repeats().for_each(|repeat| imply_bounds(&repeat.body, fields));
    for (this, comparison, other) in block.tests().flat_map(Test::comparisons) {
        if let &Expr::Field(id) = this
            && block.own_fields().any(|own| own == id)
            && matches!(fields[id].kind, Kind::Int { .. })
            && other.is_known_before(id)
        {
            fields[id].implied.extend(Bounds::meeting(comparison, other));
        }
    }
}

/// The sides of each outermost `and`, unless an `or` joins them.
fn clauses<'t, 'a>(tokens: &'t [Spanned<'a>]) -> Vec<&'t [Spanned<'a>]> {
    let split_at = |word| {
        let mut depth = 0;
        let is_joint = move |(token, _): &Spanned| {
            depth +=
                i32::from(*token == Token::Symbol("(")) - i32::from(*token == Token::Symbol(")"));
            depth == 0 && *token == Token::Name(word)
        };
        Vec::from_iter(tokens.split(is_joint))
    };
    if split_at("or").len() > 1 { vec![tokens] } else { split_at("and") }
}

fn words<'a>(tokens: &[Spanned], text: &'a str) -> Vec<&'a str> {
    tokens.iter().map(|(_, span)| &text[span.clone()]).collect()
}

fn span_of(tokens: &[Spanned]) -> Option<Range<usize>> {
    Some(tokens.first()?.1.start..tokens.last()?.1.end)
}
