//! The lines of a description, and the repeats that nest them.

use std::ops::Range;

use serde::Serialize;

use super::rule::{Across, Property, Rule, Test};
use crate::input_spec::expr::{Expr, FieldId, SumId};

pub type RepeatId = usize;

/// The whole description, or the body of a `repeat`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Block {
    pub items: Vec<Item>,
    /// Every field inside, however deep.
    pub fields: Range<FieldId>,
    /// The sums of this block's rules. They start from zero each time that it is entered.
    pub sums: Vec<SumId>,
}

#[derive(Clone, Debug, Serialize)]
pub enum Item {
    Field(FieldId),
    Repeat(Repeat),
    Require(Rule),
}

#[derive(Clone, Debug, Serialize)]
pub struct Repeat {
    pub id: RepeatId,
    /// The `edges` of `edges[m] { … }`.
    pub name: Option<String>,
    pub count: Expr,
    pub form: Form,
    /// The field that `as` names.
    pub index: Option<FieldId>,
    pub body: Block,
    #[serde(skip)]
    pub comments: Vec<String>,
    #[serde(skip)]
    pub span: Range<usize>,
    /// The rules that look across its rounds.
    pub rules: Vec<Across>,
}

/// The last two forms have a field before them that makes them ordinary repeats to all but the
/// code that reads and writes an input.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub enum Form {
    Lines,
    /// All the rounds share one line.
    Inline,
    /// To this line, or else to the end of the input. The field `rounds` is never written.
    Until {
        rounds: FieldId,
        sentinel: Option<String>,
    },
    /// The rest of a line, which comes once if the field `word` has this choice, and else not at all.
    Alternative {
        word: FieldId,
        choice: usize,
    },
}

impl Block {
    /// Those that are in no repeat of it.
    pub fn own_fields(&self) -> impl Iterator<Item = FieldId> {
        self.items.iter().filter_map(|item| match item {
            Item::Field(id) => Some(*id),
            _ => None,
        })
    }

    pub fn tests(&self) -> impl Iterator<Item = &Test> {
        self.items.iter().filter_map(|item| match item {
            Item::Require(rule) => Some(&rule.test),
            _ => None,
        })
    }

    pub fn repeats(&self) -> impl Iterator<Item = &Repeat> {
        self.items.iter().filter_map(|item| match item {
            Item::Repeat(repeat) => Some(repeat),
            _ => None,
        })
    }
}

impl Repeat {
    pub fn is_inline(&self) -> bool {
        self.form == Form::Inline
    }

    /// Those of its rules that are about its own fields, and not those of an inner repeat.
    pub fn own_rules(&self, property: Property) -> impl Iterator<Item = &Across> {
        self.rules.iter().filter(move |rule| rule.property == property && rule.path.len() == 1)
    }

    /// What each round adds to the size of an input, besides its values.
    pub fn round_weight(&self) -> i128 {
        (!matches!(self.form, Form::Alternative { .. })).into()
    }

    /// All that comes before this field is the same in every round.
    pub fn first_field(&self) -> FieldId {
        self.index.unwrap_or(self.body.fields.start)
    }

    /// The field that a line end follows, where no field inside the repeat ends the line.
    pub fn open_line(&self) -> Option<FieldId> {
        match self.form {
            Form::Inline => Some(self.body.fields.end - 1),
            Form::Alternative { word, .. } if self.body.fields.is_empty() => Some(word),
            _ => None,
        }
    }
}
