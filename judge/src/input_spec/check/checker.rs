//! The checker's state, and what names mean.

use crate::input_spec::description::Field;
use crate::input_spec::expr::{Expr, FieldId};
use crate::input_spec::mistake::{Mistake, Span, UNSUPPORTED, nearest, refuse};
use crate::input_spec::syntax::tree::Excerpt;

#[derive(Default)]
pub(super) struct Checker {
    pub fields: Vec<Field>,
    pub sums: Vec<Expr>,
    /// The repeats that are open now, as `Field::scope` lists them.
    pub scope: Vec<usize>,
    /// The fields that share their name with one in an earlier alternative.
    pub twins: Vec<FieldId>,
    /// The name and the scope of all named rows.
    pub rows: Vec<(String, Vec<usize>)>,
    numbered: usize,
}

impl Checker {
    /// A number that no other repeat or rule has.
    pub fn new_id(&mut self) -> usize {
        self.numbered += 1;
        self.numbered
    }

    /// The latest field of this name: blocks side by side may each have one.
    pub fn find(&self, name: &str) -> Option<FieldId> {
        self.fields.iter().rposition(|field| field.is_named(name))
    }

    /// Whether the field's block is open now.
    pub fn is_in_scope(&self, id: FieldId) -> bool {
        self.scope.starts_with(&self.fields[id].scope)
    }

    /// Whether the field has a value in each round of a repeat that this block has closed.
    pub fn is_in_rounds(&self, id: FieldId) -> bool {
        let scope = &self.fields[id].scope;
        scope.starts_with(&self.scope) && *scope != self.scope
    }

    /// Refuses a name that a value or some rows of an open block have.
    pub fn check_free(&self, name: &str, span: &Span) -> Result<(), Mistake> {
        let names_rows =
            self.rows.iter().any(|(own, scope)| own == name && self.scope.starts_with(scope));
        if names_rows || self.find(name).is_some_and(|id| self.is_in_scope(id)) {
            let help = "give each its own name";
            return refuse(span, &format!("there is already a value named `{name}`"), help);
        }
        Ok(())
    }

    /// An earlier field, wherever that was declared.
    pub fn resolve(&self, Excerpt { text: name, span }: &Excerpt) -> Result<FieldId, Mistake> {
        match self.find(name) {
            Some(id) if self.twins.contains(&id) && !self.is_in_scope(id) => {
                let message = format!("several alternatives have a value named `{name}`");
                refuse(span, &message, "give each its own name")
            }
            Some(id) if self.fields[id].kind.big().is_some() => {
                let message = format!("`{name}` goes past 64 bits, so no count or rule can use it");
                refuse(span, &message, UNSUPPORTED)
            }
            Some(id) => Ok(id),
            None => {
                let names = self.fields.iter().map(|field| field.name.as_str());
                let help = match nearest(name, names.filter(|name| self.find(name).is_some())) {
                    _ if self.rows.iter().any(|(rows, _)| rows == name) => {
                        "a rule about rows names their columns"
                    }
                    Some(known) => &format!("did you mean `{known}`?"),
                    None => "only values that come earlier in the input can be used",
                };
                refuse(span, &format!("there is no value named `{name}` before this"), help)
            }
        }
    }
}
