//! The result of grading. It is saved as JSON, and holds all that any other format shows.
//!
//! Saved reports must open in every later release: a new field needs `#[serde(default)]`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr, VariantArray};

use super::{Enforcement, Enrolled, MayBe, RunReport, Verdict};

#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct GradeReport {
    pub set: String,
    pub sandbox: Enforcement,
    pub time_factor: f64,
    /// Fresh cases for each problem, and their seed.
    pub fresh: usize,
    pub seed: Option<u64>,
    pub shard: Option<Shard>,
    pub roster: Census,
    /// Those of the whole class, in a shard too. Sorted by slug.
    pub problems: Vec<GradedProblem>,
    /// The slugs that were given with `--problem`, sorted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assignment: Vec<String>,
    /// If none were, the problems of the set that nobody handed in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unanswered: Vec<String>,
    /// Sorted by author, then problem.
    pub submissions: Vec<Submission>,
    pub unplaced: Vec<Unplaced>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub keep: Option<Keep>,
    /// Those that `keep` or `assignment` does not count. Sorted as `submissions` are.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub set_aside: Vec<Submission>,
    /// The roster, with what was found for each student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub students: Vec<Enrolled>,
    /// The students on the roster who handed in nothing.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub absent: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unmatched: Vec<Unmatched>,
}

/// Which of an author's several submissions for one problem counts.
#[derive(
    Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Display, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Keep {
    Lowest,
    Best,
    Latest,
}

/// An author who is not surely one student of the roster.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Unmatched {
    pub author: String,
    /// The students who it may be.
    pub students: Vec<String>,
    pub reason: String,
}

/// Part `index` of `count`, from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// Who handed in what, over all shards.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Census {
    pub submissions: usize,
    pub digest: String,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct GradedProblem {
    pub slug: String,
    pub title: String,
    /// Covers the fresh cases too.
    pub digest: String,
    /// Absent if there is none that passes on this machine.
    pub reference: Option<ReferenceCost>,
    /// The names of the stored cases on which the reference's output is wrong.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub disputed: Vec<String>,
    /// Whether the reference fails one of those only for the final newline that the judge adds.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub needs_raw: bool,
    /// Absent if it has no groups.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max_points: Option<f64>,
}

/// The most that the reference used on any case.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ReferenceCost {
    pub name: String,
    pub cpu_ms: f64,
    pub memory_kib: u64,
}

/// A whole run report, with a few more keys.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Submission {
    pub author: String,
    /// The number or the login by which the course site's file names know the author.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Absent unless the course site's file names tell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub late: Option<bool>,
    /// Among the author's submissions for this problem, 1 is the earliest. Absent if that is not known.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<usize>,
    /// Equal for identical programs.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source_digest: Option<String>,
    pub score: f64,
    /// Whether the author has another submission for this problem.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub duplicate: bool,
    /// The rule by which its main file was chosen from its author's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_by: Option<String>,
    /// Whether another of its upload is better named. It then counts only if `keep` picks it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub outranked: bool,
    /// Why it could not be judged at all. Its verdict is then JE.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub format: u32,
    pub report: String,
    #[serde(flatten)]
    pub run: RunReport,
}

/// A file that was not graded.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Unplaced {
    pub path: String,
    pub author: Option<String>,
    /// As a submission's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub reason: String,
    /// What to tell the author, where `reason` speaks to the teacher.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_author: Option<String>,
    /// Whether it may be someone's work, and so fails the run.
    pub missed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub may_be: Option<MayBe>,
    /// The only problem that it can be for, if its name tells.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<String>,
}

/// A case, and how many of the submissions that ran it failed it.
#[derive(Debug)]
pub struct FailedCase<'a> {
    pub problem: &'a str,
    /// Its place among the problem's cases.
    pub index: usize,
    pub name: &'a str,
    pub failed: usize,
    pub ran: usize,
}

impl GradeReport {
    /// Whether the problem is among those that were stated, or none were.
    pub fn may_count(&self, slug: &str) -> bool {
        self.assignment.is_empty() || self.assignment.iter().any(|stated| stated == slug)
    }

    pub fn sort(&mut self) {
        self.submissions.sort_by_cached_key(|it| {
            (it.author.clone(), it.run.problem.clone(), it.run.candidate.clone())
        });
    }

    /// Sets aside what does not count, whatever was set aside before. Where `keep` does not choose,
    /// all but the outranked stay.
    pub fn choose(&mut self) {
        self.submissions.append(&mut self.set_aside);
        self.sort();
        let counts = self.submissions.chunk_by(Submission::is_rival).flat_map(|rivals| {
            let chosen = self.keep.and_then(|keep| keep.choose(rivals.iter()));
            let may_count = self.may_count(&rivals[0].run.problem);
            let stays =
                move |index: usize| chosen.map_or(!rivals[index].outranked, |place| place == index);
            (0..rivals.len()).map(move |index| may_count && stays(index))
        });
        let mut counts = counts.collect::<Vec<_>>().into_iter();
        self.set_aside =
            self.submissions.extract_if(.., |_| counts.next() == Some(false)).collect();
    }

