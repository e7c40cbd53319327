//! Reads `nearest(points: int[][], k: int) -> int[]`, and `distance([x, y], n) -> int`.

use crate::model::{Argument, Call, Parameter, Signature, Type};
use crate::text::list_names;

/// Of lists in lists.
const MOST_DEPTH: usize = 8;

/// What is wrong with the text.
type Parsed<T> = Result<T, String>;

struct Parser<'a> {
    rest: &'a str,
}

pub fn parse_signature(text: &str) -> Parsed<Signature> {
    let mut parser = Parser { rest: text };
    let name = parser.name()?;
    let parameters = parser.list(["(", ")"], |parser| {
        let name = parser.name()?;
        parser.expect(":")?;
        Ok(Parameter { name, kind: parser.kind()? })
    })?;
    for (place, Parameter { name, .. }) in parameters.iter().enumerate() {
        if parameters[..place].iter().any(|earlier| earlier.name == *name) {
            return Err(format!("two arguments are called `{name}`"));
        }
    }
    let result = parser.take("->").then(|| parser.kind()).transpose()?;
    parser.end().map(|()| Signature { name, parameters, result })
}

pub fn parse_call(text: &str) -> Parsed<Call> {
    let mut parser = Parser { rest: text };
    let name = parser.name()?;
    let arguments = parser.list(["(", ")"], |parser| parser.argument(0))?;
    parser.expect("->")?;
    let result = parser.kind()?;
    parser.end().map(|()| Call { name, arguments, result })
}

impl Parser<'_> {
    fn take(&mut self, sign: &str) -> bool {
        let after = self.rest.trim_start().strip_prefix(sign);
        self.rest = after.unwrap_or(self.rest);
        after.is_some()
    }

    fn expect(&mut self, sign: &str) -> Parsed<()> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn end(&self) -> Parsed<()> {
        if self.rest.trim().is_empty() { Ok(()) } else { Err(self.unexpected("nothing more")) }
    }

    fn unexpected(&self, wanted: &str) -> String {
        match self.rest.trim() {
            "" => format!("expected {wanted} at the end"),
            rest => format!("expected {wanted} at `{rest:.20}`"),
        }
    }

    /// Only such a name is safe in every language's source.
    fn name(&mut self) -> Parsed<String> {
        let rest = self.rest.trim_start();
        let after =
            rest.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '_');
        let name = &rest[..rest.len() - after.len()];
        if name.is_empty() || name.starts_with(|first: char| first.is_ascii_digit()) {
            return Err(self.unexpected("a name"));
        }
        self.rest = after;
        Ok(name.into())
    }

    fn kind(&mut self) -> Parsed<Type> {
        let name = self.name()?;
        let known = Type::PLAIN.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(&name));
        let (_, mut kind) = known.ok_or_else(|| {
            let names = list_names(Type::PLAIN.map(|(name, _)| name));
            format!("`{name}` is no type; the types are {names}, and `T[]` of any")
        })?;
        for _ in 0..MOST_DEPTH {
            if self.take("[]") {
                kind = Type::list_of(kind);
            }
        }
        Ok(kind)
    }

    fn argument(&mut self, depth: usize) -> Parsed<Argument> {
        match self.rest.trim_start().starts_with('[') && depth < MOST_DEPTH {
            true => self.list(["[", "]"], |parser| parser.argument(depth + 1)).map(Argument::List),
            false => self.name().map(Argument::Name),
        }
    }

    fn list<T>(
        &mut self,
        [open, close]: [&str; 2],
        item: impl Fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect(open)?;
        let mut items = Vec::new();
        while !self.take(close) {
            if !items.is_empty() && !self.take(",") {
                return Err(self.unexpected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }
}
