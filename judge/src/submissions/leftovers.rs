//! Lists the files that are not graded, each with what it may be.

use std::collections::BTreeSet;

use super::item::{Item, Kind};
use super::people::Context;
use super::programs::may_hold_code;
use super::upload::{Left, Owner};
use crate::model::{MayBe, Reason, Unplaced};
use crate::report::unplaced::{for_author, for_teacher};
use crate::text::word_runs;

/// `graded` are the authors who have a submission.
pub fn list(mut left: Vec<Left>, graded: &BTreeSet<&str>, context: Context) -> Vec<Unplaced> {
    let slugs = context.matcher.wanted();
    let unplaced = |Left { item, owner, reason }| {
        let owner: Option<Owner> = owner.or_else(|| signer(&item, &reason, graded));
        let has_nothing = owner.as_ref().is_some_and(|owner| !graded.contains(&*owner.name));
        let missed = reason.is_unsure(has_nothing);
        let problem = problem_of(&item, &reason, context).filter(|_| !has_nothing);
        let is_nothing = matches!(reason, Reason::NoProgram)
            && (owner.is_none() || problem.is_none() && !may_hold_code(&item.path));
        Unplaced {
            path: item.shown.display().to_string(),
            id: owner.as_ref().and_then(|owner| owner.id.clone()),
            author: owner.map(|owner| owner.name),
            reason: for_teacher(&reason, item.name.as_ref(), &slugs),
            for_author: for_author(&reason, item.name.as_ref(), &slugs),
            may_be: reason.may_be().filter(|_| !is_nothing).max(missed.then_some(MayBe::Answer)),
            problem: problem.map(String::from),
            missed,
        }
    };
    left.sort_by_cached_key(|file| file.item.shown.display().to_string());
    left.into_iter().map(unplaced).collect()
}

/// In a flat class, `ana_sum.py.txt` makes nobody an author, but it is Ana's if she is one.
fn signer(item: &Item, reason: &Reason, graded: &BTreeSet<&str>) -> Option<Owner> {
    let names = word_runs(item.stem()).into_iter().filter(|name| graded.contains(name));
    let longest = names.max_by_key(|name| name.len());
    longest.filter(|_| matches!(reason, Reason::NoProgram)).map(Owner::named)
}

/// The only problem that it can be for. What is in a folder or an archive may be for any.
fn problem_of<'a>(item: &Item, reason: &'a Reason, context: Context<'a>) -> Option<&'a str> {
    match reason {
        Reason::OtherProblem { named, .. } => Some(named),
        Reason::PassedOver { problem, .. } => Some(problem),
        _ if item.is_container() || item.kind == Kind::Link => None,
        _ => Some(context.matcher.of_file(&item.path).ok()??.slug),
    }
}
