//! Rules about a whole list, or about all the rounds of a repeat: `distinct`, `sorted` and graphs.

use std::ops::Range;

use super::parser::{Parsed, Parser, UNSUPPORTED};
use crate::input_spec::description::{
    Across, Block, Bounds, Item, Property, Repeat, Role, Test, Want, refuse,
};
use crate::input_spec::expr::Operator::{Max, Multiply};
use crate::input_spec::expr::{Expr, FieldId};

const PROPERTIES: [(&str, Property); 6] = [
    ("distinct", Property::Distinct),
    ("sorted", Property::Sorted),
    ("tree", Property::Tree),
    ("connected", Property::Connected),
    ("simple", Property::Simple),
    ("acyclic", Property::Acyclic),
];
const EDGES: &str = "write the edges like `repeat m { u, v: int 1..=n }`, and the rule after the `}`; \
    a graph in another form needs a `validator` and a `generator`";

impl Parser<'_> {
    /// Such a rule, if one comes next. `block` holds what came before it.
    pub fn property(&mut self, block: &mut Block) -> Parsed<Option<Test>> {
        let start = self.span().start;
        let Some((_, property)) = PROPERTIES.into_iter().find(|(name, _)| self.eat_call(name))
        else {
            return Ok(None);
        };
        let (first, mut fields) = (self.span(), Vec::new());
        while fields.is_empty() || self.eat(",") {
            fields.push(self.declared()?);
        }
        self.expect(")", "name whole values, like `distinct(x, y)`")?;
        let (span, id) = (self.since(start), fields[0]);
        if property == Property::Sorted && (fields.len() > 1 || !self.fields[id].kind.is_number()) {
            return refuse(
                &span,
                "`sorted` is for one list, or one value in each round, of numbers",
                UNSUPPORTED,
            );
        }
        let want = match property {
            _ if self.is_in_rounds(id) => {
                return self.across(block, property, fields, &span).map(Some);
            }
            Property::Distinct if fields.len() > 1 => {
                let help =
                    "write `a != b` for two values, or put the rule after the `}` of a `repeat`";
                return refuse(&span, "these are not the values of a round", help);
            }
            Property::Distinct => Want::Distinct,
            Property::Sorted => Want::Sorted,
            _ => return refuse(&span, "these are not the ends of edges", EDGES),
        };
        self.check_own_list(id, &first)?;
        self.fields[id].wants.push(want);
        Ok(Some(Test::Across(Across { property, path: Vec::new(), fields, vertices: None })))
    }

    fn across(
        &mut self,
        block: &mut Block,
        property: Property,
        fields: Vec<FieldId>,
        span: &Range<usize>,
    ) -> Parsed<Test> {
        let fits = |(place, &id): (usize, &FieldId)| {
            let field = &self.fields[id];
            field.dims.is_empty()
                && field.role == Role::Value
                && self.scopes[id] == self.scopes[fields[0]]
                && !fields[..place].contains(&id)
        };
        if !fields.iter().enumerate().all(fits) {
            return refuse(
                span,
                "a rule across rounds takes different single values of one block",
                UNSUPPORTED,
            );
        }
        let path = self.scopes[fields[0]][self.scope.len()..].to_vec();
        let mut rule = Across { property, path, fields, vertices: None };
        let Item::Repeat(repeat) = &mut block.items[rule.path[0]] else {
            unreachable!("a scope holds the slots of repeats");
        };
        let graph = match (property, self.graph(repeat, &rule)) {
            (Property::Sorted, _) => None,
            (Property::Distinct, graph) => graph.ok().filter(|it| self.is_plain_graph(it)),
            (_, Ok(graph)) => Some(graph),
            (_, Err(message)) => return refuse(span, message, EDGES),
        };
        rule.vertices = graph.as_ref().map(|graph| graph.vertices.clone());
        repeat.rules.push(rule.clone());
        repeat.graph = repeat.graph.take().or(graph);
        self.note_count(repeat, &rule);
        Ok(Test::Across(rule))
    }

    /// Tells the graph, and the field that counts the rounds, what `rule` demands of them.
    fn note_count(&mut self, repeat: &mut Repeat, rule: &Across) {
        let count = match repeat.count {
            Expr::Field(id) if self.scopes[id] == self.scope => Some(id),
            _ => None,
        };
        if let Some(graph) = &mut repeat.graph {
            let ends = graph.ends;
            let is_about_it = |it: &&Across| {
                it.fields.len() == 2 && ends.iter().all(|end| it.fields.contains(end))
            };
            repeat.rules.iter().filter(is_about_it).for_each(|it| graph.learn(it.property));
            if let Some(count) = count.filter(|_| is_about_it(&rule)) {
                self.note_sizes(graph, count, graph.edges(rule.property == Property::Tree));
            }
        }
        if let (Some(count), Property::Distinct, [_]) = (count, rule.property, &rule.path[..]) {
            let combinations = rule.fields.iter().try_fold(Expr::Number(1), |all, &id| {
                let kind = &self.fields[id].kind;
                let values = match kind.bounds() {
                    _ if kind.is_text() => return None,
                    Some(bounds) => Expr::binary(bounds.width(), Max, Expr::Number(0)),
                    None => {
                        let symbols = kind.alphabet().map_or(kind.words().len(), <[_]>::len);
                        (symbols > 0).then_some(Expr::Number(symbols as i128))?
                    }
                };
                Some(Expr::binary(all, Multiply, values))
            });
            let implied = combinations.map(|high| Bounds { low: Expr::Number(0), high });
            self.fields[count].implied.extend(implied.filter(|it| it.are_known_before(count)));
        }
    }
}
