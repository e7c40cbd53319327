//! Settles a description's notation: lines of text, a function's arguments or a class's calls.

use super::description::Field;
use super::mistake::{Mistake, refuse};
use super::notation::json::{Binding, Interface};
use super::stages::Description;
use crate::model::{Class, Parameter};

impl Description {
    /// Makes sure that lines of text can hold its values.
    pub fn of_text(self) -> Result<Self, Mistake> {
        self.fields.iter().try_for_each(|field| check_place(field, &self.fields))?;
        Ok(self)
    }

    /// Its inputs are then one JSON value for each of a function's parameters.
    pub fn of_arguments(self, parameters: &[Parameter]) -> Result<Self, Mistake> {
        self.bound_to(Interface::Arguments(parameters.into()))
    }

    /// Its inputs are then a list of a class's calls, and a list of their arguments.
    pub fn of_calls(self, class: &Class) -> Result<Self, Mistake> {
        self.bound_to(Interface::Calls(class.clone()))
    }

    pub(super) fn bound_to(self, interface: Interface) -> Result<Self, Mistake> {
        let binding = Binding::new(interface, &self.root, &self.fields)?;
        Ok(Self { binding: Some(binding), ..self })
    }
}

fn check_place(field: &Field, fields: &[Field]) -> Result<(), Mistake> {
    let (message, help) = if field.depths.is_some() {
        (
            "only a function's argument can be a binary tree",
            "in lines of text, give each node's children in a `repeat`",
        )
    } else if field.dims.len() == 2 && !(field.starts_line && field.ends_line) {
        ("a grid cannot share its lines", "give it a line of its own")
    } else if field.kind.is_line() && !field.dims.is_empty() {
        ("a list lies on one line, so it cannot hold lines", "write `repeat n { text: line }`")
    } else if field.is_uncounted(fields) && !field.ends_line {
        ("this list has no count, so nothing can follow it on its line", "put it last")
    } else if field.runs_to_line_end(fields) && !field.ends_line {
        (
            "this can be empty or hold spaces, so nothing can follow it on its line",
            "put it last, or use `word`",
        )
    } else {
        return Ok(());
    };
    refuse(&field.span, message, help)
}
