//! Finds each author among the students. What is not sure is said, and never settled.

use std::collections::{BTreeSet, HashMap};

use super::index::{Index, Students};
use super::names::{are_one, has_word_of};
use crate::model::{GradeReport, Portfolio, Roster, Site, Student};
use crate::text::{is_number, list_names, plural};

/// Whose work an author's is, or may be.
pub struct Claim<'a> {
    pub author: &'a str,
    /// Whether a course site has named the author.
    pub has_id: bool,
    pub students: Students,
    pub by: By,
    pub mismatch: Option<Mismatch>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum By {
    /// The id that the roster's own site gives.
    SiteId,
    /// Canvas has a team's name in a file's name, with the id of one member.
    TeamsMember,
    /// The team that Moodle's worksheet gives.
    Team,
    /// A name, a login, or an id in a table of the teacher's own.
    Name,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mismatch {
    NoStudent,
    SeveralStudents,
    SeveralAuthors,
    OtherId,
    OtherName,
}

struct Search<'a> {
    roster: &'a Roster,
    index: &'a Index,
    /// Whether a name is not enough for an author who has an id.
    ids_are_final: bool,
    /// What the names of GitHub Classroom's repositories start with.
    repository_prefix: Option<&'a str>,
}

pub fn claims<'a>(roster: &Roster, index: &Index, report: &'a GradeReport) -> Vec<Claim<'a>> {
    let authors = report.by_author();
    let mut all_ids = authors.values().flat_map(|work| work.ids());
    let prefixes = authors.keys().filter_map(|author| Some(index.with_repository(author)?.0));
    let search = Search {
        roster,
        index,
        // A Canvas user has one id for good. A Moodle participant has one for each assignment.
        ids_are_final: matches!(roster.site, Site::Canvas { .. })
            && all_ids.any(|id| !index.with_id(id).is_empty()),
        // `hw3-sam-lee` is not `lee`'s, if the others start with `hw3`.
        repository_prefix: prefixes.min_by_key(|prefix| prefix.len()),
    };
    let claim =
        |(author, work): (&&'a str, &Portfolio<'a>)| search.claim(author, &work.ids().collect());
    let mut claims: Vec<_> = authors.iter().map(claim).collect();
    contest(&mut claims);
    claims
}

impl Search<'_> {
    fn claim<'a>(&self, author: &'a str, ids: &BTreeSet<&str>) -> Claim<'a> {
        let has_id = !ids.is_empty();
        let claim = |students, by, mismatch| Claim { author, has_id, students, by, mismatch };
        let name = ids.iter().find_map(|id| author.strip_suffix(&format!(" ({id})")));
        let name = name.unwrap_or(author);

        // The number beside a team's name is the team's own, and may be any student's too.
        let team = self.index.in_team(name);
        if !team.is_empty() {
            let teams = BTreeSet::from_iter(team.iter().map(|&place| &self.student(place).team));
            return claim(team, By::Team, (teams.len() > 1).then_some(Mismatch::SeveralStudents));
        }

        let with_id: Students = ids.iter().flat_map(|id| self.index.with_id(id)).collect();
        let named = self.named(name);
        if with_id.is_empty() {
            let has_other_id = self.ids_are_final && ids.iter().any(|id| is_number(id));
            let mismatch = unless_one(&named).or(has_other_id.then_some(Mismatch::OtherId));
            return claim(named, By::Name, mismatch);
        }
        let is_named = |fits: fn(&str, &str) -> bool| {
            let mut names = with_id.iter().map(|&place| &self.student(place).name);
            !with_id.is_disjoint(&named) || names.any(|own| own.is_empty() || fits(name, own))
        };
        let mismatch = unless_one(&with_id);
        match self.roster.site {
            Site::Canvas { .. } if is_named(are_one) => claim(with_id, By::SiteId, mismatch),
            Site::Canvas { .. } => claim(with_id, By::TeamsMember, mismatch),
            // A table's ids may be of another kind than those in the files' names, and equal by chance.
            Site::None if with_id.is_disjoint(&named) && !named.is_empty() => {
                claim(&with_id | &named, By::Name, Some(Mismatch::SeveralStudents))
            }
            _ if !is_named(has_word_of) => claim(with_id, By::Name, Some(Mismatch::OtherName)),
            Site::Moodle(_) => claim(with_id, By::SiteId, mismatch),
            Site::None => claim(with_id, By::Name, mismatch),
        }
    }

    /// Those who have it as an id or as a name, or whose repository it is.
    fn named(&self, name: &str) -> Students {
        let (with_id, with_name) = (self.index.with_id(name), self.index.with_name(name));
        if !with_id.is_empty() {
            return if with_id.is_disjoint(&with_name) { &with_id | &with_name } else { with_id };
        }
        match self.index.with_repository(name) {
            Some((prefix, owners)) if Some(prefix) == self.repository_prefix => {
                &owners | &with_name
            }
            _ => with_name,
        }
    }

    fn student(&self, place: usize) -> &Student {
        &self.roster.students[place]
    }
}

fn unless_one(students: &Students) -> Option<Mismatch> {
    match students.len() {
        0 => Some(Mismatch::NoStudent),
        1 => None,
        _ => Some(Mismatch::SeveralStudents),
    }
}

/// Of the authors who fit one student, only one that the site itself has named stays matched.
fn contest(claims: &mut [Claim]) {
    let mut rivals: HashMap<usize, Vec<usize>> = HashMap::new();
    for (number, claim) in claims.iter().enumerate().filter(|(_, claim)| claim.mismatch.is_none()) {
        for &student in &claim.students {
            rivals.entry(student).or_default().push(number);
        }
    }
    for mut rivals in rivals.into_values().filter(|rivals| rivals.len() > 1) {
        if rivals.iter().filter(|&&number| claims[number].by != By::Name).count() == 1 {
            rivals.retain(|&number| claims[number].by == By::Name);
        }
        for number in rivals {
            claims[number].mismatch = Some(Mismatch::SeveralAuthors);
        }
    }
}

impl Mismatch {
    pub fn reason(self, students: &[String]) -> String {
        let names = list_names(students);
        match self {
            Self::NoStudent => "no student has this id or name".into(),
            Self::SeveralStudents => {
                format!("it fits {}: {names}", plural(students.len(), "student"))
            }
            Self::SeveralAuthors => format!("another author's work fits {names} too"),
            Self::OtherId => format!("it has the name of {names}, but another id"),
            Self::OtherName => format!("it has the id of {names}, but another name"),
        }
    }
}
