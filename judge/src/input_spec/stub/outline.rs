//! Walks a description and has a language spell each step.

use super::dialect::Dialect;
use super::names::{self, Names};
use super::read::{Count, Ending, Loop, Read, Type, Variable};
use super::template::Needs;
use super::variables::dims;
use crate::input_spec::description::{Block, Field, Form, Item, Repeat, Role};
use crate::input_spec::expr::FieldId;
use crate::input_spec::stages::Description;

/// More than the repeats and dimensions that can lie around one value.
const INDEXES: usize = 12;

/// What a stub prints, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answers {
    /// A placeholder, at the end.
    Once,
    /// In each round of the outer repeat, if the input is nothing but instances and their count or end.
    EachInstance,
    /// The sum of `a` and `b`, which must be all that the input holds.
    Sum,
}

impl Description {
    /// A program that reads the whole input and prints a placeholder: to the file `output`, if there is one.
    pub fn stub(&self, dialect: &Dialect, answers: Answers, output: Option<&str>) -> String {
        let mut names = Names::new(dialect);
        let file_placeholder = output.and(dialect.file_placeholder);
        if file_placeholder.is_some() {
            names.claim("output");
        }
        let mut variables = self.variables(dialect, &mut names);
        let mut answer = file_placeholder.unwrap_or(dialect.placeholder);
        if answers == Answers::Sum {
            answer = dialect.sum;
            variables.iter_mut().for_each(|variable| variable.is_used = true);
        }
        let mut needs = Needs {
            strings: variables.iter().any(|variable| variable.length.is_some()),
            placeholder: answers != Answers::Sum,
            open_output: output.map(|file| (dialect.open_output)(&(dialect.literal)(file))),
            ..Needs::default()
        };
        for (field, variable) in self.fields.iter().zip(&variables) {
            if self.is_rest(field) {
                needs.rests.push(variable.of);
                needs.types.push(Type::Line);
            } else if matches!(field.role, Role::Value | Role::Word) {
                needs.types.push(variable.of);
            }
            needs.skip_space |= variable.of == Type::Line && !field.starts_line;
        }
        self.note_needs(&self.root, &mut needs);
        let is_each = answers == Answers::EachInstance && self.instance_count().is_some();
        let mut outline = Outline {
            description: self,
            dialect,
            variables: &variables,
            indexes: &names.indexes(INDEXES),
            reads_lines: needs.types.contains(&Type::Line),
            answer,
            answer_depth: usize::from(is_each),
            body: String::new(),
        };
        outline.block(&self.root, 0, false);
        needs.fill(dialect, outline.body.trim_end())
    }

    /// Whether it is a list of all the words that are left on its line.
    fn is_rest(&self, field: &Field) -> bool {
        field.is_uncounted(&self.fields) && !field.is_packed()
    }

    fn note_needs(&self, block: &Block, needs: &mut Needs) {
        for repeat in block.repeats() {
            needs.strings |= matches!(repeat.form, Form::Alternative { .. });
            if let Form::Until { sentinel, .. } = &repeat.form {
                needs.at_end = true;
                needs.skip_line |= sentinel.is_some();
                // A reader of words steps over white space before it looks ahead.
                if sentinel.as_ref().is_some_and(|line| line.is_empty() || line.starts_with(' '))
                    || !self.starts_with_value(&repeat.body)
                {
                    needs.types.push(Type::Line);
                }
            }
            self.note_needs(&repeat.body, needs);
        }
    }

    fn starts_with_value(&self, block: &Block) -> bool {
        let Some(&Item::Field(id)) = block.items.first() else { return false };
        let field = &self.fields[id];
        field.is_written() && field.dims.iter().all(|dim| dim.extent(&self.fields).low > 0)
    }
}

struct Outline<'a> {
    description: &'a Description,
    dialect: &'a Dialect,
    variables: &'a [Variable],
    indexes: &'a [String],
    /// Whether the program reads whole lines anywhere, and so must keep track of line ends.
    reads_lines: bool,
    answer: &'static str,
    answer_depth: usize,
    body: String,
}

