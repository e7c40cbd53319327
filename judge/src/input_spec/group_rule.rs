//! A group's rule: the description, narrowed to the inputs that meet it.

use std::collections::BTreeMap;

use super::check::{check, constant};
use super::description::{Bounds, Field, Kind, Role};
use super::env::Env;
use super::expr::{Expr, Operator};
use super::interval::Interval;
use super::mistake::{Mistake, Span, UNSUPPORTED, refuse};
use super::stages::Description;
use super::syntax::tree::{Condition, Statement, StatementKind, TermKind, Test};
use super::syntax::{Clause, clauses};

/// Each try checks the whole description.
const MAX_LENGTH: usize = 1 << 10;

const LIST_IT: &str =
    "a rule cannot say this; remove `require`, and name the group in its cases' `groups`";

/// A clause such as `n <= 100` or `len(s) > 5`. It becomes a bound, which holds for each value of a
/// list too, and which inputs are drawn within.
struct Limit<'a> {
    name: &'a str,
    is_length: bool,
    allowed: Interval,
}

impl Description {
    /// The span of a mistake lies in `rule`.
    pub fn narrowed(&self, rule: &str) -> Result<Self, Mistake> {
        if rule.len() > MAX_LENGTH {
            let message = format!("a rule has at most {MAX_LENGTH} bytes");
            return refuse(&(0..0), &message, "shorten it");
        }
        let named = self.fields.iter().filter(|field| field.is_named(&field.name));
        let clauses = clauses(rule, &Vec::from_iter(named.map(|field| field.name.clone())))?;
        let (mut limits, mut additions) = (Vec::new(), BTreeMap::new());
        for clause in &clauses {
            match Limit::of(&clause.condition).filter(|limit| limit.suits(&self.fields)) {
                Some(limit) => limits.push(limit),
                None => {
                    for place in self.places(clause).map_err(|mistake| in_group(mistake, clause))? {
                        additions.insert((place, &clause.words), &clause.condition);
                    }
                }
            }
        }
        let mut syntax = self.syntax.clone();
        for ((place, _), condition) in additions.into_iter().rev() {
            insert(&mut syntax, place, condition);
        }
        let mut narrowed =
            Self::of_tree(syntax).map_err(|mistake| Mistake { span: 0..rule.len(), ..mistake })?;
        for limit in limits {
            for field in narrowed.fields.iter_mut().filter(|field| field.is_named(limit.name)) {
                limit.apply(field);
            }
        }
        narrowed.plan.imply_bounds(&narrowed.root, &narrowed.fields);
        match &self.binding {
            Some(binding) => narrowed.bound_to(binding.interface.clone()),
            None => Ok(narrowed),
        }
    }

    /// The ends of the statements that the clause goes after: as early as it can stand. It goes in
    /// again for each block that has values of the same names.
    fn places(&self, clause: &Clause) -> Result<Vec<usize>, Mistake> {
        let is_used = |field: &&Field| clause.words.iter().any(|word| field.is_named(word));
        let used: Vec<&Field> = self.fields.iter().filter(is_used).collect();
        let ends = statement_ends(&self.syntax);
        let mut starts = Vec::new();
        for (place, last) in used.iter().enumerate() {
            let is_known =
                |field: &&Field| used[..=place].iter().any(|known| known.name == field.name);
            if used.iter().all(is_known) {
                starts.push(last.span.end);
            }
        }
        starts.extend(ends.last().filter(|_| used.is_empty()));

        let try_after = |&end: &usize| {
            let mut syntax = self.syntax.clone();
            insert(&mut syntax, end, &clause.condition);
            check(&syntax).map(|_| end)
        };
        let mut places = Vec::new();
        for start in starts {
            let mut tries = ends.iter().filter(|&&end| end >= start).map(try_after);
            if let Some(first) = tries.next() {
                places.push(first.or_else(|mistake| tries.find_map(Result::ok).ok_or(mistake))?);
            }
        }
        Ok(places)
    }
}

/// A group has another way out than a description has.
fn in_group(mistake: Mistake, clause: &Clause) -> Mistake {
    let help = if mistake.help == UNSUPPORTED { LIST_IT.into() } else { mistake.help };
    Mistake { span: clause.span.clone(), help, ..mistake }
}

