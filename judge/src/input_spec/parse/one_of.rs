//! `one of`, whose lines are alternatives.

use super::lexer::Token;
use super::parser::{Parsed, Parser, UNSUPPORTED};
use crate::input_spec::description::{Block, Field, Form, Item, Kind, Repeat, Role, refuse};
use crate::input_spec::expr::{Comparison, Expr, FieldId};

const MAX_ALTERNATIVES: usize = 50;
const ONE_OF: &str = "start each line of `one of` with its own word in quotes, like `\"add\", x: int 1..=9`; \
    an alternative of several lines needs a `validator` and a `generator`";

impl Parser<'_> {
    /// Gives a field for the first word, and then a repeat for each alternative.
    pub fn one_of(&mut self, items: &mut Vec<Item>, comments: Vec<String>) -> Parsed<()> {
        let start = self.span().start;
        self.advance();
        self.advance();
        let span = self.since(start);
        self.expect("{", "write `one of {`, a line for each alternative, then `}`")?;
        let field = Field::new("command", Kind::Choice(Vec::new()), Role::Word, span.clone(), &[]);
        let word =
            self.declare(Field { slot: items.len(), starts_line: true, comments, ..field }, &span)?;
        items.push(Item::Field(word));
        let (mut words, mut pending) = (Vec::new(), Vec::new());
        if let Token::LineEnd(_) = self.peek() {
            let comment = self.line_end()?;
            self.fields[word].comments.extend(comment);
        }
        self.blank_lines(&mut pending);
        while words.is_empty() || !self.eat("}") {
            if *self.peek() == Token::End {
                return refuse(&span, "this `one of` is never closed", "end its lines with `}`");
            }
            let alternative = self.alternative(word, items.len(), &mut words, &mut pending)?;
            items.push(Item::Repeat(alternative));
        }
        let quoted: Vec<_> = words.iter().map(|word| format!("\"{word}\"")).collect();
        (self.fields[word].kind, self.fields[word].written) =
            (Kind::Choice(words), quoted.join(" | "));
        for id in word + 1..self.fields.len() {
            if self.fields[word + 1..id].iter().any(|other| other.name == self.fields[id].name) {
                self.twins.push(id);
            }
        }
        Ok(())
    }

    /// One line, and the rules under it. `pending` holds the comments above a line.
    fn alternative(
        &mut self,
        word: FieldId,
        slot: usize,
        words: &mut Vec<String>,
        pending: &mut Vec<String>,
    ) -> Parsed<Repeat> {
        let (span, choice) = (self.span(), words.len());
        if choice == MAX_ALTERNATIVES {
            return refuse(
                &span,
                &format!("there are more than {MAX_ALTERNATIVES} alternatives"),
                UNSUPPORTED,
            );
        }
        self.new_word(words, ONE_OF)?;
        self.open(&span, slot)?;
        let (first, mut body) = (self.fields.len(), Block::default());
        if self.eat(",") {
            self.fields_line(&mut body.items, false)?;
        }
        body.fields = first..self.fields.len();
        let comments = pending.drain(..).chain(self.line_end()?).collect();
        self.blank_lines(pending);
        while self.sees("require") {
            self.require(&mut body)?;
            self.line_end()?;
            pending.clear();
            self.blank_lines(pending);
        }
        self.scope.pop();
        let count =
            Expr::compare(Expr::Field(word), Comparison::Equal, Expr::Number(choice as i128));
        let (form, (index, rules, graph)) =
            (Form::Alternative { word, choice }, Default::default());
        Ok(Repeat { count, form, index, body, comments, span, rules, graph })
    }
}
