//! Writes into a report what it holds of each student, and why that may not be all.

use std::collections::HashMap;
use std::path::Path;

use super::claims::{By, Claim, Mismatch, claims};
use super::index::Index;
use crate::model::{Doubt, Enrolled, GradeReport, Roster, Status, Student, Submission, Unmatched};
use crate::text::{file_stem, word_runs};

/// What the whole download says about a student who has no work in it, or not all.
struct Download<'a> {
    /// By the students' places.
    matched: HashMap<usize, &'a Claim<'a>>,
    /// The students whom some unmatched author, or the name of a file without one, fits.
    suspected: HashMap<usize, Doubt>,
    /// The authors who may be anyone.
    strangers: Vec<&'a Claim<'a>>,
    /// One of the teams after which Canvas has named work.
    team: Option<&'a str>,
    is_partial: bool,
}

/// Fills in the report's `students`, `absent` and `unmatched`, and what is `late`.
pub fn match_authors(roster: &Roster, report: &mut GradeReport) {
    let index = Index::new(&roster.students);
    let claims = claims(roster, &index, report);
    let download = Download::new(roster, &index, &claims, report);
    let students = roster.students.iter().enumerate();
    let students = students.filter_map(|(place, student)| download.enrol(place, student)).collect();
    let unmatched = claims.iter().filter_map(|claim| unmatched(claim, roster)).collect();
    (report.students, report.unmatched) = (students, unmatched);
    mark_late(roster, report);
    let absent = report.gradebook().rows.into_iter().filter(|row| row.is_absent());
    report.absent = absent.filter(|row| row.student.is_some()).map(|row| row.name).collect();
}

impl<'a> Download<'a> {
    fn new(roster: &Roster, index: &Index, claims: &'a [Claim], report: &GradeReport) -> Self {
        let (mut matched, mut suspected) = (HashMap::new(), HashMap::new());
        for file in report.unplaced.iter().filter(|file| file.author.is_none()) {
            let stem = file_stem(Path::new(&file.path));
            for place in word_runs(&stem).into_iter().flat_map(|name| index.with_id_or_name(name)) {
                suspected.insert(place, Doubt::Stray(file.path.clone()));
            }
        }
        for claim in claims {
            for &place in &claim.students {
                let author = claim.author.to_owned();
                match claim.mismatch {
                    None => _ = matched.insert(place, claim),
                    Some(Mismatch::SeveralAuthors) => {
                        suspected.insert(place, Doubt::Contested(author));
                    }
                    Some(_) => _ = suspected.entry(place).or_insert(Doubt::Stray(author)),
                }
            }
        }
        let is_stranger = |claim: &&Claim| {
            matches!(claim.mismatch, Some(Mismatch::NoStudent | Mismatch::OtherName))
        };
        let mut strangers: Vec<_> = claims.iter().filter(is_stranger).collect();
        strangers.sort_by_key(|claim| claim.has_id);
        let enrolled = roster.students.iter().filter(|student| !student.is_test).count();
        let with_files = claims.len().max(matched.len());
        Self {
            team: claims.iter().find(|claim| claim.by == By::TeamsMember).map(|claim| claim.author),
            is_partial: 2 * with_files < enrolled
                || report.submissions.iter().all(Submission::is_late),
            matched,
            suspected,
            strangers,
        }
    }

    /// The account with which a teacher tries the course is no student, unless it has work.
    fn enrol(&self, place: usize, student: &Student) -> Option<Enrolled> {
        let claim = self.matched.get(&place);
        (claim.is_some() || !student.is_test).then(|| Enrolled {
            row: student.row,
            id: student.id.clone(),
            name: student.name.clone(),
            author: claim.map(|claim| claim.author.into()),
            in_team: claim.is_some_and(|claim| matches!(claim.by, By::Team | By::TeamsMember)),
            draft: student.status == Status::Draft,
            doubt: self.doubt(place, student.status, claim.is_some()),
        })
    }

    fn doubt(&self, place: usize, status: Status, has_work: bool) -> Option<Doubt> {
        let suspicion = self.suspected.get(&place).cloned();
        // A site gives a person one id, so a stranger who has one is not someone who has work.
        let stranger = self.strangers.first().filter(|claim| !(has_work && claim.has_id));
        let stray = stranger.map(|claim| Doubt::Stray(claim.author.into()));
        match status {
            Status::Reopened if has_work || !self.is_partial => Some(Doubt::Reopened),
            _ if has_work || suspicion.is_some() => suspicion.or(stray),
            Status::NoSubmission => stray,
            _ if self.team.is_some() => self.team.map(|team| Doubt::Team(team.into())),
            _ if self.is_partial => Some(Doubt::Elsewhere),
            Status::Untold => stray,
            Status::Draft | Status::Submitted | Status::Reopened => Some(Doubt::NotDownloaded),
        }
    }
}

fn unmatched(claim: &Claim, roster: &Roster) -> Option<Unmatched> {
    let students: Vec<_> =
        claim.students.iter().map(|&place| roster.students[place].in_full()).collect();
    let reason = claim.mismatch?.reason(&students);
    Some(Unmatched { author: claim.author.into(), students, reason })
}

/// Moodle's worksheet tells what its files' names do not.
fn mark_late(roster: &Roster, report: &mut GradeReport) {
    let told = roster.students.iter().filter(|own| own.status == Status::Submitted || own.is_late);
    let is_late: HashMap<_, _> = told.map(|student| (student.row, student.is_late)).collect();
    let by_author: HashMap<_, _> =
        report.students.iter().filter_map(|own| Some((own.author.as_ref()?, own))).collect();
    for submission in report.submissions.iter_mut().chain(&mut report.set_aside) {
        // Work under another id is from another assignment, of which the status says nothing.
        let is_meant = |student: &&&Enrolled| {
            student.in_team || submission.id.as_ref().is_none_or(|id| *id == student.id)
        };
        let student = by_author.get(&submission.author).filter(is_meant);
        let told = student.and_then(|student| is_late.get(&student.row));
        submission.late = told.copied().or(submission.late);
    }
}
