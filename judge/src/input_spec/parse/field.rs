//! One line of fields: `x, y: int 1..=n, name: word 1..=20 of "a-z"`.

use std::ops::Range;

use super::parser::{Parsed, Parser, nearest};
use crate::input_spec::description::{Bounds, Field, Item, Kind, Role, refuse};
use crate::input_spec::expr::{Expr, FieldId};

const MAX_FIELDS: usize = 200;
const EXAMPLE: &str = "a line is described like `x, y: int 1..=100` or `values[n]: int 0..=9`";

impl Parser<'_> {
    pub fn fields_line(&mut self, items: &mut Vec<Item>, starts_line: bool) -> Parsed<()> {
        let first = self.fields.len();
        loop {
            let mut names = Vec::new();
            while names.is_empty() || self.eat(",") {
                names.push((self.span(), self.name(EXAMPLE)?, self.dims()?));
            }
            if !self.eat(":") {
                let keyword = nearest(names[0].1, ["repeat", "require"]);
                let help =
                    keyword.map_or(EXAMPLE.into(), |keyword| format!("did you mean `{keyword}`?"));
                return self.expected("`:`", &help);
            }
            let start = self.span().start;
            let kind = self.kind()?;
            let written = self.since(start);
            for (span, name, dims) in names {
                let field = Field::new(
                    name,
                    kind.clone(),
                    Role::Value,
                    span.start..written.end,
                    &self.fields,
                );
                let id = self.declare(Field { dims, slot: items.len(), ..field }, &written)?;
                items.push(Item::Field(id));
            }
            if !self.eat(",") {
                break;
            }
        }
        let last = self.fields.len() - 1;
        self.fields[first].starts_line = starts_line;
        self.fields[last].ends_line = true;
        self.fields[first..].iter().try_for_each(|field| self.check_place(field))
    }

    fn dims(&mut self) -> Parsed<Vec<Expr>> {
        let mut dims = Vec::new();
        while self.sees("[") {
            if dims.len() == 2 {
                let help = "put it in a `repeat`";
                return refuse(&self.span(), "a grid has only rows and columns", help);
            }
            self.advance();
            dims.push(self.count()?);
            self.expect("]", "a list is `values[n]` and a grid is `cells[rows][columns]`")?;
        }
        Ok(dims)
    }

    /// `written` is where its type stands.
    pub fn declare(&mut self, field: Field, written: &Range<usize>) -> Parsed<FieldId> {
        let Field { name, kind, extent, .. } = &field;
        let is_named = matches!(field.role, Role::Value | Role::Index);
        let at = &(field.span.start..field.span.start + if is_named { name.len() } else { 0 });
        if is_named && self.find(name).is_some_and(|id| self.is_in_scope(id)) {
            let help = "give each its own name";
            return refuse(at, &format!("there is already a value named `{name}`"), help);
        }
        if self.fields.len() == MAX_FIELDS {
            let help = "use lists and `repeat`";
            return refuse(at, &format!("there are more than {MAX_FIELDS} names"), help);
        }
        if extent.0 > extent.1
            || matches!(kind, Kind::Text { line, .. } if extent.1 < i128::from(!line))
        {
            let help = "put the lower bound first; a word is never empty";
            return refuse(written, "nothing lies within these bounds", help);
        }
        let is_wide =
            |bound: &Expr| matches!(bound, Expr::Number(number) if i64::try_from(*number).is_err());
        if let Kind::Int { bounds: Some(Bounds { low, high }), .. } = kind
            && (is_wide(low) || is_wide(high))
        {
            let help = "describe a longer number as a `word of \"0-9\"`";
            return refuse(written, "these bounds do not fit a signed 64-bit integer", help);
        }
        for size in kind.bounds().map(|bounds| bounds.high.fields()).unwrap_or_default() {
            self.fields[size].is_size = true;
        }
        self.scopes.push(self.scope.clone());
        self.fields.push(Field { written: self.text[written.clone()].into(), ..field });
        Ok(self.fields.len() - 1)
    }

    fn check_place(&self, field: &Field) -> Parsed<()> {
        let is_line = field.kind.is_line();
        let has_spaces = field.kind.alphabet().is_some_and(|alphabet| alphabet.contains(&' '));
        let (message, help) = if field.dims.len() == 2 && !(field.starts_line && field.ends_line) {
            ("a grid cannot share its lines", "give it a line of its own")
        } else if is_line && !field.dims.is_empty() {
            ("a list lies on one line, so it cannot hold lines", "write `repeat n { text: line }`")
        } else if has_spaces && !is_line && !field.is_packed() {
            (
                "only a `line` or a row of characters can hold spaces",
                "use `line`, or take the space out of the alphabet",
            )
        } else if field.runs_to_line_end(&self.fields) && !field.ends_line {
            (
                "this can be empty or hold spaces, so nothing can follow it on its line",
                "put it last, or use `word`",
            )
        } else {
            return Ok(());
        };
        refuse(&field.span, message, help)
    }
}
