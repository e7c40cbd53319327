//! Which of a signature's types a layout has.

use super::layout::{Layout, Spelling};
use crate::input_spec::description::{Field, Kind};
use crate::input_spec::expr::FieldId;
use crate::input_spec::interval::Interval;
use crate::model::Type;

impl Layout {
    /// Its type when it is spelled plainly. None for a row whose columns have different types.
    pub fn plain_type(&self, fields: &[Field]) -> Option<Type> {
        match self {
            Self::Field(id, _) => Some(plain_type(&fields[*id])),
            Self::Rounds(rounds) => rounds.each.plain_type(fields).map(Type::list_of),
            Self::Row(columns) => {
                let mut types = columns.iter().map(|column| column.plain_type(fields));
                let first = types.next()??;
                types.try_fold(first, |all, own| common(all, own?)).map(Type::list_of)
            }
            Self::Chosen(_) => None,
        }
    }

    /// Spells it as that type, or else gives the field that does not fit.
    pub(super) fn spell_as(&mut self, kind: &Type, fields: &[Field]) -> Result<(), FieldId> {
        match (&mut *self, element_type(kind)) {
            (Self::Field(id, spelling), _) => {
                let field = &fields[*id];
                *spelling = spelling_as(kind, field, field.dims.len()).ok_or(*id)?;
                Ok(())
            }
            (Self::Rounds(rounds), Some(element)) => rounds.each.spell_as(element, fields),
            (Self::Row(columns), Some(element)) => {
                columns.iter_mut().try_for_each(|column| column.spell_as(element, fields))
            }
            _ => Err(self.first_field().unwrap_or(0)),
        }
    }

    fn first_field(&self) -> Option<FieldId> {
        match self {
            Self::Field(id, _) => Some(*id),
            Self::Rounds(rounds) => rounds.each.first_field(),
            Self::Row(columns) => columns.first()?.first_field(),
            Self::Chosen(_) => None,
        }
    }
}

fn plain_type(field: &Field) -> Type {
    let cell = match field.kind {
        _ if field.depths.is_some() => return Type::TreeNode,
        Kind::Int { .. } if Interval::INT.covers(field.extent) => Type::Int,
        Kind::Int { .. } => Type::Long,
        Kind::Float { .. } => Type::Float,
        Kind::Char(_) => Type::Char,
        Kind::Choice(_) | Kind::Text { .. } => Type::String,
    };
    field.dims.iter().fold(cell, |element, _| Type::list_of(element))
}

/// The type that holds the values of both.
fn common(first: Type, second: Type) -> Option<Type> {
    match (first, second) {
        (Type::Int, Type::Long) | (Type::Long, Type::Int) => Some(Type::Long),
        (Type::Char, Type::String) | (Type::String, Type::Char) => Some(Type::String),
        (Type::List(first), Type::List(second)) => common(*first, *second).map(Type::list_of),
        (first, second) => (first == second).then_some(first),
    }
}

fn element_type(kind: &Type) -> Option<&Type> {
    match kind {
        Type::List(element) => Some(element),
        Type::ListNode => Some(&Type::Int),
        _ => None,
    }
}

/// `dims` is how many of the field's dimensions the type must still hold.
fn spelling_as(kind: &Type, field: &Field, dims: usize) -> Option<Spelling> {
    let lies_in = |range: Interval| range.covers(field.extent);
    match (dims, kind, &field.kind) {
        _ if field.depths.is_some() => {
            (*kind == Type::TreeNode && lies_in(Interval::INT)).then_some(Spelling::Plain)
        }
        (1, Type::String, Kind::Char(_)) => Some(Spelling::Joined),
        (1.., ..) => spelling_as(element_type(kind)?, field, dims - 1),
        (_, Type::Bool, Kind::Int { .. }) => lies_in(Interval::new(0, 1)).then_some(Spelling::Bool),
        (_, Type::Int, Kind::Int { .. }) => lies_in(Interval::INT).then_some(Spelling::Plain),
        (_, Type::Long, Kind::Int { .. })
        | (_, Type::Float, Kind::Float { .. })
        | (_, Type::Char, Kind::Char(_))
        | (_, Type::String, Kind::Char(_) | Kind::Choice(_) | Kind::Text { .. }) => {
            Some(Spelling::Plain)
        }
        _ => None,
    }
}
