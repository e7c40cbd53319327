//! Lists the files that are not graded, each with what it may be.

use std::collections::{BTreeMap, BTreeSet};

use super::item::{Item, Kind};
use super::people::Context;
use super::programs::may_hold_code;
use super::upload::{Form, Left, Upload};
use crate::model::{MayBe, Reason, Unplaced};
use crate::report::unplaced::{for_author, for_teacher};
use crate::text::extension;

/// `graded` are the authors who have a submission.
pub fn list(
    mut left: Vec<Left>,
    uploads: &[Upload],
    graded: &BTreeSet<&str>,
    context: Context,
) -> Vec<Unplaced> {
    let (slugs, mut attempts) = (context.matcher.wanted(), BTreeMap::<_, usize>::new());
    for upload in uploads.iter().filter(|upload| !matches!(upload.form, Form::File { .. })) {
        *attempts.entry(&upload.owner.name).or_default() += 1;
    }
    let unplaced = |Left { item, owner, reason }| {
        let author = owner.as_ref().map(|owner| &owner.name);
        let has_nothing = author.is_some_and(|author| !graded.contains(&**author));
        let missed = reason.is_unsure(has_nothing);
        let problem = problem_of(&item, context).filter(|_| !has_nothing);
        let is_document = matches!(reason, Reason::NoProgram)
            && !may_be_answer(&item, author.is_some(), problem.is_some());
        let may_be = match reason.may_be().filter(|_| !is_document) {
            // It may be another attempt at a problem that is graded.
            Some(_) if author.and_then(|author| attempts.get(author)) > Some(&1) => {
                Some(MayBe::Rival)
            }
            may_be => may_be.or(missed.then_some(MayBe::Answer)),
        };
        Unplaced {
            path: item.shown.display().to_string(),
            id: owner.as_ref().and_then(|owner| owner.id.clone()),
            author: author.cloned(),
            reason: for_teacher(&reason, item.name.as_ref(), &slugs),
            for_author: for_author(&reason, item.name.as_ref(), &slugs),
            missed,
            may_be,
            problem: problem.map(String::from),
        }
    };
    left.sort_by_cached_key(|file| file.item.shown.display().to_string());
    left.into_iter().map(unplaced).collect()
}

/// For a file that is no program.
fn may_be_answer(item: &Item, has_author: bool, names_problem: bool) -> bool {
    let name = item.name.as_ref();
    match has_author {
        true => names_problem || may_hold_code(name),
        // A page at the top of a class is Brightspace's index, or one of our reports.
        false => may_hold_code(name) && extension(name) != "html",
    }
}

/// The only problem that it can be for. A folder's name does not settle that for what is in it.
fn problem_of<'a>(item: &Item, context: Context<'a>) -> Option<&'a str> {
    let is_plain = !item.is_container() && item.kind != Kind::Link;
    Some(context.named(item.stem()).filter(|_| is_plain)?.slug)
}
