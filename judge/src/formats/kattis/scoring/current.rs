//! Scoring since 2023-07: `max_score`, `score_aggregation` and `require_pass`.

use std::path::Path;

use super::folder::{Folder, Placed};
use crate::model::{Group, Result, Scoring};

pub const KEYS: &[&str] = &["max_score", "score_aggregation", "require_pass"];

pub fn groups(data: &Folder) -> Result<Vec<Placed>> {
    let find = |path: &str| data.folders.iter().find(|folder| folder.path == Path::new(path));
    let secret = find("data/secret").ok_or_else(|| data.refuse("", "has no secret case"))?;
    let most = secret.points("max_score")?.unwrap_or(100.0);
    let whole = scoring(secret, Scoring::Each)?;
    let has_groups = secret.folders.iter().any(|folder| folder.settings.is_some());
    let parts: Vec<_> = match whole {
        _ if !has_groups => vec![secret],
        _ if secret.has_own_cases() => return Err(secret.refuse("", "has both cases and groups")),
        Scoring::PassFail => vec![secret],
        Scoring::All if secret.folders.len() > 1 => {
            return Err(secret.refuse("score_aggregation", "gets the lowest of its groups' scores"));
        }
        _ => secret.folders.iter().collect(),
    };
    // 2023-07 allowed them, each with points of its own.
    let mut inner = secret.folders.iter().flat_map(|group| &group.folders);
    if let Some((nested, key)) = inner.find_map(|folder| folder.find(KEYS)) {
        return Err(nested.refuse(key, "is a group inside a group"));
    }
    let sample = find("data/sample");
    let known: Vec<_> = sample.into_iter().chain(parts.iter().copied()).collect();
    let worthless = |sample: &Folder| Group { name: sample.name(), ..Group::default() };
    let mut placed = Vec::from_iter(sample.map(|sample| (worthless(sample), sample.cases.clone())));
    for folder in parts {
        let (name, needs) = (folder.name(), needs(secret, &known)?);
        let mut group = Group { name, points: most, scoring: whole, needs, ..Group::default() };
        if folder.path != secret.path {
            let unbounded = || folder.refuse("", "has no `max_score`");
            group.points = folder.points("max_score")?.ok_or_else(unbounded)?;
            group.scoring = scoring(folder, Scoring::PassFail)?;
            group.needs.extend(self::needs(folder, &known)?);
        }
        placed.push((group, folder.cases.clone()));
    }
    match placed.iter().map(|(group, _)| group.points).sum::<f64>() > most {
        true => Err(secret.refuse("max_score", "is worth less than its groups together")),
        false => Ok(placed),
    }
}

/// The names of the groups that its `require_pass` lists.
fn needs(folder: &Folder, groups: &[&Folder]) -> Result<Vec<String>> {
    let mut needs = Vec::new();
    for name in folder.words("require_pass")?.unwrap_or_default() {
        let unknown = format!("needs `{name}`, which is no group");
        match groups.iter().find(|group| group.path == Path::new("data").join(&name)) {
            Some(needed) => needs.push(needed.name()),
            None if name == "sample" => {}
            None => return Err(folder.refuse("require_pass", &unknown)),
        }
    }
    Ok(needs)
}

fn scoring(folder: &Folder, default: Scoring) -> Result<Scoring> {
    let unknown = "has an aggregation other than pass-fail, sum and min";
    match folder.setting("score_aggregation") {
        None => Ok(default),
        Some("pass-fail") => Ok(Scoring::PassFail),
        Some("sum") => Ok(Scoring::Each),
        Some("min") => Ok(Scoring::All),
        Some(_) => Err(folder.refuse("score_aggregation", unknown)),
    }
}
