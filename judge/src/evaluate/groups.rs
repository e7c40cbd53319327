//! The cases of an evaluation, and the groups that they belong to.

use std::ops::Deref;
use std::path::Path;

use super::Judge;
use super::description::{GroupRule, description, group_rules};
use crate::cache::Key;
use crate::input_spec::Description;
use crate::model::{Case, Error, Group, KIB, Members, Problem, Result};
use crate::text::{lossy, read_all, shell_quote};

/// The groups of a larger input are remembered, as checking it takes longer than most runs.
const QUICKLY_CHECKED: u64 = 16 * KIB;

pub struct Cases {
    list: Vec<Case>,
    /// Only all of a problem's cases, each with all its groups, give points.
    pub(super) is_whole: bool,
}

impl Cases {
    /// The problem's cases and then the `fresh` ones. It is an error if a group has none of them.
    pub fn all(judge: &Judge, problem: &Problem, fresh: &[Case]) -> Result<Self> {
        let mut list = [&problem.cases, fresh].concat();
        if list.is_empty() {
            problem.require_cases()?;
        }
        if !problem.groups.is_empty() {
            list = with_groups(judge, problem, &list)?;
        }
        let has_case = |group: &Group| list.iter().any(|case| case.groups.contains(&group.name));
        match problem.groups.iter().find(|group| !has_case(group)) {
            Some(empty) => Err(has_no_case(empty, &problem.slug)),
            None => Ok(Self { list, is_whole: true }),
        }
    }

    pub fn some(list: Vec<Case>) -> Self {
        Self { list, is_whole: false }
    }

    /// `names` are for the first of them, in their order.
    pub fn renamed(mut self, names: Vec<String>) -> Self {
        for (case, name) in self.list.iter_mut().zip(names) {
            case.name = name;
        }
        self
    }
}

impl Deref for Cases {
    type Target = [Case];

    fn deref(&self) -> &[Case] {
        &self.list
    }
}

fn with_groups(judge: &Judge, problem: &Problem, cases: &[Case]) -> Result<Vec<Case>> {
    let description = description(problem)?;
    let rules = group_rules(problem, description.as_ref())?;
    let text = problem.input.description.as_ref().map(|written| &written.text);
    let settings = (text, Vec::from_iter(problem.groups.iter().map(Group::rule)), problem.raw);
    let (cache, key) = (&judge.builder.cache, Key::new("groups").with(format!("{settings:?}")));
    let is_large = |file: &Path| file.metadata().is_ok_and(|file| file.len() > QUICKLY_CHECKED);
    let rules_met = |case: &Case| {
        let Some(description) = description.as_ref().filter(|_| !rules.is_empty()) else {
            return Ok(Vec::new());
        };
        let large = case.input.path().filter(|file| is_large(file));
        let key = large.map(|file| key.clone().with_stamp(file));
        if let Some(met) = key.iter().find_map(|key| cache.notes(key).pop()) {
            return Ok(met);
        }
        met_by(case, problem, description, &rules)
            .inspect(|met| key.iter().for_each(|key| cache.add_note(key, met)))
    };
    judge.map(cases, |case| {
        let met = rules_met(case)?;
        let own = problem.groups.iter().enumerate().filter(|(place, group)| match group.members {
            Members::Listed => case.groups.contains(&group.name),
            Members::All => true,
            Members::Meeting(_) => met.contains(place),
        });
        Ok(Case { groups: own.map(|(_, group)| group.name.clone()).collect(), ..case.clone() })
    })
}

/// The places of the groups whose rules the case meets.
fn met_by(
    case: &Case,
    problem: &Problem,
    whole: &Description,
    rules: &[GroupRule],
) -> Result<Vec<usize>> {
    let input = read_all(&case.input).map_err(|error| problem.conceal_files(case, error))?;
    let (input, slug) = (lossy(&input), &problem.slug);
    if whole.validate(&input).is_err() {
        return Err(problem.error_about(case, |name| {
            let message = format!(
                "the input of `{name}` does not fit the description of {slug}, so its groups are not known"
            );
            Error::new(message).help(format!("`judge verify {}` shows where", shell_quote(slug)))
        }));
    }
    let met = rules.iter().filter(|rule| rule.description.validate(&input).is_ok());
    Ok(met.map(|rule| rule.group).collect())
}

fn has_no_case(Group { name, members, .. }: &Group, slug: &str) -> Error {
    let help = match members {
        Members::Listed => format!(
            "give it a rule, such as `require = true` for every case; or give cases `groups = [{name:?}]`"
        ),
        _ => format!("correct its rule, or add cases with `judge harden {}`", shell_quote(slug)),
    };
    Error::new(format!("the group `{name}` of {slug} has no case")).help(help)
}
