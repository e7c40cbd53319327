//! Takes one upload through the last two steps, and accounts for every file of it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::choice::{Choice, Chosen, choose};
use super::found::FoundSubmission;
use super::item::{Item, Kind, read_sources};
use super::people::Context;
use super::programs::{self, Programs};
use super::sections;
use super::upload::{Form, Left, Upload};
use crate::model::{MIB, Reason};
use crate::problem::{NamedBy, PathMatch};
use crate::text::folder_of;

/// A larger file beside a program is its author's own test data.
const LARGEST_PART: u64 = 16 * MIB;

pub struct Sorted {
    pub submissions: Vec<FoundSubmission>,
    pub left: Vec<Left>,
    pub several_people: Option<Reason>,
    pub small_section: Option<Reason>,
}

impl Sorted {
    pub fn of(upload: &Upload, context: Context) -> Self {
        let sources = read_sources(upload.files.values(), context.languages);
        let mut programs = Programs::find(&sources, context.matcher, context.languages);
        if let (Form::File { .. }, Some(slug), [only]) =
            (&upload.form, &upload.problem, &mut programs.all[..])
        {
            only.named = Ok(Some(PathMatch { slug, by: NamedBy::Name }));
        }
        let choice = choose(&programs.all, upload.problem.as_deref(), context.matcher);

        let whole = programs.all.iter().filter(|program| program.kind == programs::Kind::Whole);
        let starts: BTreeSet<_> = whole.map(|program| program.main).collect();
        let (mut submissions, mut graded) = (Vec::new(), BTreeSet::new());
        let mut reasons: BTreeMap<_, _> = choice.left.iter().cloned().collect();
        for chosen in &choice.chosen {
            let (main, folder) = (chosen.entry.main(), own_folder(chosen, &choice));
            let needed = programs.needs(main, chosen.entry.slug);
            let is_wanted = |path: &Path| {
                needed.contains(path) || folder.is_some_and(|folder| path.starts_with(folder))
            };
            let is_part =
                |file: &&Item| file.path == main || is_wanted(&file.path) && !is_large(file);
            let parts: Vec<_> = upload.files.values().filter(is_part).collect();
            for &path in needed.iter().filter(|&&path| upload.files.get(path).is_some_and(is_large))
            {
                reasons.insert(path, Reason::TooLarge(LARGEST_PART));
            }
            // Another program in its folder is built along with it, but is not thereby graded. Nor
            // is a file that is named after another problem.
            let is_apart = |file: &Item| {
                let named = context.named(file.stem());
                starts.contains(&*file.path)
                    || named.is_some_and(|named| named.slug != chosen.entry.slug)
            };
            let own = parts.iter().filter(|file| needed.contains(&*file.path) || !is_apart(file));
            graded.extend(own.map(|file| file.path.as_path()));
            submissions.push(FoundSubmission::new(upload, chosen, folder, parts));
        }

        let others = upload.files.values().filter(|file| !graded.contains(&*file.path));
        let left = others.map(|file| leave(file, reasons.remove(&*file.path), upload, context));
        Self {
            submissions,
            left: left.collect(),
            several_people: sections::several_people(upload, &choice, context),
            small_section: sections::small_section(upload, &choice, context),
        }
    }
}

/// The folder that goes with a program whole: the one named after its problem, or that of a `main.*`
/// or a Cargo package. Not one that holds another program that is graded.
fn own_folder<'a>(chosen: &Chosen<'a>, choice: &Choice) -> Option<&'a Path> {
    let main = chosen.entry.main();
    let folder = chosen.entry.home.or(chosen.entry.program.is_main().then(|| folder_of(main)))?;
    let mut others = choice.chosen.iter().filter(|other| other.entry.main() != main);
    let is_shared =
        others.any(|other| !other.is_outranked && other.entry.main().starts_with(folder));
    (!is_shared).then_some(folder)
}

fn is_large(file: &Item) -> bool {
    file.real.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_PART)
}

/// Only a file that could start a program has a `reason` already.
fn leave(file: &Item, reason: Option<Reason>, upload: &Upload, context: Context) -> Left {
    let reason = match reason {
        _ if file.kind == Kind::Link => Reason::Trouble(file.link_out()),
        Some(reason) => reason,
        None if context.languages.is_code(&file.path) => Reason::Unused,
        None => Reason::NoProgram,
    };
    let owner = match (&upload.form, &reason) {
        // In a flat folder, a file that is no program does not make its name an author.
        (Form::File { .. }, Reason::NoProgram) => None,
        _ => Some(upload.owner.clone()),
    };
    Left { item: file.clone(), owner, reason }
}
