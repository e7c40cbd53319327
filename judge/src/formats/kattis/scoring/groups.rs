//! Chooses the rules that a package is scored by, and gives the problem its groups.

use super::folder::{Folder, cannot_score};
use super::{current, legacy};
use crate::formats::kattis::metadata::Metadata;
use crate::model::{MAX_GROUPS, MAX_POINTS, Problem, Result, Scoring};

/// Groups that have no effect are left out.
pub fn add_groups(problem: &mut Problem, data: &Folder, metadata: &Metadata) -> Result<()> {
    let has_checker = problem.helpers().next().is_some();
    let is_legacy = metadata.legacy || metadata.is_draft && data.find(legacy::KEYS).is_some();
    let unread = if is_legacy { current::KEYS } else { legacy::KEYS };
    // An early draft had its settings in a map `scoring`, under other names and with other defaults.
    if let Some((folder, key)) = data.find(&[unread, &["scoring"]].concat()) {
        let what = format!("has `{key}`, a key of another version of the format");
        return Err(folder.refuse(key, &what));
    }
    let placed = match is_legacy {
        true => legacy::groups(data, metadata, has_checker)?,
        false => current::groups(data)?,
    };
    let needed: Vec<_> = placed.iter().flat_map(|(group, _)| group.needs.clone()).collect();
    for (group, cases) in placed {
        let name = &group.name;
        if group.points > MAX_POINTS || problem.groups.iter().any(|other| other.name == *name) {
            let why = format!("the group {name} has too many points, or another's name");
            return Err(cannot_score(&why));
        }
        let refuses_scores = has_checker && group.scoring == Scoring::PassFail;
        if group.points > 0.0 || needed.contains(name) || refuses_scores {
            problem.cases[cases].iter_mut().for_each(|case| case.groups.push(name.clone()));
            problem.groups.push(group);
        }
    }
    match problem.groups.len() {
        _ if problem.max_points().is_none() => Err(cannot_score("no case has any points")),
        ..=MAX_GROUPS => Ok(()),
        _ => Err(cannot_score(&format!("it has more than {MAX_GROUPS} groups"))),
    }
}
