//! Types, with their bounds and alphabets.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use super::tree::{Decimal, Ends, Float, Term, TermKind, Type};
use crate::input_spec::mistake::nearest;

const TYPES: [&str; 7] = ["int", "long", "float", "bool", "char", "word", "line"];

impl Parser<'_> {
    pub fn kind(&mut self) -> Parsed<Type> {
        let name = match *self.peek() {
            Token::Quoted(_) => return self.choice(),
            Token::Name(name) if TYPES.contains(&name) => name,
            ref other => {
                let guess = match other {
                    Token::Name("integer" | "i32" | "i64" | "u32" | "u64" | "usize")
                    | Token::Number(..) => Some("int"),
                    Token::Name("double" | "real" | "f64") => Some("float"),
                    Token::Name("string" | "str" | "String") => Some("word` or `line"),
                    Token::Name(name) => nearest(name, TYPES),
                    _ => None,
                };
                let types = TYPES.join(", ");
                let all = format!("the types are {types}, and choices like `\"yes\" | \"no\"`");
                let help = guess.map_or(all, |guess| format!("did you mean `{guess}`?"));
                return self.expected("a type", &help);
            }
        };
        self.advance();
        Ok(match name {
            "bool" => Type::Bool,
            "int" | "long" => Type::Int { bounds: self.bounds(false)?, long: name == "long" },
            "float" => Type::Float(self.float()?),
            "char" => Type::Char(self.alphabet()?),
            _ => Type::Text {
                line: name == "line",
                length: self.bounds(true)?,
                alphabet: self.alphabet()?,
            },
        })
    }

    fn sees_bounds(&self) -> bool {
        match (self.peek(), self.ahead(1)) {
            (Token::Name(word @ ("of" | "decimals")), next) => {
                self.is_declared(word) && !matches!(next, Token::Quoted(_) | Token::Number(..))
            }
            (next, _) => {
                matches!(next, Token::Name(_) | Token::Number(..) | Token::Symbol("-" | "("))
            }
        }
    }

    /// A length may be one number.
    fn bounds(&mut self, is_length: bool) -> Parsed<Option<Ends>> {
        if self.sees("[") {
            let help = "bounds are written `1..=100`, and a list `values[n]: int 1..=100`";
            return self.expected("bounds", help);
        }
        if !self.sees_bounds() {
            return Ok(None);
        }
        let low = self.plain()?;
        let high = if is_length && !self.sees_dots() { low.clone() } else { self.upper_bound()? };
        Ok(Some(Ends { low, high }))
    }

    pub fn sees_dots(&self) -> bool {
        self.sees("..=") || self.sees("..")
    }

    /// `..` is refused, as some would read it as including its end and some as not.
    fn dots(&mut self) -> Parsed<()> {
        self.expect("..=", "bounds include both ends, as in `1..=n` or `0..=n-1`")
    }

    pub fn upper_bound(&mut self) -> Parsed<Term> {
        self.dots()?;
        self.plain()
    }

    fn float(&mut self) -> Parsed<Float> {
        let start = self.span().start;
        let (mut bounds, mut decimals) = (None, None);
        if self.sees_bounds() {
            let low = self.decimal()?;
            self.dots()?;
            bounds = Some([low, self.decimal()?]);
        }
        if self.eat("decimals") {
            let Token::Number(places, 0) = *self.peek() else {
                let help = "write it like `float 0..=1 decimals 6`";
                return self.expected("a number of decimals", help);
            };
            decimals = Some(places.try_into().unwrap_or(u32::MAX));
            self.advance();
        }
        Ok(Float { bounds, decimals, span: self.since(start) })
    }

    /// Arithmetic, or a number with a point.
    fn decimal(&mut self) -> Parsed<Decimal> {
        let start = self.span().start;
        let Token::Number(digits, places @ 1..) = *self.ahead(self.sees("-").into()) else {
            return Ok(Decimal { units: self.plain()?, places: 0 });
        };
        let sign = if self.eat("-") { -1 } else { 1 };
        self.advance();
        Ok(Decimal { units: self.term(start, TermKind::Number(sign * digits)), places })
    }

    fn alphabet(&mut self) -> Parsed<Option<Vec<char>>> {
        const HELP: &str = "an alphabet is written like `of \"a-z0-9_\"`";
        if let Token::Quoted(_) = self.peek() {
            return self.expected("`of`", HELP);
        }
        if !self.eat("of") {
            return Ok(None);
        }
        let mut written = Vec::new();
        while let Token::Quoted(part) = self.peek() {
            written.extend(part.chars());
            self.advance();
        }
        if written.is_empty() {
            return self.expected("some characters in quotes", HELP);
        }
        Ok(Some(expand(&written)))
    }

    fn choice(&mut self) -> Parsed<Type> {
        const HELP: &str = "write a choice like `\"yes\" | \"no\"`, without spaces in its words";
        let mut words = Vec::new();
        while words.is_empty() || self.eat("|") {
            words.push(self.new_word(&words, HELP)?);
        }
        Ok(Type::Choice(words))
    }

    pub fn new_word(&mut self, taken: &[String], help: &str) -> Parsed<String> {
        match self.peek().clone() {
            Token::Quoted(word)
                if !word.is_empty() && !word.contains(' ') && !taken.contains(&word) =>
            {
                self.advance();
                Ok(word)
            }
            _ => self.expected("a new word in quotes", help),
        }
    }
}

/// Only two digits or two letters of one case make a range, so `+-*/` is four characters.
fn expand(mut written: &[char]) -> Vec<char> {
    let classes = [char::is_ascii_digit, char::is_ascii_lowercase, char::is_ascii_uppercase];
    let mut alphabet = Vec::new();
    while let Some(&first) = written.first() {
        let (last, length) = match *written {
            [_, '-', last, ..]
                if first < last && classes.iter().any(|class| class(&first) && class(&last)) =>
            {
                (last, 3)
            }
            _ => (first, 1),
        };
        for character in first..=last {
            if !alphabet.contains(&character) {
                alphabet.push(character);
            }
        }
        written = &written[length..];
    }
    alphabet
}
