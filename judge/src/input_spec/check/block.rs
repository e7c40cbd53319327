//! Blocks, and the repeats and alternatives that nest them.

use super::checker::Checker;
use crate::input_spec::description::{Block, Field, Form, Item, Kind, Repeat, Role};
use crate::input_spec::expr::{Comparison, Expr, FieldId};
use crate::input_spec::mistake::{Mistake, Span, refuse};
use crate::input_spec::syntax::tree::{self, Excerpt, OneOf, Rounds, Statement, StatementKind};

pub struct Checked {
    pub root: Block,
    pub fields: Vec<Field>,
    pub sums: Vec<Expr>,
}

pub fn check(statements: &[Statement]) -> Result<Checked, Mistake> {
    let mut checker = Checker::default();
    let root = checker.block(statements)?;
    must_read(&root, &(0..0), "the description")?;
    Ok(Checked { root, fields: checker.fields, sums: checker.sums })
}

fn must_read(block: &Block, span: &Span, what: &str) -> Result<(), Mistake> {
    if block.fields.is_empty() {
        let help = "describe a line, as in `n: int 1..=100`";
        return refuse(span, &format!("{what} reads nothing"), help);
    }
    Ok(())
}

impl Checker {
    fn block(&mut self, statements: &[Statement]) -> Result<Block, Mistake> {
        let (first, mut block) = (self.fields.len(), Block::default());
        for statement in statements {
            match &statement.kind {
                StatementKind::Line(line) => self.line(line, &mut block.items)?,
                StatementKind::Repeat(repeat) => self.repeat(repeat, &mut block.items)?,
                StatementKind::OneOf(one_of) => self.one_of(one_of, &mut block.items)?,
                StatementKind::Require(condition) => self.require(condition, &mut block)?,
            }
        }
        block.fields = first..self.fields.len();
        Ok(block)
    }

    fn repeat(&mut self, repeat: &tree::Repeat, items: &mut Vec<Item>) -> Result<(), Mistake> {
        let span = repeat.head.clone();
        if let Some(name) = &repeat.name {
            self.check_free(&name.text, &name.span)?;
            self.rows.push((name.text.clone(), self.scope.clone()));
        }
        let (count, form) = self.rounds(&repeat.rounds, items)?;
        self.scope.push(items.len());
        let index = repeat.index.as_ref().map(|name| self.index(name, &count)).transpose()?;
        let body = self.block(&repeat.body)?;
        self.scope.pop();
        must_read(&body, &span, "this `repeat`")?;
        match form {
            Form::Inline => self.put_on_one_line(&body)?,
            Form::Until { .. } if !self.always_reads(&body) => {
                let message = "a round may read nothing, so the rounds cannot be counted";
                return refuse(&span, message, "start each round with a line that is always there");
            }
            _ => {}
        }
        let (id, comments, rules) = (self.new_id(), repeat.comments.clone(), Vec::new());
        let name = repeat.name.as_ref().map(|name| name.text.clone());
        items.push(Item::Repeat(Repeat {
            id,
            name,
            count,
            form,
            index,
            body,
            comments,
            span,
            rules,
        }));
        Ok(())
    }

    /// Bounds in the place of a count become a field of their own, which the input does not hold.
    fn rounds(&mut self, rounds: &Rounds, items: &mut Vec<Item>) -> Result<(Expr, Form), Mistake> {
        match rounds {
            Rounds::Counted { count, is_inline } => {
                Ok((self.count(count)?, if *is_inline { Form::Inline } else { Form::Lines }))
            }
            Rounds::Until { bounds, written, sentinel } => {
                let kind = self.unwritten_count(bounds)?;
                let field = self.new_field("rounds", kind, Role::Rounds, written);
                let rounds = self.declare_item(field, &written.span, items)?;
                Ok((Expr::Field(rounds), Form::Until { rounds, sentinel: sentinel.clone() }))
            }
        }
    }

    fn index(&mut self, name: &Excerpt, count: &Expr) -> Result<FieldId, Mistake> {
        let last = count.extent(&self.fields).high.clamp(1, i32::MAX.into()) - 1;
        let field = self.new_field(&name.text, Kind::up_to(Expr::Number(last)), Role::Index, name);
        self.declare(field, &name.span)
    }

    fn always_reads(&self, block: &Block) -> bool {
        let is_positive = |count: &Expr| count.extent(&self.fields).low > 0;
        block.items.iter().any(|item| match item {
            Item::Field(id) => match &self.fields[*id].dims[..] {
                [rows, _] => is_positive(rows),
                _ => true,
            },
            Item::Repeat(repeat) => {
                repeat.is_inline() || is_positive(&repeat.count) && self.always_reads(&repeat.body)
            }
            Item::Require(_) => false,
        })
    }

    fn put_on_one_line(&mut self, body: &Block) -> Result<(), Mistake> {
        for item in &body.items {
            let span = match item {
                Item::Repeat(repeat) => &repeat.span,
                Item::Field(id) => {
                    let field = &self.fields[*id];
                    if field.dims.is_empty() && !field.runs_to_line_end(&self.fields) {
                        self.fields[*id].ends_line = false;
                        continue;
                    }
                    &field.span
                }
                Item::Require(_) => continue,
            };
            let help = "an inline repeat holds single numbers, characters and words";
            return refuse(span, "this cannot be repeated along a line", help);
        }
        Ok(())
    }

    /// Gives a field for the first word, and then a repeat for each alternative.
    fn one_of(&mut self, one_of: &OneOf, items: &mut Vec<Item>) -> Result<(), Mistake> {
        let OneOf { alternatives, comments, head } = one_of;
        let words: Vec<_> = alternatives.iter().map(|each| each.word.clone()).collect();
        let quoted: Vec<_> = words.iter().map(|word| format!("\"{word}\"")).collect();
        let field = Field {
            starts_line: true,
            comments: comments.clone(),
            written: quoted.join(" | "),
            ..self.new_field("command", Kind::Choice(words), Role::Word, head)
        };
        let word = self.declare_item(field, &head.span, items)?;
        for (choice, alternative) in alternatives.iter().enumerate() {
            self.scope.push(items.len());
            let body = self.block(&alternative.body)?;
            self.scope.pop();
            body.own_fields().for_each(|id| self.fields[id].starts_line = false);
            let chosen = Expr::Number(choice as i128);
            items.push(Item::Repeat(Repeat {
                id: self.new_id(),
                name: None,
                count: Expr::compare(Expr::Field(word), Comparison::Equal, chosen),
                form: Form::Alternative { word, choice },
                index: None,
                body,
                comments: alternative.comments.clone(),
                span: alternative.span.clone(),
                rules: Vec::new(),
            }));
        }
        for id in word + 1..self.fields.len() {
            if self.fields[word + 1..id].iter().any(|other| other.name == self.fields[id].name) {
                self.twins.push(id);
            }
        }
        Ok(())
    }
}
