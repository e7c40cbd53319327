//! What a grading holds of each author.

use std::collections::BTreeMap;

use super::{GradeReport, Submission, Unplaced};

#[derive(Clone, Default)]
pub struct Portfolio<'a> {
    pub graded: Vec<&'a Submission>,
    pub set_aside: Vec<&'a Submission>,
    pub unplaced: Vec<&'a Unplaced>,
}

impl GradeReport {
    /// Everyone who handed in anything.
    pub fn by_author(&self) -> BTreeMap<&str, Portfolio<'_>> {
        let mut authors = BTreeMap::<&str, Portfolio>::new();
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
}

impl<'a> Portfolio<'a> {
    pub fn graded_for(&self, slug: &str) -> impl Iterator<Item = &'a Submission> {
        self.graded.iter().copied().filter(move |submission| submission.run.problem == slug)
    }

    pub fn set_aside_for(&self, slug: &str) -> impl Iterator<Item = &'a Submission> {
        self.set_aside.iter().copied().filter(move |submission| submission.run.problem == slug)
    }

    /// Of the submissions for one problem that are not set aside, the one with the fewest points.
    pub fn lowest(&self, slug: &str) -> Option<&'a Submission> {
        self.graded_for(slug).min_by(|a, b| a.earned().total_cmp(&b.earned()))
    }

    /// The author's ids on the course site.
    pub fn ids(&self) -> impl Iterator<Item = &'a str> {
        let of_submissions = self.graded.iter().chain(&self.set_aside).map(|own| &own.id);
        let of_files = self.unplaced.iter().map(|file| &file.id);
        of_submissions.chain(of_files).filter_map(Option::as_deref)
    }
}
