//! Which values of a block make up one JSON value.

use crate::input_spec::description::{Block, Field, Item, Repeat, RepeatId, Role};
use crate::input_spec::expr::{Expr, FieldId};

#[derive(Clone, Debug)]
pub enum Layout {
    Field(FieldId, Spelling),
    /// A list with an element for each round.
    Rounds(Rounds),
    /// A list of several values of one block.
    Row(Vec<Layout>),
    /// The one round of whichever alternative is chosen.
    Chosen(Vec<Rounds>),
}

#[derive(Clone, Debug)]
pub struct Rounds {
    pub repeat: RepeatId,
    pub slot: usize,
    pub count: Expr,
    /// All the fields of a round come from this one on.
    pub first_field: FieldId,
    pub each: Box<Layout>,
}

/// How a field is written, where its type alone does not say.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spelling {
    Plain,
    /// `false` and `true`, for 0 and 1.
    Bool,
    /// A row of characters is one string.
    Joined,
}

impl Rounds {
    pub fn new(repeat: &Repeat, slot: usize, each: Layout) -> Self {
        let (count, first_field) = (repeat.count.clone(), repeat.first_field());
        Self { repeat: repeat.id, slot, count, first_field, each: each.into() }
    }
}

impl Layout {
    /// That of the latest value or rows of this name, among the first items of a block.
    pub fn named(name: &str, items: &[Item], fields: &[Field]) -> Option<Self> {
        items.iter().enumerate().rev().find_map(|(slot, item)| match item {
            Item::Field(id) => {
                fields[*id].is_named(name).then_some(Self::Field(*id, Spelling::Plain))
            }
            Item::Repeat(repeat) => {
                let each = if repeat.name.as_deref() == Some(name) {
                    element(&repeat.body, fields)
                } else {
                    Self::named(name, &repeat.body.items, fields)?
                };
                Some(Self::Rounds(Rounds::new(repeat, slot, each)))
            }
            Item::Require(_) => None,
        })
    }

    fn is_list(&self, fields: &[Field]) -> bool {
        !matches!(self, Self::Field(id, _) if fields[*id].dims.is_empty())
    }
}

/// One round of named rows.
fn element(body: &Block, fields: &[Field]) -> Layout {
    match <[Layout; 1]>::try_from(columns(body, fields)) {
        Ok([list]) if list.is_list(fields) => list,
        Ok(single) => Layout::Row(single.into()),
        Err(several) => Layout::Row(several),
    }
}

/// A round's values in order, without those that only give a length.
fn columns(body: &Block, fields: &[Field]) -> Vec<Layout> {
    let mut all = Vec::new();
    for (slot, item) in body.items.iter().enumerate() {
        match item {
            Item::Field(id) if fields[*id].role == Role::Value && !is_length(*id, body, fields) => {
                all.push(Layout::Field(*id, Spelling::Plain));
            }
            Item::Repeat(repeat) => {
                let inner = match repeat.name {
                    Some(_) => vec![element(&repeat.body, fields)],
                    None => columns(&repeat.body, fields),
                };
                let in_rounds = |each| Layout::Rounds(Rounds::new(repeat, slot, each));
                all.extend(inner.into_iter().map(in_rounds));
            }
            Item::Field(_) | Item::Require(_) => {}
        }
    }
    all
}

fn is_length(id: FieldId, block: &Block, fields: &[Field]) -> bool {
    let is_counted = |item: &Item| match item {
        Item::Field(other) => fields[*other].lengths().any(|length| length.mentions(id)),
        Item::Repeat(repeat) => repeat.count.mentions(id) || is_length(id, &repeat.body, fields),
        Item::Require(_) => false,
    };
    fields[id].kind.is_number() && block.items.iter().any(is_counted)
}
