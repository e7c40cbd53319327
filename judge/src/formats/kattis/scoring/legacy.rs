//! Legacy scoring, in which a grader sums up each folder's verdicts and scores for the folder above.
//!
//! Each innermost folder becomes a group. Wherever one folder's verdict decides whether another's
//! points count, that becomes a `needs`. As in problemtools, a rejected folder still hands its score
//! up, and a submission that is rejected at the top has none.

use std::collections::BTreeSet;

use super::folder::{Folder, Placed, cannot_score};
use crate::formats::kattis::metadata::Metadata;
use crate::model::{Group, Result, Scoring, round_points};

pub const KEYS: &[&str] = &["accept_score", "reject_score", "on_reject", "range", "grader_flags"];

/// What a folder has from `testdata.yaml`, its own or one above it.
#[derive(Clone, Default)]
struct Settings {
    /// Whether it goes on after a rejection.
    continues: bool,
    flags: Vec<String>,
    accept_score: f64,
    /// The top of its `range`.
    most: Option<f64>,
}

/// When a folder is accepted. Groups are known by their places.
#[derive(Clone, Default)]
struct Condition {
    /// Every case of these groups passes.
    all: BTreeSet<usize>,
    /// Set if it takes more, which `needs` cannot say. These groups have no points then anyway.
    unsaid: Option<BTreeSet<usize>>,
}

struct Leaf<'a> {
    folder: &'a Folder,
    group: Group,
    needs: BTreeSet<usize>,
    /// How it scores, if our scoring agrees with that only when every case passes.
    oddity: Option<&'static str>,
}

struct Grader<'a> {
    leaves: Vec<Leaf<'a>>,
    /// Whether the checker gives every case's score, up to the `range`.
    has_scores: bool,
    /// In 2023-07, any checker may give a score in place of `accept_score`.
    may_have_scores: bool,
}

pub fn groups(data: &Folder, metadata: &Metadata, has_checker: bool) -> Result<Vec<Placed>> {
    let Metadata { yaml, has_scores, is_draft, .. } = metadata;
    for name in KEYS.iter().chain(&["objective"]) {
        for key in [format!("grading/{name}"), format!("scoring/{name}")] {
            if yaml.text(&key).is_some_and(|value| (*name, value) != ("objective", "max")) {
                return Err(yaml.locate(&key, cannot_score(&format!("problem.yaml sets `{key}`"))));
            }
        }
    }
    let may_have_scores = *has_scores || *is_draft && has_checker;
    let mut grader = Grader { leaves: Vec::new(), has_scores: *has_scores, may_have_scores };
    let defaults = Settings { accept_score: 1.0, ..Settings::default() };
    let accepted = grader.folder(data, &defaults)?;
    grader.require(0..grader.leaves.len(), &accepted)?;

    let total = round_points(grader.leaves.iter().map(|leaf| leaf.group.points).sum());
    if defaults.below(data)?.most.is_some_and(|most| total > most) {
        return Err(data.refuse("range", "is worth less than its groups together"));
    }
    (0..grader.leaves.len()).map(|place| grader.finish(place)).collect()
}

impl Settings {
    fn below(&self, folder: &Folder) -> Result<Self> {
        if folder.points("reject_score")?.is_some_and(|points| points > 0.0) {
            return Err(folder.refuse("reject_score", "gives points for a case that fails"));
        }
        let top =
            |range: Vec<String>| range.get(1)?.parse().ok().filter(|top: &f64| top.is_finite());
        Ok(Self {
            continues: match folder.setting("on_reject") {
                None => self.continues,
                Some("continue") => true,
                Some("break") => false,
                Some(_) => return Err(folder.refuse("on_reject", "must `break` or `continue`")),
            },
            flags: folder.words("grader_flags")?.unwrap_or(self.flags.clone()),
            accept_score: folder.points("accept_score")?.unwrap_or(self.accept_score),
            most: folder.words("range")?.map_or(self.most, top),
        })
    }

    fn has(&self, flag: &str) -> bool {
        self.flags.iter().any(|it| it == flag)
    }

