//! Decides each student's standing in each problem. Every format prints what is decided here.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use super::{
    Doubt, Enrolled, GradeReport, GradedProblem, Keep, MayBe, Portfolio, Standing, Submission,
    Unplaced, Verdict,
};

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

#[derive(Default)]
pub struct Row<'a> {
    /// No other row has it.
    pub name: String,
    pub id: &'a str,
    pub student: Option<&'a Enrolled>,
    pub author: Option<&'a str>,
    pub work: Portfolio<'a>,
    /// One for each of the gradebook's problems.
    pub standings: Vec<Standing>,
}

/// What is the same for every student in one problem.
struct Column<'a> {
    report: &'a GradeReport,
    problem: &'a GradedProblem,
    is_assigned: bool,
    /// A file that may be anyone's answer to it.
    ownerless: Option<&'a Unplaced>,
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
            let column = Column {
                report: self,
                problem,
                is_assigned: assigned.contains(&*problem.slug),
                ownerless: (self.unplaced.iter())
                    .find(|file| file.author.is_none() && file.is(MayBe::Answer, &problem.slug)),
            };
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

    fn rows(&self) -> Vec<Row<'_>> {
        let (mut authors, mut rows) = (self.by_author(), Vec::new());
        for student in &self.students {
            let author = student.author.as_deref();
            let work = author.and_then(|author| authors.get(author)).cloned().unwrap_or_default();
            let name = author.filter(|_| !student.in_team).unwrap_or(&student.name).into();
            let (id, student) = (&student.id, Some(student));
            rows.push(Row { name, id, student, author, work, ..Row::default() });
        }
        for author in rows.iter().filter_map(|row| row.author) {
            authors.remove(author);
        }
        for (author, work) in authors {
            let (name, id) = (author.into(), work.ids().next().unwrap_or_default());
            rows.push(Row { name, id, author: Some(author), work, ..Row::default() });
        }
        // A saved report may know only these of its roster.
        if self.students.is_empty() {
            rows.extend(
                self.absent.iter().map(|name| Row { name: name.clone(), ..Row::default() }),
            );
        }
        tell_apart(&mut rows);
        rows
    }
}

/// Adds the id to the name of a student who has a namesake, even one with no work here.
fn tell_apart(rows: &mut [Row]) {
    let (mut of_rows, mut of_students) = (HashMap::<String, usize>::new(), HashMap::new());
    for row in rows.iter() {
        *of_rows.entry(row.name.clone()).or_default() += 1;
        *of_students.entry(row.student.map(|student| &student.name)).or_insert(0) += 1;
    }
    for row in rows.iter_mut() {
        let Some(student) = row.student else { continue };
        let has_namesake = of_students[&Some(&student.name)] > 1;
        let is_shared = match row.author == Some(&row.name) {
            // A course site's name for an author is their own, and a login is nobody else's.
            true => has_namesake && row.work.ids().any(|id| id == row.id),
            false => has_namesake || of_rows[&row.name] > 1,
        };
        let mark = match row.id {
            "" => format!(" (row {})", student.row + 1),
            id => format!(" ({id})"),
        };
        if row.name.is_empty() {
            row.name = row.id.into();
        } else if is_shared && !row.name.ends_with(&mark) {
            row.name += &mark;
        }
    }
}

