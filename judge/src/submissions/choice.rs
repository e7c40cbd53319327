//! The third step: which of an upload's programs are graded.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::programs::{Kind, Program};
use crate::model::Reason;
use crate::problem::{Matcher, NamedBy, folder_name};
use crate::source::cargo::MANIFEST;
use crate::text::folder_of;

/// Of the programs that tie, in a message.
const MOST_NAMED: usize = 5;

/// Each in turn keeps the programs that fit it, if any do. Reports and the manual use these names.
#[derive(Clone, Copy, PartialEq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Rule {
    /// The file is named after the problem. All such files are graded.
    Name,
    /// Its folder is named after the problem.
    Folder,
    /// Its name has the problem's among other words, and it reads input. All such files are graded.
    Words,
    /// It is called `main` or the like, and no other such file lies in a folder above it.
    Main,
    /// It reads standard input.
    Input,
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

/// The main files that the rules leave of some rivals, and the last rule that decided anything.
struct Contest<'a> {
    winners: BTreeSet<&'a Path>,
    rule: Rule,
    /// Whether there are several, and nothing says that each is an answer.
    is_tie: bool,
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
        for entry in &entries {
            let rivals = entries.iter().filter(|rival| rival.main().starts_with(entry.arena()));
            contests.entry(entry.arena()).or_insert_with(|| Contest::among(rivals.collect()));
        }
        for entry in entries {
            let contest = &contests[entry.arena()];
            if !contest.winners.contains(entry.main()) {
                self.add_loser(entry, contest);
            } else if contest.is_tie {
                let tied = contest.winners.iter().take(MOST_NAMED).map(PathBuf::from).collect();
                self.left.push((entry.main(), Reason::SeveralPrograms(tied)));
                self.runners_up.push(entry);
            } else {
                self.chosen.push(Chosen { entry, rule: contest.rule, is_outranked: false });
            }
        }
    }

    fn add_loser(&mut self, entry: Entry<'a>, Contest { winners, rule, .. }: &Contest) {
        let is_complete = entry.program.is_complete();
        if is_complete && entry.by == Some(NamedBy::Words) {
            return self.chosen.push(Chosen { entry, rule: Rule::Words, is_outranked: true });
        }
        let winner = winners.first().map(PathBuf::from).unwrap_or_default();
        let is_runner_up = is_complete && *rule == Rule::Main;
        let (problem, rule) = (entry.slug.into(), rule.to_string());
        self.left.push((entry.main(), Reason::PassedOver { winner, problem, rule, is_runner_up }));
        if is_runner_up {
            self.runners_up.push(entry);
        }
    }
}

impl<'a> Contest<'a> {
    fn among(mut rivals: Vec<&Entry<'a>>) -> Self {
        let mut decider = Rule::Only;
        for rule in [Rule::Name, Rule::Folder, Rule::Words, Rule::Main, Rule::Input] {
            let folders = main_folders(&rivals);
            let mut fitting = rivals.clone();
            fitting.retain(|entry| entry.fits(rule, &folders));
            let names_problem = rule.grades_all() || rule == Rule::Folder;
            if !fitting.is_empty() && (names_problem || fitting.len() < rivals.len()) {
                (rivals, decider) = (fitting, rule);
            }
            if decider.grades_all() {
                break;
            }
        }
        // `v1/main.py` and `v2/main.py` are two versions.
        let are_versions = main_folders(&rivals).len() == rivals.len();
        let is_tie = rivals.len() > 1 && !decider.grades_all() && !are_versions;
        Self { winners: rivals.iter().map(|entry| entry.main()).collect(), rule: decider, is_tie }
    }
}

fn main_folders<'a>(entries: &[&Entry<'a>]) -> BTreeSet<&'a Path> {
    let mains = entries.iter().filter(|entry| entry.program.is_main());
    mains.map(|entry| folder_of(entry.main())).collect()
}

impl<'a> Entry<'a> {
    fn of(
        program: &'a Program<'a>,
        default: Option<&'a str>,
        matcher: Matcher<'a>,
    ) -> Result<Self, Reason> {
        let is_answer = matches!(program.kind, Kind::Whole | Kind::Fragment)
            && !program.main.ends_with(MANIFEST);
        let named = match program.named.clone() {
            Err(error) if is_answer => return Err(Reason::Trouble(error)),
            named => named.unwrap_or_default(),
        };
        let slug = match named.map(|named| named.slug).or(default) {
            None if is_answer => return Err(Reason::NoProblem),
            // A unit test names a problem without answering it.
            Some(slug) if program.kind != Kind::UnitTest || default == Some(slug) => slug,
            _ => return Err(why_unfit(program)),
        };
        let by = named.map(|named| named.by);
        if !matcher.is_wanted(slug) {
            let is_sure = match by {
                Some(NamedBy::Words) => false,
                Some(NamedBy::Folder) => program.is_main(),
                _ => true,
            };
            return Err(Reason::OtherProblem { named: slug.into(), is_sure });
        }
        let slug_of =
            |folder: &Path| Some(matcher.in_name_or_label(&folder_name(folder)).ok()??.slug);
        let home = program.main.ancestors().skip(1).find(|folder| slug_of(folder) == Some(slug));
        Ok(Self { program, slug, by, home })
    }

    pub fn main(&self) -> &'a Path {
        self.program.main
    }

    /// The folder in which it has rivals.
    fn arena(&self) -> &'a Path {
        self.home.unwrap_or(Path::new(""))
    }

    /// `folders` are those in which it or a rival is called `main`.
    fn fits(&self, rule: Rule, folders: &BTreeSet<&Path>) -> bool {
        let is_by = |wanted| self.by == Some(wanted);
        match rule {
            Rule::Name => {
                is_by(NamedBy::Name) || is_by(NamedBy::Module) && self.program.reads_input
            }
            Rule::Folder => is_by(NamedBy::Folder),
            Rule::Words => is_by(NamedBy::Words) && self.program.is_complete(),
            Rule::Main => {
                let mut above = self.main().ancestors().skip(2);
                self.program.is_main() && !above.any(|folder| folders.contains(folder))
            }
            Rule::Input => self.program.is_complete(),
            Rule::Only => true,
        }
    }

    /// An answer that lacks its `main` fails to build, and no other program takes its place.
    fn is_last_resort(&self) -> bool {
        match self.program.kind {
            Kind::Whole => false,
            Kind::Fragment => self.by != Some(NamedBy::Name),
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
    fn grades_all(self) -> bool {
        matches!(self, Self::Name | Self::Words)
    }
}
