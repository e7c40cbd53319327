//! What follows `require`, in a description or in a group.

use super::arithmetic::Context;
use super::lexer::{self, Spanned, Token};
use super::parser::{Parsed, Parser};
use super::tree::{Condition, Test};
use crate::input_spec::description::Property;
use crate::input_spec::mistake::{Mistake, Span, refuse};

const PROPERTIES: [(&str, Property); 6] = [
    ("distinct", Property::Distinct),
    ("sorted", Property::Sorted),
    ("tree", Property::Tree),
    ("connected", Property::Connected),
    ("simple", Property::Simple),
    ("acyclic", Property::Acyclic),
];

/// A part of a group's rule that must hold by itself.
pub struct Clause<'a> {
    pub condition: Condition,
    /// The text of each of its tokens.
    pub words: Vec<&'a str>,
    pub span: Span,
}

/// The sides of each outermost `and`, unless an `or` joins them. `names` are the description's.
pub fn clauses<'a>(rule: &'a str, names: &[String]) -> Result<Vec<Clause<'a>>, Mistake> {
    let mut tokens = lexer::tokens(rule)?;
    tokens.retain(|(token, _)| !matches!(token, Token::LineEnd(_) | Token::End));
    let is_whole = split_at("or", &tokens).len() > 1;
    let mut clauses = Vec::new();
    for part in if is_whole { vec![&tokens[..]] } else { split_at("and", &tokens) } {
        let (Some((_, first)), Some((_, last))) = (part.first(), part.last()) else {
            let help = "write a rule like `n <= 100 and m <= 100`";
            return refuse(&(0..rule.len()), "a comparison is missing", help);
        };
        let span = first.start..last.end;
        let mut parser = Parser::new(rule, [part, &[(Token::End, span.end..span.end)]].concat());
        parser.names = names.into();
        let condition =
            parser.whole_rule().map_err(|mistake| Mistake { span: span.clone(), ..mistake })?;
        let words = part.iter().map(|(_, span)| &rule[span.clone()]).collect();
        clauses.push(Clause { condition, words, span });
    }
    Ok(clauses)
}

/// Splits at each `word` that is in no brackets.
fn split_at<'t, 'a>(word: &str, tokens: &'t [Spanned<'a>]) -> Vec<&'t [Spanned<'a>]> {
    let mut depth = 0;
    let is_joint = move |(token, _): &Spanned| {
        depth += i32::from(*token == Token::Symbol("(")) - i32::from(*token == Token::Symbol(")"));
        depth == 0 && *token == Token::Name(word)
    };
    tokens.split(is_joint).collect()
}

impl Parser<'_> {
    fn whole_rule(&mut self) -> Parsed<Condition> {
        let condition = self.rule()?;
        if self.sees("}") {
            return refuse(&self.span(), "this `}` closes no `repeat`", "remove it");
        }
        self.line_end()?;
        Ok(condition)
    }

    pub fn rule(&mut self) -> Parsed<Condition> {
        self.terms = 0;
        let condition = self.either()?;
        if self.peek().comparison().is_some() || self.sees(",") || self.sees("|") {
            let help =
                "join comparisons with `and` or `or`, or give each a `require` line of its own";
            return self.expected("the end of the rule", help);
        }
        Ok(condition)
    }

    /// `and` binds more tightly than `or`.
    fn either(&mut self) -> Parsed<Condition> {
        let start = self.span().start;
        let mut all = vec![self.condition()?];
        while self.eat("and") {
            all.push(self.condition()?);
        }
        let left = match all.len() {
            1 => all.remove(0),
            _ => Condition { test: Test::All(all), written: self.written_since(start) },
        };
        if !self.eat("or") {
            return Ok(left);
        }
        let test = Test::Either(left.into(), self.either()?.into());
        Ok(Condition { test, written: self.written_since(start) })
    }

    fn condition(&mut self) -> Parsed<Condition> {
        let start = self.span().start;
        let test = if self.sees_bracketed_tests() {
            self.count_term()?;
            self.advance();
            let inner = self.either()?;
            self.expect(")", "close the bracket")?;
            Test::All(vec![inner])
        } else if let Some((_, property)) =
            PROPERTIES.into_iter().find(|(name, _)| self.eat_call(name))
        {
            self.property(property)?
        } else {
            self.comparison()?
        };
        Ok(Condition { test, written: self.written_since(start) })
    }

    /// Whether a bracket comes next that holds a comparison, and so is no arithmetic.
    fn sees_bracketed_tests(&self) -> bool {
        let mut depth = 0;
        for distance in 0.. {
            match self.ahead(distance) {
                Token::Symbol("(") => depth += 1,
                Token::Symbol(")") => depth -= 1,
                Token::LineEnd(_) | Token::End => break,
                token if token.comparison().is_some() => return depth > 0,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        false
    }

    /// What follows `distinct(` and the like.
    fn property(&mut self, property: Property) -> Parsed<Test> {
        let mut names = vec![self.value_name()?];
        while self.eat(",") {
            names.push(self.value_name()?);
        }
        self.expect(")", "name whole values, like `distinct(x, y)`")?;
        self.count_term()?;
        Ok(Test::Property(property, names))
    }

    fn comparison(&mut self) -> Parsed<Test> {
        let left = self.expression(Context::Rule)?;
        let sign = self.span();
        let Some(comparison) = self.peek().comparison() else {
            let help = "compare with `==`, `!=`, `<`, `<=`, `>` or `>=`";
            return self.expected("a comparison", help);
        };
        self.advance();
        Ok(Test::Compare { left, comparison, sign, right: self.operand(Context::Rule)? })
    }
}
