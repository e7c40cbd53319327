//! The assignment's problems, and each student's standing in them.

use std::collections::{BTreeMap, BTreeSet};

use super::column::Column;
use super::{Doubt, GradeReport, GradedProblem, Row, Standing, Verdict};

pub struct Gradebook<'a> {
    /// Those that were stated, or else all that anyone handed in.
    pub problems: Vec<&'a GradedProblem>,
    /// Those among them that were stated, or that more than half of the authors handed in.
    pub assigned: BTreeSet<&'a str>,
    /// Whether `problems` are the whole assignment and no more, so that they have a total.
    pub has_total: bool,
    has_roster: bool,
    /// The roster's students in its order, and then the authors who are not among them.
    pub rows: Vec<Row<'a>>,
}

impl GradeReport {
    pub fn gradebook(&self) -> Gradebook<'_> {
        let problems: Vec<_> =
            self.problems.iter().filter(|problem| self.may_count(&problem.slug)).collect();
        let assigned = self.assigned();
        let is_whole_set = self.unanswered.is_empty() && assigned.len() == problems.len();
        let has_total = self.shard.is_none() && (!self.assignment.is_empty() || is_whole_set);
        let mut rows = self.rows();
        for problem in &problems {
            let column = Column::new(self, problem, assigned.contains(&*problem.slug));
            for row in &mut rows {
                row.standings.push(column.standing(row));
            }
        }
        Gradebook { problems, assigned, has_total, has_roster: !self.students.is_empty(), rows }
    }

    /// JE if the judge fell short, else the first failure. What needs a person counts as not compiling.
    pub fn verdict(&self) -> Verdict {
        if self.roster.submissions == 0 {
            return Verdict::JudgeError;
        }
        let needs_person = self.unplaced.iter().any(|file| file.missed)
            || !self.unmatched.is_empty()
            || self.gradebook().rows.iter().any(Row::needs_person);
        let verdicts = self.submissions.iter().map(|submission| submission.run.verdict);
        Verdict::overall(verdicts.chain(needs_person.then_some(Verdict::CompileError)))
    }

    fn assigned(&self) -> BTreeSet<&str> {
        if !self.assignment.is_empty() {
            return self.assignment.iter().map(String::as_str).collect();
        }
        let mut authors = BTreeMap::<&str, BTreeSet<&str>>::new();
        for submission in self.submissions.iter().chain(&self.set_aside) {
            authors.entry(&submission.run.problem).or_default().insert(&submission.author);
        }
        let everyone = BTreeSet::from_iter(authors.values().flatten()).len();
        authors.retain(|_, own| 2 * own.len() > everyone);
        authors.into_keys().collect()
    }
}

impl<'a> Gradebook<'a> {
    /// A row's standing in the whole assignment.
    pub fn total(&self, row: &Row) -> Standing {
        if !self.has_total {
            return Standing::NeedsPerson(Doubt::Assignment);
        }
        let add = |total, standing: &Standing| match (total, standing.clone()) {
            (Standing::NeedsPerson(doubt), _) | (_, Standing::NeedsPerson(doubt)) => {
                Standing::NeedsPerson(doubt)
            }
            (Standing::Known(sum), Standing::Known(points)) => Standing::Known(sum + points),
            (Standing::NothingHandedIn, other) | (other, Standing::NothingHandedIn) => other,
        };
        row.standings.iter().fold(Standing::NothingHandedIn, add)
    }

    pub fn worth(&self) -> f64 {
        self.problems.iter().fold(0.0, |sum, problem| sum + problem.worth())
    }

    pub fn slugs(&self) -> Vec<&'a str> {
        self.problems.iter().map(|problem| problem.slug.as_str()).collect()
    }

    /// With a roster, an author who is not on it gets no line in the gradebook.
    pub fn lists(&self, row: &Row) -> bool {
        row.student.is_some() || !self.has_roster
    }

    /// One row for each author, so only one for a team.
    pub fn by_author(&self) -> BTreeMap<&'a str, &Row<'a>> {
        self.rows.iter().rev().filter_map(|row| Some((row.author?, row))).collect()
    }
}