/// Of all statements, however deep, and of each head that names an index; in the order of the text.
fn statement_ends(block: &[Statement]) -> Vec<usize> {
    let mut ends = Vec::new();
    for statement in block {
        match &statement.kind {
            StatementKind::Repeat(repeat) => {
                ends.extend(repeat.index.is_some().then_some(repeat.head.end));
                ends.extend(statement_ends(&repeat.body));
            }
            StatementKind::OneOf(one_of) => {
                ends.extend(one_of.alternatives.iter().flat_map(|each| statement_ends(&each.body)));
            }
            StatementKind::Line(_) | StatementKind::Require(_) => {}
        }
        ends.push(statement.span.end);
    }
    ends
}

/// Adds a rule after the statement or the head that ends at `end`.
fn insert(block: &mut Vec<Statement>, end: usize, condition: &Condition) {
    let rule_at = |span: &Span| {
        let mut condition = condition.clone();
        relocate(&mut condition, span);
        Statement { kind: StatementKind::Require(condition), span: span.clone() }
    };
    if let Some(before) = block.iter().position(|statement| statement.span.end == end) {
        return block.insert(before + 1, rule_at(&block[before].span));
    }
    for statement in block {
        match &mut statement.kind {
            StatementKind::Repeat(repeat) if repeat.head.end == end => {
                repeat.body.insert(0, rule_at(&repeat.head));
            }
            StatementKind::Repeat(repeat) => insert(&mut repeat.body, end, condition),
            StatementKind::OneOf(one_of) => {
                for alternative in &mut one_of.alternatives {
                    insert(&mut alternative.body, end, condition);
                }
            }
            StatementKind::Line(_) | StatementKind::Require(_) => {}
        }
    }
}

/// A rule that no random input meets is shown in the description, beside the values that it names.
fn relocate(condition: &mut Condition, span: &Span) {
    condition.written.span = span.clone();
    if let Test::All(parts) = &mut condition.test {
        parts.iter_mut().for_each(|part| relocate(part, span));
    }
}

impl<'a> Limit<'a> {
    fn of(condition: &'a Condition) -> Option<Self> {
        let Test::Compare { left, comparison, right, .. } = &condition.test else { return None };
        let (subject, bounds) = match constant(right) {
            Some(number) => (left, Bounds::meeting(*comparison, &number)?),
            None => (right, Bounds::meeting(comparison.mirrored(), &constant(left)?)?),
        };
        let (TermKind::Value(reference) | TermKind::Length(reference)) = &subject.kind else {
            return None;
        };
        reference.indexes.is_empty().then(|| Self {
            name: &reference.name.text,
            is_length: matches!(subject.kind, TermKind::Length(_)),
            allowed: bounds.at(&Env::new(&[], &[])),
        })
    }

    fn suits(&self, fields: &[Field]) -> bool {
        let mut named = fields.iter().filter(|field| field.is_named(self.name)).peekable();
        let is_measured = |kind: &Kind| {
            if self.is_length {
                kind.is_text() && kind.big().is_none()
            } else {
                matches!(kind, Kind::Int { .. })
            }
        };
        named.peek().is_some()
            && named.all(|field| field.role == Role::Value && is_measured(&field.kind))
    }

    fn apply(&self, field: &mut Field) {
        let (Kind::Int { bounds, .. } | Kind::Text { length: bounds, .. }) = &mut field.kind else {
            return;
        };
        let Interval { low, high } = self.allowed;
        let Interval { low: least, high: most } = field.extent;
        let bounds =
            bounds.get_or_insert(Bounds { low: Expr::Number(least), high: Expr::Number(most) });
        if low > least {
            bounds.low = Expr::binary(bounds.low.clone(), Operator::Max, Expr::Number(low));
        }
        if high < most {
            bounds.high = Expr::binary(bounds.high.clone(), Operator::Min, Expr::Number(high));
        }
        // An extent is never empty, even if no input meets the rule.
        let low = field.extent.clamp(low);
        field.extent = Interval::new(low, high.min(most).max(low));
    }
}
