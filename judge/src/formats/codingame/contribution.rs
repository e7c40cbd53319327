//! What the JSON and the page have in common.

use std::time::Duration;

use super::{markup, solution, stub};
use crate::formats::foreign::{ForeignProblem, one_line};
use crate::input_spec::Description;
use crate::model::{CaseKind, Data, MIB};
use crate::text::tidy;

/// A contribution states no limits, and our defaults are too tight for some authors' own solutions.
const TIME: Duration = Duration::from_secs(5);
const MEMORY: u64 = 768 * MIB;

#[derive(Default)]
pub struct Contribution<'a> {
    pub title: &'a str,
    pub author: &'a str,
    pub handle: &'a str,
    /// The goal, the input, the output and the constraints.
    pub sections: [&'a str; 4],
    pub difficulty: &'a str,
    pub tags: Vec<&'a str>,
    pub cases: Vec<Case<'a>>,
    pub language: &'a str,
    pub solution: &'a str,
    pub stub: &'a str,
}

pub struct Case<'a> {
    pub name: &'a str,
    pub kind: CaseKind,
    pub input: String,
    pub output: String,
}

impl Contribution<'_> {
    pub fn into_foreign(self) -> ForeignProblem {
        let mut foreign = ForeignProblem::new("codingame", self.title);
        (foreign.problem.limits.time, foreign.problem.limits.memory) = (TIME, MEMORY);
        foreign.problem.difficulty = self.difficulty.trim().parse().ok();
        let tags = self.tags.iter().map(|tag| one_line(tag).to_lowercase());
        foreign.problem.tags = tags.filter(|tag| !tag.is_empty()).collect();
        let credit = [(", by ", self.author), ("; contribution ", self.handle)];
        let credit = credit.iter().filter(|it| !it.1.is_empty());
        let credit: String =
            credit.map(|(lead, name)| format!("{lead}{}", one_line(name))).collect();
        foreign.problem.source = Some(format!("CodinGame{credit}"));

        let headings = ["", "## Input\n\n", "## Output\n\n", "## Constraints\n\n"];
        let sections = headings.iter().zip(self.sections).filter(|it| !it.1.trim().is_empty());
        let section = |(heading, text)| format!("{heading}{}\n\n", markup::to_markdown(text));
        foreign.add_statement(&sections.map(section).collect::<String>());

        solution::add(&mut foreign, self.language.trim(), self.solution);
        let description = describe(self.stub, &mut foreign);
        let fits = |input: &str| description.as_ref().is_none_or(|it| it.validate(input).is_ok());
        let mut unfit = None;
        for case in &self.cases {
            let (mut input, output) = (tidy(&case.input), tidy(&case.output));
            // A last line that is empty may have no newline of its own, and a solver must read it.
            if !fits(&input) && fits(&format!("{input}\n")) {
                input.push('\n');
            }
            unfit = unfit.or_else(|| (!fits(&input)).then(|| one_line(case.name)));
            foreign.add_case(case.name, case.kind, Data::bytes(input), Data::bytes(output));
        }
        foreign.notes.extend(unfit.map(|name| {
            format!("the stub does not fit the input of `{name}`; `judge verify` says where")
        }));
        foreign
    }
}

fn describe(stub: &str, foreign: &mut ForeignProblem) -> Option<Description> {
    let parsed = stub::translate(stub).and_then(|text| {
        let description = Description::parse(&text).and_then(Description::of_text);
        Ok((description.map_err(|mistake| mistake.message)?, text))
    });
    let (description, text) =
        parsed.map_err(|why| foreign.note(format!("the input has no description: {why}"))).ok()?;
    foreign.problem.input.description =
        Some(crate::model::Description { text, ..Default::default() });
    Some(description)
}
