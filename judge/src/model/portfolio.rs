//! What a grading holds of each author, and what that earns.

use std::collections::BTreeMap;

use super::{GradeReport, GradedProblem, Submission, Unplaced, Verdict};

#[derive(Clone, Default)]
pub struct Portfolio<'a> {
    pub graded: Vec<&'a Submission>,
    pub set_aside: Vec<&'a Submission>,
    pub unplaced: Vec<&'a Unplaced>,
}

pub type Authors<'a> = BTreeMap<&'a str, Portfolio<'a>>;

impl GradeReport {
    /// Everyone who handed in anything.
    pub fn all_authors(&self) -> Authors<'_> {
        let mut authors = Authors::new();
        for submission in &self.submissions {
            authors.entry(&submission.author).or_default().graded.push(submission);
        }
        for submission in &self.set_aside {
            authors.entry(&submission.author).or_default().set_aside.push(submission);
        }
        for file in &self.unplaced {
            if let Some(author) = &file.author {
                authors.entry(author).or_default().unplaced.push(file);
            }
        }
        authors
    }

    /// Without those whose work is all set aside, as it may be in a shard.
    pub fn by_author(&self) -> Authors<'_> {
        let mut authors = self.all_authors();
        authors.retain(|_, own| !own.graded.is_empty() || !own.unplaced.is_empty());
        authors
    }
}

impl<'a> Portfolio<'a> {
    pub fn graded_for(&self, slug: &str) -> impl Iterator<Item = &'a Submission> {
        self.graded.iter().copied().filter(move |submission| submission.run.problem == slug)
    }

    /// Of the submissions for one problem, the one that counts: the lowest.
    pub fn counted(&self, slug: &str) -> Option<&'a Submission> {
        self.graded_for(slug).min_by(|a, b| a.score.total_cmp(&b.score))
    }

    /// A problem with no submission gives 0. Absent if one got JE, as its points are then not known.
    pub fn total(&self, problems: &[GradedProblem]) -> Option<f64> {
        let mut total = 0.0;
        for GradedProblem { slug, .. } in problems {
            if self.graded_for(slug).any(|own| own.run.verdict == Verdict::JudgeError) {
                return None;
            }
            total += self.counted(slug).map_or(0.0, Submission::earned);
        }
        Some(total)
    }
}
