//! Decides each student's standing in one problem. Every format prints what is decided here.

use std::path::Path;

use super::{
    Doubt, GradeReport, GradedProblem, Keep, MayBe, Portfolio, Row, Standing, Submission, Unplaced,
    Verdict,
};

/// What is the same for every student in one problem.
pub(super) struct Column<'a> {
    report: &'a GradeReport,
    problem: &'a GradedProblem,
    is_assigned: bool,
    /// A file that may be anyone's answer to it.
    ownerless: Option<&'a Unplaced>,
}

impl<'a> Column<'a> {
    pub(super) fn new(
        report: &'a GradeReport,
        problem: &'a GradedProblem,
        is_assigned: bool,
    ) -> Self {
        let mut files = report.unplaced.iter().filter(|file| file.author.is_none());
        let ownerless = files.find(|file| file.is(MayBe::Answer, &problem.slug));
        Self { report, problem, is_assigned, ownerless }
    }

    pub(super) fn standing(&self, row: &Row) -> Standing {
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
            // Among the files of one upload, the last need not be a later attempt.
            Keep::Latest.choose(rivals).is_some() && !lowest.outranked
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
        && file.is(MayBe::Answer, &run.problem)
        && Path::new(&file.path).extension() == Path::new(&run.candidate).extension()
}
