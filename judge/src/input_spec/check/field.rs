//! Declares values, with their types and bounds.

use super::big::{big_integer, is_big};
use super::checker::Checker;
use crate::input_spec::description::{Bounds, Field, Item, Kind, Role};
use crate::input_spec::expr::{Expr, FieldId, Operator};
use crate::input_spec::interval::Interval;
use crate::input_spec::mistake::{Mistake, Span, refuse};
use crate::input_spec::syntax::tree::{Decimal, Declaration, Ends, Excerpt, Float, Line, Type};

const MAX_FIELDS: usize = 200;
const MAX_DECIMALS: u32 = 18;
/// Of generated floats, unless the description says or its bounds need more.
const USUAL_DECIMALS: u32 = 3;

impl Checker {
    pub fn line(&mut self, line: &Line, items: &mut Vec<Item>) -> Result<(), Mistake> {
        let first = self.fields.len();
        // Names that share a type cannot use each other, so none is declared before all are checked.
        for group in line.declarations.chunk_by(|a, b| a.written.span == b.written.span) {
            let fields = group.iter().map(|declaration| self.field(declaration));
            for (mut field, declaration) in
                fields.collect::<Result<Vec<_>, _>>()?.into_iter().zip(group)
            {
                if let Some(lengths) = &declaration.lengths {
                    field
                        .dims
                        .insert(0, Expr::Field(self.add_length(declaration, lengths, items)?));
                }
                self.declare_item(field, &group[0].written.span, items)?;
                if group[0].nodes.is_some() {
                    self.add_depths(&group[0].written, items)?;
                }
            }
        }
        if self.fields.len() > first {
            let first = first + usize::from(self.fields[first].role == Role::Length);
            self.fields[first].starts_line = true;
            self.fields[first].comments = line.comments.clone();
            let last = self.fields.len() - 1;
            self.fields[last].ends_line = true;
        }
        self.fields[first..].iter().try_for_each(check_spaces)
    }

    fn field(&mut self, declaration: &Declaration) -> Result<Field, Mistake> {
        let Declaration { name, dims, nodes, of, written, .. } = declaration;
        let dims = dims.iter().chain(nodes).map(|dim| self.count(dim)).collect::<Result<_, _>>()?;
        let kind = self.kind(of)?;
        let span = name.span.start..written.span.end;
        Ok(Field { dims, span, ..self.new_field(&name.text, kind, Role::Value, written) })
    }

    fn kind(&mut self, of: &Type) -> Result<Kind, Mistake> {
        let mut bounds =
            |ends: &Option<Ends>| ends.as_ref().map(|ends| self.bounds(ends)).transpose();
        Ok(match of {
            Type::Int { bounds: ends, long } => match (bounds(ends)?, ends) {
                (Some(Bounds { low, high }), Some(ends))
                    if is_big(&low, &ends.low) || is_big(&high, &ends.high) =>
                {
                    big_integer(ends)?
                }
                (bounds, _) => Kind::Int { bounds, long: *long },
            },
            Type::Bool => Kind::up_to(Expr::Number(1)),
            Type::Float(float) => self.float(float)?,
            Type::Char(alphabet) => Kind::Char(alphabet.clone()),
            Type::Choice(words) => Kind::Choice(words.clone()),
            Type::Text { line, length, alphabet } => {
                let (length, alphabet) = (bounds(length)?, alphabet.clone());
                Kind::Text { line: *line, length, alphabet, big: None }
            }
        })
    }

    pub fn bounds(&mut self, ends: &Ends) -> Result<Bounds, Mistake> {
        Ok(Bounds { low: self.plain(&ends.low)?, high: self.plain(&ends.high)? })
    }

    fn float(&mut self, float: &Float) -> Result<Kind, Mistake> {
        let needed = float.bounds.iter().flatten().map(|bound| bound.places).max().unwrap_or(0);
        let scale = float.decimals.unwrap_or(needed.max(USUAL_DECIMALS));
        if scale > MAX_DECIMALS || scale < needed {
            let help =
                format!("allow as many decimals as the bounds have, and at most {MAX_DECIMALS}");
            return refuse(&float.span, "this number of decimals will not do", &help);
        }
        let mut scaled = |bound: &Decimal| {
            let unit = Expr::Number(10i128.pow(scale - bound.places));
            self.plain(&bound.units).map(|units| Expr::binary(units, Operator::Multiply, unit))
        };
        let bounds = match &float.bounds {
            Some([low, high]) => Some(Bounds { low: scaled(low)?, high: scaled(high)? }),
            None => None,
        };
        Ok(Kind::Float { bounds, scale, fixed: float.decimals.is_some() })
    }

