//! The third step: which of an upload's programs are graded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::cargo::MANIFEST;
use super::programs::{Kind, Program};
use super::reason::Reason;
use crate::problem::{Matcher, NamedBy, folder_name, has_main_name};
use crate::text::folder_of;

/// Each in turn keeps the programs that fit it, if any do.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Rule {
    /// The file is named after the problem. All such files are graded.
    Name,
    Folder,
    /// It reads standard input.
    Input,
    Main,
    /// Its name has the problem's among other words. All such files are graded.
    Words,
    /// No other lies in a folder above it.
    Top,
    /// No rule was needed.
    Only,
}

/// A program that may be for one problem.
pub struct Entry<'a> {
    pub program: &'a Program<'a>,
    pub slug: &'a str,
    by: Option<NamedBy>,
    /// The folder around it that is named after the problem.
    pub home: Option<&'a Path>,
}

pub struct Chosen<'a> {
    pub entry: Entry<'a>,
    pub rule: Rule,
    /// A `sum_old.py` beside `sum.py` is judged too, but counts only if `--keep` picks it.
    pub is_outranked: bool,
}

#[derive(Default)]
pub struct Choice<'a> {
    pub chosen: Vec<Chosen<'a>>,
    pub left: Vec<(&'a Path, Reason)>,
    /// Those that might as well have been chosen, as nothing named the winner for the problem.
    pub runners_up: Vec<Entry<'a>>,
}

/// `default` is the problem of a program that names none.
pub fn choose<'a>(
    programs: &'a [Program<'a>],
    default: Option<&'a str>,
    matcher: Matcher<'a>,
) -> Choice<'a> {
    let (mut choice, mut by_problem) = (Choice::default(), BTreeMap::<_, Vec<_>>::new());
    for program in programs {
        match Entry::of(program, default, matcher) {
            Ok(entry) => by_problem.entry(entry.slug).or_default().push(entry),
            Err(reason) => choice.left.push((program.main, reason)),
        }
    }
    for mut entries in by_problem.into_values() {
        if entries.iter().any(|entry| !entry.is_last_resort()) {
            let unfit = entries.extract_if(.., |entry| entry.is_last_resort());
            choice.left.extend(unfit.map(|entry| (entry.program.main, why_unfit(entry.program))));
        }
        choice.add(entries);
    }
    choice
}

impl<'a> Choice<'a> {
    /// A program in a folder that is named after the problem has rivals only in that folder.
    fn add(&mut self, entries: Vec<Entry<'a>>) {
        let mut contests = BTreeMap::new();
        for home in entries.iter().map(|entry| entry.home.unwrap_or(Path::new(""))) {
            let rivals =
                || entries.iter().filter(|entry| entry.program.main.starts_with(home)).collect();
            contests.entry(home).or_insert_with(|| narrow(rivals()));
        }
        for entry in entries {
            let (main, (winners, rule)) =
                (entry.program.main, &contests[entry.home.unwrap_or(Path::new(""))]);
            let is_variant = entry.fits(Rule::Words) && entry.fits(Rule::Input);
            let beside = || winners.iter().filter(|winner| folder_of(winner) == folder_of(main));
            if winners.contains(main) {
                match entry.fits(Rule::Name) || entry.fits(Rule::Words) || beside().count() == 1 {
                    true => self.chosen.push(Chosen { entry, rule: *rule, is_outranked: false }),
                    false => self
                        .left
                        .push((main, Reason::SeveralPrograms(beside().map(Into::into).collect()))),
                }
            } else if is_variant {
                self.chosen.push(Chosen { entry, rule: Rule::Words, is_outranked: true });
            } else {
                let (winner, problem) =
                    (winners.first().unwrap_or(&main).into(), entry.slug.into());
                self.left.push((main, Reason::PassedOver { winner, problem, rule: rule.name() }));
                self.runners_up
                    .extend((*rule > Rule::Input && entry.fits(Rule::Input)).then_some(entry));
            }
        }
    }
}