    /// Each author's several submissions for one problem, where none was set aside.
    pub fn rivals(&self) -> impl Iterator<Item = &[Submission]> {
        self.submissions.chunk_by(Submission::is_rival).filter(|rivals| rivals.len() > 1)
    }

    /// Each program that several authors handed in for one problem: one submission for each
    /// author, be it set aside. Sorted by problem, then author.
    pub fn identical(&self) -> Vec<Vec<&Submission>> {
        let mut programs: BTreeMap<_, BTreeMap<_, _>> = BTreeMap::new();
        for submission in self.submissions.iter().chain(&self.set_aside) {
            if let Some(digest) = &submission.source_digest
                && self.may_count(&submission.run.problem)
            {
                let authors = programs.entry((&submission.run.problem, digest)).or_default();
                authors.entry(&submission.author).or_insert(submission);
            }
        }
        let shared = programs.into_values().filter(|authors| authors.len() > 1);
        let mut shared: Vec<Vec<_>> = shared.map(|it| it.into_values().collect()).collect();
        shared.sort_by_key(|same| (&same[0].run.problem, &same[0].author));
        shared
    }

    pub fn reference(&self, slug: &str) -> Option<&ReferenceCost> {
        self.problems.iter().find(|problem| problem.slug == slug)?.reference.as_ref()
    }

    /// Every case that someone failed, the most often failed first.
    pub fn most_failed(&self) -> Vec<FailedCase<'_>> {
        let mut tallies = BTreeMap::new();
        for Submission { run, .. } in &self.submissions {
            for (index, case) in run.cases.iter().enumerate() {
                let (problem, name) = (run.problem.as_str(), case.name.as_str());
                let fresh = FailedCase { problem, index, name, failed: 0, ran: 0 };
                let tally = tallies.entry((problem, index)).or_insert(fresh);
                tally.ran += usize::from(case.verdict != Verdict::Skipped);
                tally.failed += usize::from(case.verdict.is_failure());
            }
        }
        let mut cases: Vec<_> = tallies.into_values().filter(|case| case.failed > 0).collect();
        cases.sort_by_key(|case| std::cmp::Reverse(case.failed));
        cases
    }
}

impl Submission {
    fn is_rival(&self, other: &Self) -> bool {
        self.author == other.author && self.run.problem == other.run.problem
    }

    pub fn is_accepted(&self) -> bool {
        self.run.verdict == Verdict::Accepted
    }

    pub fn is_late(&self) -> bool {
        self.late == Some(true)
    }

    /// What it got of `GradedProblem::worth`.
    pub fn earned(&self) -> f64 {
        self.run.points.as_ref().map_or(self.score, |it| it.points)
    }

    pub fn reused(&self) -> usize {
        self.run.cases.iter().filter(|case| case.reused).count()
    }
}

impl Unplaced {
    /// Whether it may be that, or more, for this problem.
    pub fn is(&self, least: MayBe, slug: &str) -> bool {
        // A saved report may have only `missed`.
        let may_be = self.may_be.or(self.missed.then_some(MayBe::Answer));
        may_be >= Some(least) && self.problem.as_ref().is_none_or(|problem| problem == slug)
    }
}

impl Keep {
    /// The place of the only one that stays.
    pub(super) fn choose<'a>(self, rivals: impl Iterator<Item = &'a Submission>) -> Option<usize> {
        let rivals: Vec<_> = rivals.collect();
        let places = rivals.iter().enumerate();
        match self {
            Self::Lowest => None,
            Self::Best => {
                // What was not judged may be the best, unless another was accepted.
                let rank = |rival: &Submission| {
                    let merit = (rival.is_accepted(), rival.run.verdict == Verdict::JudgeError);
                    (merit, (rival.earned() * 1e6) as i64, !rival.is_late(), rival.attempt)
                };
                places.max_by_key(|(_, rival)| rank(rival)).map(|(place, _)| place)
            }
            Self::Latest => {
                let last = rivals.iter().try_fold(0, |last, it| Some(it.attempt?.max(last)))?;
                let mut latest = places.filter(|(_, it)| it.attempt == Some(last));
                latest.next().filter(|_| latest.next().is_none()).map(|(place, _)| place)
            }
        }
    }
}

impl GradedProblem {
    /// A problem without groups is worth 100 points.
    pub fn worth(&self) -> f64 {
        self.max_points.unwrap_or(100.0)
    }
}

impl Shard {
    pub const WHOLE: Self = Self { index: 1, count: 1 };
}

impl std::fmt::Display for Shard {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}/{}", self.index, self.count)
    }
}
