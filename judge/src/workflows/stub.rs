//! Starter code for a problem.

use crate::build::starter;
use crate::evaluate::{description, undescribed};
use crate::input_spec::{Answers, DIALECTS, Dialect};
use crate::language::{Language, Languages};
use crate::model::{Error, Problem, Result};
use crate::text::{list_names, preview};

/// How many cases, and how much of each, tell whether every instance has an answer of its own.
const SAMPLED_CASES: usize = 10;
const SAMPLED_BYTES: usize = 64 << 10;

/// How starter code is spelled in a row of the table of languages.
pub(super) fn dialect(language: &Language) -> Result<&'static Dialect> {
    DIALECTS.into_iter().find(|dialect| dialect.id == language.id).ok_or_else(|| {
        Error::new(format!("there is no starter code in {}", language.name))
            .help(format!("choose one of {}", list_names(DIALECTS.map(|dialect| dialect.id))))
    })
}

/// The language that was `asked` for, if the problem allows it; else the first that it allows and
/// that has starter code.
pub fn choose_language<'a>(
    problem: &Problem,
    asked: Option<&'a Language>,
    languages: &'a Languages,
) -> Result<&'a Language> {
    let (slug, ids) = (&problem.slug, DIALECTS.map(|dialect| dialect.id));
    let allowed = languages.by_ids(&problem.languages);
    if allowed.is_empty() {
        let help = format!("add --lang with one of {}", list_names(ids));
        return asked.ok_or_else(|| Error::new("starter code needs a language").help(help));
    }
    let offered = match asked {
        Some(asked) => vec![asked],
        None => ids.into_iter().filter_map(|id| languages.by_id(id)).collect(),
    };
    let offered_for =
        |row: &&Language| offered.iter().copied().find(|offer| offer.shares_sources_with(row));
    allowed.iter().find_map(offered_for).ok_or_else(|| {
        let rule = format!("{slug} allows only {}", list_names(&problem.languages));
        match asked {
            Some(_) => Error::new(rule).help("name one of those, or leave out --lang"),
            None => Error::new(format!("{rule}, for which there is no starter code")),
        }
    })
}

pub fn stub(problem: &Problem, language: &Language) -> Result<String> {
    if let Some(interface) =
        problem.function.interface.as_ref().filter(|_| problem.function.has_values())
    {
        return starter(language, interface).ok_or_else(|| {
            Error::new(format!("there is no starter code for a function in {}", language.name))
                .help("choose Python, C++, Java, JavaScript, TypeScript, Go or Rust")
        });
    }
    let dialect = dialect(language)?;
    if problem.is_interactive() {
        return for_dialogue(dialect.id);
    }
    let description =
        description(problem)?.ok_or_else(|| undescribed(problem, "there is no starter code"))?;
    let mut counts = Vec::new();
    for case in problem.cases.iter().take(SAMPLED_CASES) {
        let sample =
            |data| preview(data, SAMPLED_BYTES).map_err(|error| problem.conceal_files(case, error));
        let (input, output) = (sample(&case.input)?, sample(&case.output)?);
        let instances = description.count_instances(&input.text);
        // Instances that run to an end cannot be counted from the start of an input.
        if !output.truncated && (instances.is_some() || !input.truncated) {
            counts.push((instances, output.text.lines().count()));
        }
    }
    let is_line_each = counts.iter().all(|&(instances, lines)| instances == Some(lines));
    let has_several = counts.iter().any(|&(_, lines)| lines > 1);
    let answers = if is_line_each && has_several { Answers::EachInstance } else { Answers::Once };
    Ok(description.stub(dialect, answers, problem.files.output.as_deref()))
}

fn for_dialogue(id: &str) -> Result<String> {
    let stubs = include_str!("dialogue_stubs.toml").parse::<toml::Table>().unwrap_or_default();
    let source = stubs.get(id).and_then(toml::Value::as_str).map(String::from);
    source.ok_or_else(|| Error::new(format!("there is no starter code for a dialogue in {id}")))
}