    /// Of conflicting modes the last counts. The first of `modes` is the default.
    fn mode(&self, modes: &[&'static str]) -> &'static str {
        let last = self.flags.iter().rev().find_map(|flag| modes.iter().find(|mode| *mode == flag));
        last.unwrap_or(&modes[0])
    }

    fn aggregation(&self) -> &'static str {
        self.mode(&["sum", "avg", "min", "max"])
    }

    fn always_accepts(&self) -> bool {
        self.mode(&["worst_error", "no_errors", "first_error", "always_accept"]) == "always_accept"
    }
}

impl<'a> Grader<'a> {
    fn folder(&mut self, folder: &'a Folder, above: &Settings) -> Result<Condition> {
        let settings = above.below(folder)?;
        if folder.folders.is_empty() {
            return self.leaf(folder, &settings);
        }
        if folder.has_own_cases() {
            return Err(folder.refuse("", "has both cases and groups"));
        }
        let is_top = folder.path.iter().count() == 1;
        let skipped =
            usize::from(is_top && settings.has("ignore_sample") && folder.folders.len() > 1);
        let refuse_flags = |what: &str| Err(folder.refuse("grader_flags", what));
        if skipped > 0 && !settings.continues {
            return refuse_flags("ignores the samples, yet stops at one that fails");
        }
        let aggregation = settings.aggregation();
        if aggregation != "sum" && folder.folders.len() - skipped > 1 {
            return refuse_flags(&format!("gets the `{aggregation}` of its groups' scores"));
        }
        // Each inner folder's groups, and when it is accepted.
        let (mut parts, mut so_far) = (Vec::new(), Condition::default());
        for inner in &folder.folders[skipped..] {
            let first = self.leaves.len();
            let accepted = self.folder(inner, &settings)?;
            if !settings.continues {
                self.require(first..self.leaves.len(), &so_far)?;
            }
            so_far.add(&accepted);
            parts.push((first..self.leaves.len(), accepted));
        }
        let is_sure = |it: &Condition| it.all.is_empty() && it.unsaid.is_none();
        Ok(match settings.has("accept_if_any_accepted") {
            _ if settings.always_accepts() => Condition::default(),
            false => so_far,
            // It stops at the first rejection, so the first part decides.
            true if !settings.continues || parts.len() == 1 => parts.swap_remove(0).1,
            true if parts.iter().any(|(_, it)| is_sure(it)) => Condition::default(),
            true => {
                let pointless = parts.iter().flat_map(|(places, it)| {
                    places.clone().filter(|&place| self.depends(place, it))
                });
                Condition { unsaid: Some(pointless.collect()), ..Condition::default() }
            }
        })
    }

    fn leaf(&mut self, folder: &'a Folder, settings: &Settings) -> Result<Condition> {
        let (place, count) = (self.leaves.len(), folder.cases.len());
        let aggregation = if count == 1 { "min" } else { settings.aggregation() };
        let unlimited =
            || folder.refuse("range", "has no `range` that limits the checker's scores");
        let points = match aggregation {
            _ if self.has_scores => settings.most.ok_or_else(unlimited)?.max(0.0),
            "sum" => round_points(settings.accept_score * count as f64),
            _ => round_points(settings.accept_score),
        };
        if self.may_have_scores && points > 0.0 && ["avg", "max"].contains(&aggregation) {
            let what = format!("gets the `{aggregation}` of the checker's scores");
            return Err(folder.refuse("grader_flags", &what));
        }
        let (scoring, oddity) = match aggregation {
            "min" => (Scoring::All, None),
            "max" => (Scoring::Each, Some("gets the highest of its cases' scores")),
            _ if settings.continues => (Scoring::Each, None),
            _ => (Scoring::Each, Some("scores only the cases before the first that fails")),
        };
        let group = Group { name: folder.name(), points, scoring, ..Group::default() };
        self.leaves.push(Leaf { folder, group, needs: BTreeSet::new(), oddity });
        let own = BTreeSet::from([place]);
        Ok(match settings.has("accept_if_any_accepted") && count > 1 {
            _ if settings.always_accepts() => Condition::default(),
            true => Condition { unsaid: Some(own), ..Condition::default() },
            false => Condition { all: own, unsaid: None },
        })
    }

    /// Whether the group at `place` already has no points where `condition` fails.
    fn depends(&self, place: usize, condition: &Condition) -> bool {
        let Leaf { group, needs, .. } = &self.leaves[place];
        let is_needed =
            |it: &usize| needs.contains(it) || *it == place && group.scoring == Scoring::All;
        group.points == 0.0
            || condition.all.iter().all(is_needed)
                && condition.unsaid.iter().all(|it| it.contains(&place))
    }

    /// Has the groups at `places` give points only where `condition` holds.
    fn require(&mut self, places: std::ops::Range<usize>, condition: &Condition) -> Result<()> {
        for place in places {
            self.leaves[place].needs.extend(&condition.all);
            if !self.depends(place, condition) {
                let folder = self.leaves[place].folder;
                return Err(folder.refuse("", "has points only if some other case is accepted"));
            }
        }
        Ok(())
    }

    fn finish(&self, place: usize) -> Result<Placed> {
        let Leaf { folder, group, needs, oddity } = &self.leaves[place];
        let (mut group, is_whole) = (group.clone(), needs.contains(&place));
        if let Some(oddity) = oddity.filter(|_| !is_whole && group.points > 0.0) {
            return Err(folder.refuse("grader_flags", oddity));
        }
        if is_whole && !self.may_have_scores {
            group.scoring = Scoring::All;
        }
        let has_effect =
            |&&it: &&usize| group.points > 0.0 && (it != place || group.scoring == Scoring::Each);
        let needs =
            needs.iter().filter(has_effect).map(|&it| self.leaves[it].group.name.clone()).collect();
        Ok((Group { needs, ..group }, folder.cases.clone()))
    }
}

impl Condition {
    /// Makes it hold only if `other` does too.
    fn add(&mut self, other: &Self) {
        self.all.extend(&other.all);
        self.unsaid = match (self.unsaid.take(), &other.unsaid) {
            (Some(own), Some(others)) => Some(&own & others),
            (own, others) => own.or(others.clone()),
        };
    }
}
