//! What becomes of one cell of a course site's roster, which may hold a grade already.

use crate::model::Standing;
use crate::report::terminal::show_points;
use crate::text::read_points;

/// What Canvas writes for a student who is excused, or was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];

/// How the judge's points become the site's.
#[derive(Clone, Copy)]
pub struct Scale {
    pub worth: f64,
    /// Absent if the site sets none.
    pub maximum: Option<f64>,
}

/// Each holds the judge's grade.
pub enum Change {
    Filled(String),
    Replaced(String),
    /// The cell keeps a grade that the judge's would lower.
    Declined(String),
}

/// Absent if the judge has nothing to add to what the cell `holds`.
pub fn change(holds: &str, standing: &Standing, scale: Scale, may_lower: bool) -> Option<Change> {
    let grade = scale.apply(standing.points()?);
    let (holds, shown) = (holds.trim(), show_points(grade));
    if matches!(holds, "" | "-") {
        return Some(Change::Filled(shown));
    }
    let held = read_points(holds);
    if EXEMPT.iter().any(|mark| holds.eq_ignore_ascii_case(mark))
        || held.is_some_and(|held| show_points(held) == shown)
    {
        return None;
    }
    // A grade for no work was given by hand, and a 0 never replaces it.
    let may_lower = may_lower && *standing != Standing::NothingHandedIn;
    Some(match may_lower || held.is_some_and(|held| held < grade) {
        true => Change::Replaced(shown),
        false => Change::Declined(shown),
    })
}

impl Scale {
    fn apply(self, points: f64) -> f64 {
        match self.maximum.filter(|_| self.worth > 0.0) {
            None => points,
            // Moodle skips a grade above the maximum, where rounding could put it.
            Some(most) => (points / self.worth * most).min((most * 100.0 + 1e-6).floor() / 100.0),
        }
    }
}
