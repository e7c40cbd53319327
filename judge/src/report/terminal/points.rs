//! Points and scores in words.

use super::style::{pad, widest};
use crate::model::{GroupReport, Points, Submission, Verdict};
use crate::text::printable;

/// To two decimals.
pub fn show_points(points: f64) -> String {
    ((points * 100.0).round() / 100.0).to_string()
}

/// To one decimal. Rounding never makes it 100.
pub fn show_score(score: f64) -> String {
    let rounded = (score * 10.0).round() / 10.0;
    (if score < 100.0 { rounded.min(99.9) } else { rounded }).to_string()
}

/// `30/50` with groups, and the score without. One that was not judged has neither.
pub fn show_result(submission: &Submission) -> String {
    match &submission.run.points {
        _ if submission.run.verdict == Verdict::JudgeError => "?".into(),
        Some(own) => format!("{}/{}", show_points(own.points), show_points(own.max_points)),
        None => show_score(submission.score),
    }
}

/// `30 of 100`. Rounding never makes them equal.
pub fn out_of(points: f64, most: f64) -> String {
    let is_near = points < most && show_points(points) == show_points(most);
    let earned = if is_near { points.to_string() } else { show_points(points) };
    format!("{earned} of {}", show_points(most))
}

/// For each group, its verdict and a line with its name and its points.
pub fn group_rows(points: &Points) -> Vec<(Verdict, String)> {
    let width = widest(points.groups.iter().map(|group| printable(&group.name))).min(40);
    let digits = widest(points.groups.iter().map(|group| show_points(group.points)));
    let row = |GroupReport { name, points, max_points, verdict }: &GroupReport| {
        let (name, indent) = (pad(&printable(name), width), digits - show_points(*points).len());
        (*verdict, format!("{name}  {:indent$}{}", "", out_of(*points, *max_points)))
    };
    points.groups.iter().map(row).collect()
}