impl Column<'_> {
    fn standing(&self, row: &Row) -> Standing {
        let of_roster = row.student.and_then(|student| student.doubt.clone());
        match row.work.lowest(&self.problem.slug) {
            Some(lowest) => match self.doubt_about_points(lowest, &row.work, of_roster) {
                Some(doubt) => Standing::NeedsPerson(doubt),
                None => Standing::Known(lowest.earned()),
            },
            None => match self.doubt_about_zero(&row.work, of_roster) {
                Some(doubt) => Standing::NeedsPerson(doubt),
                None => Standing::NothingHandedIn,
            },
        }
    }

    fn doubt_about_zero(&self, work: &Portfolio, of_roster: Option<Doubt>) -> Option<Doubt> {
        if self.report.shard.is_some() {
            return Some(Doubt::OtherShard);
        }
        if !self.is_assigned {
            return Some(Doubt::Assignment);
        }
        let own = work.unplaced.iter().find(|file| file.is(MayBe::Answer, &self.problem.slug));
        let stray = self.ownerless.map(|file| Doubt::Stray(file.path.clone()));
        match (own, of_roster) {
            (Some(file), _) => Some(Doubt::Ungraded(file.path.clone())),
            (None, Some(Doubt::Elsewhere)) => stray.or(Some(Doubt::Elsewhere)),
            (None, of_roster) => of_roster.or(stray),
        }
    }

    fn doubt_about_points(
        &self,
        lowest: &Submission,
        work: &Portfolio,
        of_roster: Option<Doubt>,
    ) -> Option<Doubt> {
        let slug = &self.problem.slug;
        for submission in work.graded_for(slug) {
            if submission.run.verdict == Verdict::JudgeError {
                return Some(Doubt::NotJudged);
            }
            let run = &submission.run;
            let has_unrun = run.cases.iter().any(|case| case.verdict == Verdict::Skipped);
            if has_unrun && run.verdict != Verdict::CompileError {
                return Some(Doubt::OutOfTime);
            }
            let is_wrong = |name: &&String| {
                let mut cases = run.cases.iter();
                cases.any(|case| case.name == **name && case.verdict == Verdict::WrongAnswer)
            };
            if let Some(case) = self.problem.disputed.iter().find(is_wrong) {
                return Some(Doubt::Disputed(case.clone()));
            }
        }
        if self.report.shard.is_some() && lowest.duplicate {
            return Some(Doubt::OtherShard);
        }
        if of_roster == Some(Doubt::Reopened) {
            return of_roster;
        }
        // No other file could earn more.
        if lowest.score >= 100.0 {
            return None;
        }
        let file = |wanted: &dyn Fn(&Unplaced) -> bool| {
            work.unplaced.iter().find(|file| wanted(file)).map(|file| file.path.clone())
        };
        self.doubt_about_choice(lowest, work)
            .or_else(|| file(&|file| file.is(MayBe::Rival, slug)).map(Doubt::Ungraded))
            .or_else(|| file(&|file| may_lack(lowest, file)).map(Doubt::Unused))
            .or(of_roster.filter(|doubt| matches!(doubt, Doubt::Contested(_))))
    }

    /// Where nobody has said that a better submission does not count.
    fn doubt_about_choice(&self, lowest: &Submission, work: &Portfolio) -> Option<Doubt> {
        let slug = &self.problem.slug;
        let may_be_better = |rival: &Submission| {
            rival.earned() > lowest.earned() || rival.run.verdict == Verdict::JudgeError
        };
        let has_better = work.graded_for(slug).chain(work.set_aside_for(slug)).any(may_be_better);
        let is_last = || {
            let rivals = work.graded_for(slug).chain(work.set_aside_for(slug));
            Keep::Latest.choose(rivals).is_some()
        };
        match self.report.keep {
            None if has_better => Some(Doubt::Rivals),
            Some(Keep::Latest) if has_better && !is_last() => Some(Doubt::UnknownOrder),
            _ => None,
        }
    }
}

/// A program is given only the modules that it names, and it may compute a name as it runs.
fn may_lack(submission: &Submission, file: &Unplaced) -> bool {
    let run = &submission.run;
    (run.verdict == Verdict::RuntimeError && run.passed == 0)
        && file.is(MayBe::Module, &run.problem)
        && Path::new(&file.path).extension() == Path::new(&run.candidate).extension()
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

impl Row<'_> {
    pub fn doubts(&self) -> impl Iterator<Item = &Doubt> {
        self.standings.iter().filter_map(Standing::doubt)
    }

    pub fn needs_person(&self) -> bool {
        self.doubts().any(|doubt| !doubt.is_about_scope())
    }

    pub fn is_draft(&self) -> bool {
        self.author.is_some() && self.student.is_some_and(|student| student.draft)
    }

    /// Whether the student is known to have handed in nothing at all.
    pub fn is_absent(&self) -> bool {
        self.author.is_none()
            && self.student.is_none_or(|student| student.doubt.is_none())
            && !self.needs_person()
    }
}
