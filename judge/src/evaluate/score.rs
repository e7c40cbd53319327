//! Reads the score that a checker or an interactor gives. An `Err` says what is wrong with it.

use crate::model::{MAX_POINTS, Score};

const QUITPI: &str =
    "its score with `quitpi`, which only a scorer of Polygon's can read; use `quitp`";

/// From the texts of `score.txt` and `score_multiplier.txt`.
pub(super) fn kattis(
    points: Option<String>,
    share: Option<String>,
) -> Option<Result<Score, String>> {
    match (points, share) {
        (Some(_), Some(_)) => Some(Err("both score.txt and score_multiplier.txt".into())),
        (Some(points), None) => Some(up_to(MAX_POINTS, &points).map(Score::Points)),
        (None, share) => Some(up_to(1.0, &share?).map(Score::Share)),
    }
}

/// testlib has no file for a score. `quitp(x)` exits with 7, and `_pc(n)` with `n` or `50 + n`. Those
/// codes have other meanings too, so only the line that it prints with them tells.
pub(super) fn testlib(code: i32, stderr: &str) -> Option<Result<Score, String>> {
    // What follows that line may quote the candidate.
    let verdicts = ["ok ", "wrong ", "FAIL ", "unexpected eof ", "points ", "partially correct ("];
    let line = stderr.lines().find(|line| verdicts.iter().any(|it| line.starts_with(it)))?;
    if let Some(rest) = line.strip_prefix("points ").filter(|_| code == 7) {
        return Some(match rest.split_whitespace().next()? {
            info if info.starts_with("points_info=") => Err(QUITPI.into()),
            points => up_to(MAX_POINTS, points).map(Score::Points),
        });
    }
    let (percent, _) = line.strip_prefix("partially correct (")?.split_once(')')?;
    let is_its_code = percent.parse().is_ok_and(|it: i32| it == code || it == code - 50);
    let too_large = |_| {
        format!(
            "`_pc({percent})`, but `_pc` is in percent here; halve a score that is out of 200, as for CMS"
        )
    };
    is_its_code.then(|| up_to(100.0, percent).map(|it| Score::Share(it / 100.0)).map_err(too_large))
}

fn up_to(most: f64, text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|it| (0.0..=most).contains(it));
    number
        .ok_or_else(|| format!("the score `{}`, which is no number from 0 to {most}", text.trim()))
}
