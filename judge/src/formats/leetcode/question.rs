//! What the JSON and a page have in common.

use std::path::Path;

use super::answers::value_rules;
use super::describe::describe;
use super::examples::{self, Sample};
use super::refusals::{check_story, custom_driver, refusal};
use super::statement::Statement;
use super::types::replace_innermost;
use crate::formats::foreign::ForeignProblem;
use crate::function::parse_signature;
use crate::input_spec::Description;
use crate::model::{self, CaseKind, Comparison, Data, Error, Interface, Result, Signature, Type};
use crate::text::plural;

const MOST_PARAMETERS: usize = 32;
const MOST_METHODS: usize = 50;

pub struct Question<'a> {
    pub title: &'a str,
    pub statement: &'a Statement,
    pub interface: Interface,
    pub has_python_types: bool,
}

/// Names the file in an error about its question.
pub fn in_file(mut error: Error, file: &Path) -> Error {
    error.message =
        format!("the question in {} cannot be judged: {}", file.display(), error.message);
    error
}

pub fn require_examples(statement: &Statement) -> Result<()> {
    if statement.examples.is_empty() {
        return Err(Error::new("it has no example with an `Input` and an `Output`")
            .help("save the whole statement, in English"));
    }
    Ok(())
}

impl Question<'_> {
    pub fn into_foreign(mut self) -> Result<ForeignProblem> {
        require_examples(self.statement)?;
        self.fit_interface()?;
        check_story(self.statement, &self.interface)?;
        let mut foreign = ForeignProblem::new("leetcode", self.title);
        foreign.add_statement(&self.statement.markdown);
        let samples = self.samples(&mut foreign)?;
        self.add_description(&samples, &mut foreign);
        let rules = value_rules(self.statement, &self.interface);
        if rules.several_answers {
            foreign.note("several answers may be right, and the site keeps the checker that tells");
        }
        foreign.problem.comparison = Comparison::Values(rules);
        foreign.problem.function.interface = Some(self.interface);
        Ok(foreign)
    }

    fn fit_interface(&mut self) -> Result<()> {
        let shown = &self.statement.examples;
        match &mut self.interface {
            Interface::Single { signature, changes } => {
                examples::adopt_names(signature, &shown[0]);
                *changes = changes.or_else(|| examples::changed_argument(signature, shown));
                if signature.result.is_none() && changes.is_none() {
                    return Err(custom_driver("its function has no result, and no list to change"));
                }
            }
            Interface::Class(class) if !(1..=MOST_METHODS).contains(&class.methods.len()) => {
                return Err(refusal(format!("its class must have 1 to {MOST_METHODS} methods")));
            }
            _ => {}
        }
        for signature in signatures(&mut self.interface) {
            if signature.parameters.len() > MOST_PARAMETERS {
                return Err(refusal(format!("it has more than {MOST_PARAMETERS} arguments")));
            }
            // The names go into drivers' sources, so they must be those that a problem file allows.
            *signature = parse_signature(&signature.to_string()).map_err(refusal)?;
        }
        if self.has_python_types {
            examples::refine_python_types(&mut self.interface, self.statement);
        }
        Ok(())
    }

    /// Adds each example that fits as a test.
    fn samples(&self, foreign: &mut ForeignProblem) -> Result<Vec<Sample>> {
        let (mut samples, mut misfits) = (Vec::new(), Vec::new());
        for (index, example) in self.statement.examples.iter().enumerate() {
            let name = format!("example {}", index + 1);
            match examples::sample(example, &self.interface) {
                Ok(sample) => {
                    let [input, output] =
                        [&sample.input, &sample.output].map(|side| Data::bytes(side.clone()));
                    foreign.add_case(&name, CaseKind::Test, input, output);
                    samples.push(sample);
                }
                Err(why) => misfits.push(format!("{name} does not fit the signature ({why})")),
            }
        }
        if samples.is_empty() {
            return Err(custom_driver(&misfits[0]));
        }
        foreign.notes.extend(misfits.iter().map(|misfit| format!("{misfit}, and is left out")));
        Ok(samples)
    }

    fn add_description(&mut self, samples: &[Sample], foreign: &mut ForeignProblem) {
        let Some(draft) = describe(self.statement, &self.interface, self.has_python_types) else {
            return foreign.note("the input has no description: its types cannot be described");
        };
        let parameters =
            signatures(&mut self.interface).into_iter().flat_map(|own| &mut own.parameters);
        for parameter in parameters.filter(|parameter| draft.long.contains(&parameter.name)) {
            replace_innermost(&mut parameter.kind, &Type::Int, &Type::Long);
        }
        if let Err(why) = check_description(&draft.text, &self.interface, samples) {
            return foreign.note(format!("the input has no description: {why}"));
        }
        if draft.unread > 0 {
            let count = plural(draft.unread, "constraint");
            foreign.note(format!("the input description lacks {count}; see its `# unread:` lines"));
        }
        foreign.problem.input.description =
            Some(model::Description { text: draft.text, ..Default::default() });
    }
}

fn check_description(text: &str, interface: &Interface, samples: &[Sample]) -> Result<(), String> {
    let bound = Description::parse(text).and_then(|parsed| match interface {
        Interface::Single { signature, .. } => parsed.of_arguments(&signature.parameters),
        Interface::Class(class) => parsed.of_calls(class),
        Interface::Calls(_) => parsed.of_text(),
    });
    let description = bound.map_err(|mistake| mistake.message)?;
    if samples.iter().any(|sample| description.validate(&sample.input).is_err()) {
        return Err("an example breaks the constraints, as they were read".into());
    }
    Ok(())
}

fn signatures(interface: &mut Interface) -> Vec<&mut Signature> {
    match interface {
        Interface::Single { signature, .. } => vec![signature],
        Interface::Class(class) => {
            class.methods.iter_mut().chain([&mut class.constructor]).collect()
        }
        Interface::Calls(_) => Vec::new(),
    }
}