    /// A single value of the open block, with nothing said of it yet but its type.
    pub fn new_field(&self, name: &str, kind: Kind, role: Role, written: &Excerpt) -> Field {
        Field {
            name: name.into(),
            extent: kind.extent(&self.fields),
            kind,
            role,
            dims: Vec::new(),
            depths: None,
            scope: self.scope.clone(),
            slot: 0,
            starts_line: false,
            ends_line: false,
            comments: Vec::new(),
            span: written.span.clone(),
            written: written.text.clone(),
            adds_to: Vec::new(),
        }
    }

    /// Declares it as the next of a block's items.
    pub fn declare_item(
        &mut self,
        field: Field,
        written: &Span,
        items: &mut Vec<Item>,
    ) -> Result<FieldId, Mistake> {
        let id = self.declare(Field { slot: items.len(), ..field }, written)?;
        items.push(Item::Field(id));
        Ok(id)
    }

    /// `written` is where its type stands.
    pub fn declare(&mut self, field: Field, written: &Span) -> Result<FieldId, Mistake> {
        let Field { name, kind, extent, .. } = &field;
        let is_named = matches!(field.role, Role::Value | Role::Index);
        let at = &(field.span.start..field.span.start + if is_named { name.len() } else { 0 });
        if is_named {
            self.check_free(name, at)?;
        }
        if self.fields.len() == MAX_FIELDS {
            let help = "use lists and `repeat`";
            return refuse(at, &format!("there are more than {MAX_FIELDS} names"), help);
        }
        if extent.is_empty()
            || matches!(kind, Kind::Text { line, .. } if extent.high < i128::from(!line))
        {
            let help = "put the lower bound first; a word is never empty";
            return refuse(written, "nothing lies within these bounds", help);
        }
        self.fields.push(field);
        Ok(self.fields.len() - 1)
    }

    /// The bounds of a list with no count become a field of their own, which the input does not hold.
    fn add_length(
        &mut self,
        list: &Declaration,
        lengths: &Ends,
        items: &mut Vec<Item>,
    ) -> Result<FieldId, Mistake> {
        let span = lengths.low.written.span.start..lengths.high.written.span.end;
        let text = format!("{}..={}", lengths.low.written.text, lengths.high.written.text);
        let (kind, written) = (self.unwritten_count(lengths)?, Excerpt { text, span });
        let field = self.new_field(&list.name.text, kind, Role::Length, &written);
        self.declare_item(field, &written.span, items)
    }

    pub fn unwritten_count(&mut self, ends: &Ends) -> Result<Kind, Mistake> {
        let Bounds { low, high } = self.bounds(ends)?;
        if is_big(&high, &ends.high) {
            return refuse(
                &ends.high.written.span,
                "no input can be this long",
                "lower this bound",
            );
        }
        let low = Expr::binary(low, Operator::Max, Expr::Number(0));
        Ok(Kind::Int { bounds: Some(Bounds { low, high }), long: false })
    }

    /// Makes the latest field a binary tree.
    fn add_depths(&mut self, written: &Excerpt, items: &mut Vec<Item>) -> Result<(), Mistake> {
        let tree = self.fields.len() - 1;
        let Field { name, dims, kind, span, .. } = &self.fields[tree];
        if dims.len() > 1 {
            return refuse(span, "a list cannot hold binary trees", "put the tree in a `repeat`");
        }
        if !matches!(kind, Kind::Int { .. }) {
            let help = "write it like `tree n of int 0..=9`";
            return refuse(&written.span, "a binary tree holds integers", help);
        }
        let kind = Kind::up_to(Expr::Number(Interval::INT.high));
        let depths =
            Field { dims: dims.clone(), ..self.new_field(name, kind, Role::Depths, written) };
        self.fields[tree].depths = Some(self.declare_item(depths, &written.span, items)?);
        Ok(())
    }
}

fn check_spaces(field: &Field) -> Result<(), Mistake> {
    let has_spaces = field.kind.alphabet().is_some_and(|alphabet| alphabet.contains(&' '));
    if has_spaces && !field.kind.is_line() && !field.is_packed() {
        let message = "only a `line` or a row of characters can hold spaces";
        return refuse(&field.span, message, "use `line`, or take the space out of the alphabet");
    }
    Ok(())
}
