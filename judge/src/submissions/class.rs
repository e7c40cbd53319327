//! A whole class: its submissions, and the files that are not graded.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::archives::Unpacked;
use super::found::FoundSubmission;
use super::people::Context;
use super::sorted::Sorted;
use super::upload::Left;
use super::{attempts, layout, leftovers};
use crate::model::{Census, Problem, Reason, Result, Unplaced};
use crate::problem::Matcher;
use crate::sandbox::Sandbox;

pub struct Class<'a> {
    pub matcher: Matcher<'a>,
    /// Sorted by problem, then author, so that dealing them out gives each shard a like share.
    pub submissions: Vec<FoundSubmission>,
    pub unplaced: Vec<Unplaced>,
    _archives: Unpacked<'a>,
}

impl<'a> Class<'a> {
    pub fn find(paths: &[PathBuf], context: Context<'a>, sandbox: &'a Sandbox) -> Result<Self> {
        let mut archives = Unpacked::new(sandbox);
        let layout = layout::read(paths, context, &mut archives)?;
        let (mut submissions, mut left) = (Vec::new(), layout.left);
        let sorted: Vec<_> =
            layout.uploads.iter().map(|upload| Sorted::of(upload, context)).collect();
        let sections = sorted.iter().filter(|sorted| sorted.several_people.is_some()).count();
        let sections_are_the_rule = 2 * sections >= sorted.len();
        for (upload, sorted) in layout.uploads.iter().zip(sorted) {
            let doubt =
                sorted.several_people.or(sorted.small_section.filter(|_| sections_are_the_rule));
            match (doubt, upload.top()) {
                (Some(reason), Some(top)) => {
                    left.retain(|file| !file.item.shown.starts_with(&top.shown));
                    left.push(Left { item: top.clone(), owner: None, reason });
                }
                _ => {
                    submissions.extend(sorted.submissions);
                    left.extend(sorted.left);
                }
            }
        }
        submissions.sort_by_cached_key(|found| {
            (found.problem.clone(), found.author().to_owned(), found.shown().to_owned())
        });
        left.extend(take_namesakes(&mut submissions));
        submissions.chunk_by_mut(are_rivals).for_each(attempts::number);
        let mut class = Self {
            matcher: context.matcher,
            submissions,
            unplaced: Vec::new(),
            _archives: archives,
        };
        class.unplaced = leftovers::list(left, &layout.uploads, &class.authors(), context);
        Ok(class)
    }

    pub fn authors(&self) -> BTreeSet<&str> {
        self.submissions.iter().map(FoundSubmission::author).collect()
    }

    /// The problems to grade, sorted: those that were chosen, or else all that anyone handed in.
    pub fn slugs(&self) -> BTreeSet<&str> {
        let chosen = self.matcher.chosen.iter().map(|problem| problem.slug.as_str());
        chosen.chain(self.submissions.iter().map(|found| found.problem.as_str())).collect()
    }

    /// The rest of the set, if no problem was chosen.
    pub fn unanswered(&self) -> Vec<String> {
        let (mut slugs, graded) = (self.matcher.wanted(), self.slugs());
        slugs.retain(|slug| !graded.contains(&**slug));
        slugs
    }

    pub fn submissions_for(&self, problem: &Problem) -> &[FoundSubmission] {
        let start = self.submissions.partition_point(|found| found.problem < problem.slug);
        let end = self.submissions.partition_point(|found| found.problem <= problem.slug);
        &self.submissions[start..end]
    }

    /// The same wherever the files lie.
    pub fn census(&self) -> Census {
        let mut hasher = blake3::Hasher::new();
        for found in &self.submissions {
            hasher.update(format!("{}\0{}\0", found.author(), found.problem).as_bytes());
        }
        Census { submissions: self.submissions.len(), digest: hasher.finalize().to_string() }
    }
}

fn are_rivals(a: &FoundSubmission, b: &FoundSubmission) -> bool {
    a.author() == b.author() && a.problem == b.problem
}

/// Two classes that have one problem under one name may well have two people of that name.
fn take_namesakes(sorted: &mut Vec<FoundSubmission>) -> Vec<Left> {
    let mut names = BTreeSet::new();
    for rivals in sorted.chunk_by(are_rivals) {
        if BTreeSet::from_iter(rivals.iter().flat_map(|found| found.class)).len() > 1 {
            names.insert(rivals[0].author().to_owned());
        }
    }
    let namesakes = sorted.extract_if(.., |found| names.contains(found.author()));
    let leave = |FoundSubmission { item, owner, .. }| Left {
        item,
        owner: None,
        reason: Reason::Namesakes(owner.name),
    };
    namesakes.map(leave).collect()
}