impl<'a> Outline<'a> {
    fn block(&mut self, block: &'a Block, depth: usize, inline: bool) {
        let (fields, dialect) = (&self.description.fields, self.dialect);
        let (mut line, mut releases) = (Vec::new(), Vec::new());
        for (slot, item) in block.items.iter().enumerate() {
            let is_length =
                |item: &&Item| matches!(item, Item::Field(id) if fields[*id].role == Role::Length);
            let next = block.items[slot + 1..].iter().find(|item| !is_length(item));
            match item {
                Item::Field(id) if fields[*id].is_written() => {
                    let (field, read) = (&fields[*id], self.read(*id, depth, inline));
                    self.comments(depth, &field.comments);
                    let is_unfinished = field.ends_line && !read.is_grid && read.of != Type::Line;
                    releases.extend((dialect.release)(&read));
                    if field.role == Role::Word {
                        // The alternative that it names reads the rest of its line.
                        self.write(depth, dialect.split_line.map(|split| split(self.reads_lines)));
                        self.write(depth, (dialect.read)(&[Read { inline: true, ..read }]));
                        continue;
                    }
                    if self.description.is_rest(field) {
                        let split = dialect.split_line.filter(|_| !inline);
                        self.write(depth, split.map(|split| split(false)));
                        let before = line.drain(..).map(|read| Read { inline: true, ..read });
                        let before = Vec::from_iter(before);
                        let before = (!before.is_empty()).then(|| (dialect.read)(&before));
                        self.write(depth, before.into_iter().flatten());
                        self.write(depth, [(dialect.read_rest)(&read)]);
                        continue;
                    }
                    line.push(read);
                    if field.ends_line
                        || !matches!(next, Some(Item::Field(id)) if !fields[*id].starts_line)
                    {
                        self.write(depth, (dialect.read)(&std::mem::take(&mut line)));
                        self.write(depth, self.finish_line().filter(|_| is_unfinished));
                    }
                }
                Item::Repeat(repeat @ Repeat { form: Form::Alternative { word, choice }, .. }) => {
                    let words = fields[*word].kind.words();
                    let literal = (dialect.literal)(&words[*choice]);
                    let branch = (dialect.branch)(&self.variables[*word].name, &literal);
                    let otherwise = if *choice == 0 { "" } else { dialect.otherwise };
                    self.write(depth, [format!("{otherwise}{branch}")]);
                    self.comments(depth + 1, &repeat.comments);
                    self.block(&repeat.body, depth + 1, true);
                    if repeat.body.fields.is_empty() {
                        self.write(depth + 1, self.finish_line().or(dialect.empty_block));
                    }
                    self.write(depth, dialect.close.filter(|_| choice + 1 == words.len()));
                }
                Item::Repeat(repeat) => self.repeat(repeat, depth),
                Item::Field(_) | Item::Require(_) => {}
            }
        }
        if depth == self.answer_depth {
            self.body.push('\n');
            self.write(depth, [self.answer]);
        }
        self.write(depth, releases);
    }

    fn read(&self, id: FieldId, depth: usize, inline: bool) -> Read<'a> {
        let (field, variables) = (&self.description.fields[id], self.variables);
        let is_grid = field.dims.len() == 2;
        let row_end = self.finish_line().filter(|_| is_grid && variables[id].of != Type::Line);
        let dims = dims(field).iter().enumerate().map(|(level, expr)| Loop {
            count: Count { expr, variables },
            index: &self.indexes[depth + level],
            name: None,
            row_end: row_end.filter(|_| level == 0),
        });
        Read {
            variable: &variables[id],
            dims: dims.collect(),
            is_grid,
            starts_line: field.starts_line,
            inline,
            may_be_empty: field.may_be_empty(&self.description.fields),
        }
    }

    fn repeat(&mut self, repeat: &'a Repeat, depth: usize) {
        self.comments(depth, &repeat.comments);
        let (dialect, variables, inline) = (self.dialect, self.variables, repeat.is_inline());
        let name = repeat.index.map(|id| variables[id].name.as_str());
        let head = if let Form::Until { sentinel, .. } = &repeat.form {
            let [at_end, skip_line] = dialect.lookahead;
            let skip = |line: &String| format!("{skip_line}({})", (dialect.literal)(line));
            let calls = [format!("{at_end}()")].into_iter().chain(sentinel.iter().map(skip));
            match name {
                Some(index) => (dialect.counted_until)(index, &Ending(calls.collect())),
                None => (dialect.until)(&Ending(calls.collect())),
            }
        } else {
            let count = Count { expr: &repeat.count, variables };
            let index = name.unwrap_or(&self.indexes[depth]);
            (dialect.repeat)(&Loop { count, index, name, row_end: None })
        };
        self.write(depth, dialect.split_line.filter(|_| inline).map(|split| split(false)));
        self.write(depth, [head]);
        self.block(&repeat.body, depth + 1, inline);
        self.write(depth, dialect.close);
        self.write(depth, self.finish_line().filter(|_| inline));
    }

    fn finish_line(&self) -> Option<&'static str> {
        self.dialect.finish_line.filter(|_| self.reads_lines)
    }

    fn comments(&mut self, depth: usize, comments: &[String]) {
        for comment in comments {
            self.write(depth, [format!("{} {}", self.dialect.comment, names::comment(comment))]);
        }
    }

    fn write(&mut self, depth: usize, code: impl IntoIterator<Item = impl AsRef<str>>) {
        for piece in code {
            for line in piece.as_ref().lines() {
                let statement = line.trim_start_matches('\t');
                let levels = self.dialect.depth + depth + line.len() - statement.len();
                self.body += &format!("{}{statement}\n", self.dialect.indent.repeat(levels));
            }
        }
    }
}
