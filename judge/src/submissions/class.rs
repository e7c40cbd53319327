//! A whole class: its submissions, and the files that are not graded.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::found::FoundSubmission;
use super::people::Context;
use super::sorted::Sorted;
use super::upload::{Left, Owner};
use super::zips::UnpackedZips;
use super::{attempts, layout};
use crate::model::{Census, Reason, Result, Unplaced};
use crate::problem::Matcher;
use crate::report::unplaced::{for_author, for_teacher};
use crate::sandbox::Sandbox;

pub struct Class<'a> {
    pub matcher: Matcher<'a>,
    /// Sorted by problem, then author, so that dealing them out gives each shard a like share.
    pub submissions: Vec<FoundSubmission>,
    pub unplaced: Vec<Unplaced>,
    _zips: UnpackedZips<'a>,
}

impl<'a> Class<'a> {
    pub fn find(paths: &[PathBuf], context: Context<'a>, sandbox: &'a Sandbox) -> Result<Self> {
        let mut zips = UnpackedZips::new(sandbox);
        let layout = layout::read(paths, context, &mut zips)?;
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
        let mut class =
            Self { matcher: context.matcher, submissions, unplaced: Vec::new(), _zips: zips };
        class.unplaced = class.list(left);
        Ok(class)
    }

    pub fn authors(&self) -> BTreeSet<&str> {
        self.submissions.iter().map(FoundSubmission::author).collect()
    }

    /// The same wherever the files lie.
    pub fn census(&self) -> Census {
        let mut hasher = blake3::Hasher::new();
        for found in &self.submissions {
            hasher.update(format!("{}\0{}\0", found.author(), found.problem).as_bytes());
        }
        Census { submissions: self.submissions.len(), digest: hasher.finalize().to_string() }
    }

    fn list(&self, mut left: Vec<Left>) -> Vec<Unplaced> {
        let (graded, slugs) = (self.authors(), &self.matcher.set.slugs);
        let unplaced = |Left { item, owner, reason }| {
            let has_nothing =
                owner.as_ref().is_some_and(|owner: &Owner| !graded.contains(&*owner.name));
            Unplaced {
                path: item.shown.display().to_string(),
                id: owner.as_ref().and_then(|owner| owner.id.clone()),
                author: owner.map(|owner| owner.name),
                reason: for_teacher(&reason, item.name.as_ref(), slugs),
                for_author: for_author(&reason, item.name.as_ref(), slugs),
                missed: reason.is_unsure(has_nothing),
            }
        };
        left.sort_by_cached_key(|file| file.item.shown.display().to_string());
        left.into_iter().map(unplaced).collect()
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