/// The main files that the rules leave, and the last rule that decided anything.
fn narrow<'a>(mut rivals: Vec<&Entry<'a>>) -> (BTreeSet<&'a Path>, Rule) {
    let mut decider = Rule::Only;
    for rule in [Rule::Name, Rule::Folder, Rule::Input, Rule::Main, Rule::Words, Rule::Top] {
        let folders: BTreeSet<_> =
            rivals.iter().map(|entry| folder_of(entry.program.main)).collect();
        let is_top = |entry: &Entry| {
            !entry.program.main.ancestors().skip(2).any(|above| folders.contains(above))
        };
        let fits =
            |entry: &&Entry| if rule == Rule::Top { is_top(entry) } else { entry.fits(rule) };
        let fitting: Vec<_> = rivals.iter().copied().filter(fits).collect();
        let names_problem = [Rule::Name, Rule::Folder, Rule::Words].contains(&rule);
        if !fitting.is_empty() && (names_problem || fitting.len() < rivals.len()) {
            (rivals, decider) = (fitting, rule);
            if [Rule::Name, Rule::Words].contains(&rule) {
                break;
            }
        }
    }
    (rivals.iter().map(|entry| entry.program.main).collect(), decider)
}

impl<'a> Entry<'a> {
    fn of(
        program: &'a Program<'a>,
        default: Option<&'a str>,
        matcher: Matcher<'a>,
    ) -> Result<Self, Reason> {
        let named = match &program.named {
            // A unit test names a problem without answering it.
            Ok(Some(named)) if program.kind == Kind::UnitTest && Some(named.slug) != default => {
                return Err(Reason::UnitTest);
            }
            Err(error) if program.kind == Kind::Whole => {
                return Err(Reason::Trouble(error.clone()));
            }
            named => named.clone().unwrap_or_default(),
        };
        let slug = named.map(|named| named.slug).or(default).ok_or_else(|| match program.kind {
            Kind::Whole | Kind::Fragment if !program.main.ends_with(MANIFEST) => Reason::NoProblem,
            _ => why_unfit(program),
        })?;
        if let Some(chosen) = matcher.chosen_slug().filter(|chosen| *chosen != slug) {
            return Err(Reason::OtherProblem { named: slug.into(), chosen: chosen.into() });
        }
        let is_home = |folder: &&Path| matches!(matcher.in_name(&folder_name(folder)), Ok(Some(named)) if named.slug == slug);
        let home = program.main.ancestors().skip(1).find(is_home);
        Ok(Self { program, slug, by: named.map(|named| named.by), home })
    }

    fn fits(&self, rule: Rule) -> bool {
        let Program { main, kind, reads_input, .. } = *self.program;
        match rule {
            Rule::Name => {
                self.by == Some(NamedBy::Name) || self.by == Some(NamedBy::Module) && reads_input
            }
            Rule::Folder => self.by == Some(NamedBy::Folder),
            Rule::Input => reads_input && kind == Kind::Whole,
            Rule::Main => has_main_name(main) || main.ends_with(MANIFEST),
            Rule::Words => self.by == Some(NamedBy::Words),
            Rule::Top | Rule::Only => true,
        }
    }

    /// An answer that lacks its `main` fails to build, and no other program takes its place.
    fn is_last_resort(&self) -> bool {
        match self.program.kind {
            Kind::Whole => false,
            Kind::Fragment => !self.fits(Rule::Name),
            Kind::UnitTest | Kind::Unknown => true,
        }
    }
}

fn why_unfit(program: &Program) -> Reason {
    match program.kind {
        Kind::UnitTest => Reason::UnitTest,
        Kind::Unknown => Reason::NoProgram,
        Kind::Whole | Kind::Fragment => Reason::Unused,
    }
}

impl Rule {
    /// As reports and the manual call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Folder => "folder",
            Self::Input => "input",
            Self::Main => "main",
            Self::Words => "words",
            Self::Top => "top",
            Self::Only => "only",
        }
    }
}
