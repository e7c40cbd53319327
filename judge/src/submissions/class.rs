//! Takes a class through the three steps, and accounts for every file of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::cargo::MANIFEST;
use super::choice::{Choice, Chosen, choose};
use super::found::FoundSubmission;
use super::item::{Item, Kind, read_sources};
use super::people::Context;
use super::programs::{self, Programs};
use super::upload::{Form, Left, Owner, Upload};
use super::zips::UnpackedZips;
use super::{attempts, layout, sections};
use crate::model::{Census, MIB, Reason, Result, Unplaced};
use crate::problem::{Matcher, NamedBy, PathMatch, has_main_name};
use crate::report::unplaced::{for_author, for_teacher};
use crate::sandbox::Sandbox;
use crate::text::folder_of;

/// A larger file beside a program is its author's own test data.
const LARGEST_PART: u64 = 16 * MIB;

pub struct Class<'a> {
    pub matcher: Matcher<'a>,
    /// Sorted by problem, then author, so that dealing them out gives each shard a like share.
    pub submissions: Vec<FoundSubmission>,
    pub unplaced: Vec<Unplaced>,
    _zips: UnpackedZips<'a>,
}

/// What became of one upload.
struct Sorted {
    submissions: Vec<FoundSubmission>,
    left: Vec<Left>,
    several_people: Option<Reason>,
    small_section: Option<Reason>,
}

impl<'a> Class<'a> {
    pub fn find(paths: &[PathBuf], context: Context<'a>, sandbox: &'a Sandbox) -> Result<Self> {
        let mut zips = UnpackedZips::new(sandbox);
        let layout = layout::read(paths, context, &mut zips)?;
        let (mut submissions, mut left) = (Vec::new(), layout.left);
        let sorted: Vec<_> = layout.uploads.iter().map(|upload| sort(upload, context)).collect();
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
        for rivals in
            submissions.chunk_by_mut(|a, b| a.author() == b.author() && a.problem == b.problem)
        {
            attempts::number(rivals);
        }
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

fn sort(upload: &Upload, context: Context) -> Sorted {
    let files = read_sources(upload.files.values(), context.languages);
    let mut programs = Programs::find(&files, context.matcher, context.languages);
    if let (Form::File { .. }, Some(slug)) = (&upload.form, &upload.problem) {
        programs
            .all
            .iter_mut()
            .for_each(|program| program.named = Ok(Some(PathMatch { slug, by: NamedBy::Name })));
    }
    let choice = choose(&programs.all, upload.problem.as_deref(), context.matcher);

    let (mut submissions, mut parts) = (Vec::new(), BTreeSet::new());
    let starts = programs.all.iter().filter(|program| program.kind == programs::Kind::Whole);
    let starts: BTreeSet<_> = starts.map(|program| program.main).collect();
    for chosen in &choice.chosen {
        let main = chosen.entry.main();
        let needed = programs.needs(main, chosen.entry.slug);
        let folder = own_folder(chosen, &choice);
        let is_part = |file: &&Item| {
            let is_wanted = needed.contains(&*file.path)
                || folder.is_some_and(|folder| file.path.starts_with(folder));
            file.path == main
                || is_wanted && !file.real.metadata().is_ok_and(|file| file.len() > LARGEST_PART)
        };
        let files: Vec<_> = upload.files.values().filter(is_part).collect();
        // Another program in its folder is built along with it, but is not thereby graded.
        let own = files.iter().map(|file| file.path.as_path());
        parts.extend(own.filter(|file| needed.contains(file) || !starts.contains(file)));
        let shown = folder.filter(|_| upload.form != Form::Site || folder != Some(Path::new("")));
        let shown =
            shown.and_then(|folder| upload.folders.get(folder)).unwrap_or(&upload.files[main]);
        submissions.push(FoundSubmission::new(upload, chosen, shown, files));
    }

    let mut reasons: BTreeMap<_, _> = choice.left.iter().cloned().collect();
    let mut left = Vec::new();
    for item in upload.files.values().filter(|file| !parts.contains(&*file.path)) {
        let reason = match reasons.remove(&*item.path) {
            _ if item.kind == Kind::Link => Reason::Trouble(item.link_out()),
            Some(reason) => reason,
            None if context.languages.is_code(&item.path) => Reason::Unused,
            None => Reason::NoProgram,
        };
        // In a flat folder, a file that is no program does not make its name an author.
        let is_nobodys = matches!((&upload.form, &reason), (Form::File { .. }, Reason::NoProgram));
        left.push(Left {
            item: item.clone(),
            owner: Some(upload.owner.clone()).filter(|_| !is_nobodys),
            reason,
        });
    }
    let several_people = sections::several_people(upload, &choice, context);
    Sorted {
        submissions,
        left,
        several_people,
        small_section: sections::small_section(upload, &choice, context),
    }
}

/// The folder that goes with a program whole: the one named after its problem, or that of a `main.*`
/// or a Cargo package. Not one that holds another program that is graded.
fn own_folder<'a>(chosen: &Chosen<'a>, choice: &Choice) -> Option<&'a Path> {
    let main = chosen.entry.main();
    let is_main = has_main_name(main) || main.ends_with(MANIFEST);
    let folder = chosen.entry.home.or(is_main.then(|| folder_of(main)))?;
    let others =
        choice.chosen.iter().filter(|other| !other.is_outranked).map(|other| other.entry.main());
    let is_shared = others.filter(|other| *other != main).any(|other| other.starts_with(folder));
    (!is_shared).then_some(folder)
}
