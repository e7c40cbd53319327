//! Groups of cases, and what they are worth.

use serde::{Deserialize, Serialize};

use super::Description;

#[derive(Debug, Clone, Default)]
pub struct Group {
    pub name: String,
    pub points: f64,
    pub members: Members,
    pub scoring: Scoring,
    /// It gives no points unless every case of these groups passes, and of those that they need.
    pub needs: Vec<String>,
}

/// Which cases belong to a group.
#[derive(Debug, Clone, Default)]
pub enum Members {
    /// Those that name it.
    #[default]
    Listed,
    All,
    /// Those whose input meets this rule of the description's language.
    Meeting(Description),
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Scoring {
    /// The worst case decides for the whole group.
    #[default]
    All,
    /// As `All`, and a score from a checker or an interactor is that program's error.
    PassFail,
    /// The cases share the points equally.
    Each,
}

/// What a checker or an interactor gives an output that it accepts.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Score {
    Points(f64),
    /// Of what the case is worth, from 0 to 1.
    Share(f64),
}

impl Group {
    /// The rule as it was written.
    pub fn rule(&self) -> Option<&str> {
        if let Members::Meeting(rule) = &self.members { Some(rule.text.trim()) } else { None }
    }

    /// The names of all the groups that it needs, directly or not.
    pub fn all_needs<'a>(&'a self, groups: &'a [Self]) -> Vec<&'a str> {
        let (mut found, mut pending) = (Vec::new(), vec![self]);
        while let Some(next) = pending.pop() {
            for needed in groups.iter().filter(|it| next.needs.contains(&it.name)) {
                if !found.contains(&needed.name.as_str()) {
                    found.push(&needed.name);
                    pending.push(needed);
                }
            }
        }
        found
    }
}

/// Few enough to list on a screen or a page.
pub const MAX_GROUPS: usize = 100;
pub const MAX_POINTS: f64 = 1e9;

/// Without the noise that adding fractions leaves.
pub fn round_points(points: f64) -> f64 {
    (points * 1e6).round() / 1e6 + 0.0
}
