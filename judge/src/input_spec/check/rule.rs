//! `require` lines.

use super::arithmetic::Place;
use super::checker::Checker;
use crate::input_spec::description::{Across, Block, Item, Kind, Property, Role, Rule, Test};
use crate::input_spec::expr::{Comparison, Expr, FieldId, Operator};
use crate::input_spec::mistake::{Mistake, Span, UNSUPPORTED, refuse};
use crate::input_spec::syntax::tree::{self, Condition, Excerpt, Reference, Term, TermKind};

const EDGES: &str = "write the edges like `repeat m { u, v: int 1..=n }`, and the rule after the `}`; \
    a graph in another form needs a `validator` and a `generator`";

impl Checker {
    pub fn require(&mut self, condition: &Condition, block: &mut Block) -> Result<(), Mistake> {
        let first_sum = self.sums.len();
        let rules = self.rules(condition, block)?;
        block.items.extend(rules.into_iter().map(Item::Require));
        block.sums.extend(first_sum..self.sums.len());
        Ok(())
    }

    /// Each side of an `and` becomes a rule of its own, so that a generator can plan for it.
    fn rules(&mut self, condition: &Condition, block: &mut Block) -> Result<Vec<Rule>, Mistake> {
        let Excerpt { text: written, span } = condition.written.clone();
        let test = match &condition.test {
            tree::Test::All(all) => {
                let rules = all.iter().map(|part| self.rules(part, block));
                return Ok(rules.collect::<Result<Vec<_>, _>>()?.concat());
            }
            tree::Test::Either(left, right) => {
                let left = as_number(self.rules(left, block)?)?;
                let right = as_number(self.rules(right, block)?)?;
                Test::Either(Expr::binary(left, Operator::Max, right))
            }
            tree::Test::Compare { left, comparison, sign, right } => {
                self.comparison(left, *comparison, sign, right)?
            }
            tree::Test::Property(property, names) => {
                Test::Across(self.property(*property, names, &span, block)?)
            }
        };
        Ok(vec![Rule { id: self.new_id(), test, span, written }])
    }

    fn comparison(
        &mut self,
        left: &Term,
        comparison: Comparison,
        sign: &Span,
        right: &Term,
    ) -> Result<Test, Mistake> {
        let Some((id, reference)) = self.symbols(left)? else {
            let left = self.expression(left, Place::Rule)?;
            return Ok(Test::Compare(left, comparison, self.expression(right, Place::Rule)?));
        };
        let left = self.value_or_cell(id, reference)?;
        if !matches!(comparison, Comparison::Equal | Comparison::Unequal) {
            let help = "compare them with `==` or `!=`";
            return refuse(sign, "characters and choices have no order", help);
        }
        let right = match self.symbols(right)? {
            Some((other, reference)) if self.fields[other].kind == self.fields[id].kind => {
                self.value_or_cell(other, reference)?
            }
            _ => Expr::Number(self.symbol(id, right)?),
        };
        Ok(Test::Compare(left, comparison, right))
    }

    /// The field that a term names, if that holds characters or choices.
    fn symbols<'t>(&self, term: &'t Term) -> Result<Option<(FieldId, &'t Reference)>, Mistake> {
        let TermKind::Value(reference) = &term.kind else { return Ok(None) };
        let kind = self.find(&reference.name.text).map(|id| &self.fields[id].kind);
        if !matches!(kind, Some(Kind::Char(_) | Kind::Choice(_))) {
            return Ok(None);
        }
        Ok(Some((self.resolve(&reference.name)?, reference)))
    }

    /// A rule about a whole list, or about all the rounds of one of `block`'s repeats.
    fn property(
        &self,
        property: Property,
        names: &[Excerpt],
        span: &Span,
        block: &mut Block,
    ) -> Result<Across, Mistake> {
        let fields = names.iter().map(|name| self.resolve(name)).collect::<Result<Vec<_>, _>>()?;
        let (first, has_several) = (fields[0], fields.len() > 1);
        let rule = Across { property, path: Vec::new(), fields, graph: None };
        match property {
            Property::Sorted if has_several || !self.fields[first].kind.is_number() => {
                let message = "`sorted` is for one list, or one value in each round, of numbers";
                refuse(span, message, UNSUPPORTED)
            }
            _ if self.is_in_rounds(first) => self.across_rounds(rule, span, block),
            Property::Distinct if has_several => {
                let help =
                    "write `a != b` for two values, or put the rule after the `}` of a `repeat`";
                refuse(span, "these are not the values of a round", help)
            }
            Property::Distinct | Property::Sorted => {
                self.check_own_list(first, &names[0].span).map(|()| rule)
            }
            _ => refuse(span, "these are not the ends of edges", EDGES),
        }
    }

    fn across_rounds(
        &self,
        mut rule: Across,
        span: &Span,
        block: &mut Block,
    ) -> Result<Across, Mistake> {
        let scope = &self.fields[rule.fields[0]].scope;
        let fits = |(place, &id): (usize, &FieldId)| {
            let field = &self.fields[id];
            field.dims.is_empty()
                && field.role == Role::Value
                && field.scope == *scope
                && !rule.fields[..place].contains(&id)
        };
        if !rule.fields.iter().enumerate().all(fits) {
            let message = "a rule across rounds takes different single values of one block";
            return refuse(span, message, UNSUPPORTED);
        }
        rule.path = scope[self.scope.len()..].to_vec();
        if let Item::Repeat(repeat) = &mut block.items[rule.path[0]] {
            rule.graph = match (rule.property, self.graph(repeat, &rule)) {
                (Property::Sorted | Property::Distinct, graph) => graph.ok(),
                (_, Ok(graph)) => Some(graph),
                (_, Err(message)) => return refuse(span, message, EDGES),
            };
            repeat.rules.push(rule.clone());
        }
        Ok(rule)
    }
}

/// 1 if all hold, else 0.
fn as_number(rules: Vec<Rule>) -> Result<Expr, Mistake> {
    rules.into_iter().try_fold(Expr::Number(1), |others, Rule { test, span, .. }| {
        let this = match test {
            Test::Compare(left, comparison, right) => Expr::compare(left, comparison, right),
            Test::Either(either) => either,
            _ => return refuse(&span, "only comparisons can be joined with `or`", UNSUPPORTED),
        };
        Ok(Expr::binary(others, Operator::Min, this))
    })
}
