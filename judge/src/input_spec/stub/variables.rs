//! The variable that a stub has for each field.

use std::ops::Range;

use super::dialect::Dialect;
use super::names::Names;
use super::read::{Type, Variable};
use crate::input_spec::description::{Block, Field, Item, Kind, Role};
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::stages::Description;

/// Python refuses to read a longer integer.
const MOST_DIGITS: i128 = 4300;

impl Description {
    pub(super) fn variables(&self, dialect: &Dialect, names: &mut Names) -> Vec<Variable> {
        let named = self.variable_names(dialect, names).into_iter().enumerate();
        let mut variables: Vec<_> = named.map(|(id, name)| self.variable(id, name)).collect();
        for (field, variable) in self.fields.iter().zip(&mut variables) {
            // A count can use a text only for its length.
            if field.kind.is_text() && variable.is_used {
                variable.length = Some(match dialect.length {
                    Some(length) => length(&variable.name),
                    None => names.claim(&format!("{}_length", variable.name)),
                });
            }
        }
        variables
    }

    /// Fields of one name share it wherever their scopes allow.
    fn variable_names(&self, dialect: &Dialect, names: &mut Names) -> Vec<String> {
        let mut scopes = vec![0..0; self.fields.len()];
        note_scopes(&self.root, &mut scopes);
        let clash = |a: FieldId, b: FieldId| {
            scopes[a.min(b)].contains(&a.max(b))
                || dialect.has_whole_block_scope && scopes[a.max(b)].contains(&a.min(b))
        };
        // The names that the description gives have the first choice.
        let with_role = |roles: &'static [Role]| {
            (0..self.fields.len()).filter(move |&id| roles.contains(&self.fields[id].role))
        };
        let mut given = vec![String::new(); self.fields.len()];
        for id in with_role(&[Role::Value, Role::Index]).chain(with_role(&[Role::Word])) {
            let is_free = |name: &&String| {
                (0..given.len()).all(|other| given[other] != **name || !clash(id, other))
            };
            let namesakes = self.fields.iter().zip(&given);
            let shared = namesakes
                .filter(|(field, name)| field.name == self.fields[id].name && !name.is_empty())
                .map(|(_, name)| name)
                .find(is_free);
            given[id] = shared.cloned().unwrap_or_else(|| names.claim(&self.fields[id].name));
        }
        for id in with_role(&[Role::Length]) {
            given[id] = names.claim(&format!("{}_length", self.fields[id].name));
        }
        given
    }

    fn variable(&self, id: FieldId, name: String) -> Variable {
        let field = &self.fields[id];
        let bits = field
            .extent
            .low
            .saturating_neg()
            .saturating_sub(1)
            .max(field.extent.high)
            .max(1)
            .ilog2()
            + 1;
        let of = match field.kind {
            Kind::Int { .. } if bits > 53 => Type::Huge,
            Kind::Int { long, .. } if long || bits > 31 => Type::Long,
            Kind::Int { .. } => Type::Int,
            Kind::Float { .. } => Type::Float,
            _ if field.runs_to_line_end(&self.fields) => Type::Line,
            _ => Type::Word,
        };
        let is_used = self.counts_with(&self.root, id);
        let is_length = of == Type::Int
            && field.dims.is_empty()
            && self.plan[id].is_size
            && field.extent.low >= 0;
        let is_big = field.kind.big().is_some() && field.extent.high <= MOST_DIGITS;
        Variable { name, of, is_big, is_used, is_length, length: None }
    }

    fn counts_with(&self, block: &Block, id: FieldId) -> bool {
        block.items.iter().any(|item| match item {
            Item::Field(other) => dims(&self.fields[*other]).iter().any(|dim| dim.mentions(id)),
            Item::Repeat(repeat) => repeat.count.mentions(id) || self.counts_with(&repeat.body, id),
            Item::Require(_) => false,
        })
    }
}

/// Those of its variable, in which a row of characters is one string.
pub(super) fn dims(field: &Field) -> &[Expr] {
    &field.dims[..field.dims.len() - usize::from(field.is_packed())]
}

/// Gives each field the fields of its block.
fn note_scopes(block: &Block, scopes: &mut [Range<FieldId>]) {
    scopes[block.fields.clone()].fill(block.fields.clone());
    for repeat in block.repeats() {
        repeat.index.iter().for_each(|&id| scopes[id] = repeat.body.fields.clone());
        note_scopes(&repeat.body, scopes);
    }
}
