//! Fills the cells of a gradebook, which may hold grades already.

use crate::model::Standing;
use crate::report::notes::Note;
use crate::report::terminal::show_points;
use crate::text::read_points;

/// What Canvas writes for a student who is excused, or was not given the assignment.
const EXEMPT: [&str; 2] = ["EX", "N/A"];
const KEPT: &str = "Kept as the roster has them; --replace-grades lowers those that have work";

pub struct Upload {
    pub text: String,
    /// What the teacher should know before using it.
    pub notes: Vec<Note>,
}

/// Remembers each grade that was there already, and differs from the judge's.
pub struct Cells {
    may_lower: bool,
    kept: Vec<String>,
    changed: Vec<String>,
}

/// How the judge's points become the site's.
#[derive(Clone, Copy)]
pub struct Scale {
    pub worth: f64,
    /// Absent if the site sets none.
    pub maximum: Option<f64>,
}

impl Cells {
    pub fn new(may_lower: bool) -> Self {
        Self { may_lower, kept: Vec::new(), changed: Vec::new() }
    }

    /// What an empty cell becomes, unscaled.
    pub fn shown(standing: &Standing) -> String {
        standing.points().map_or(String::new(), show_points)
    }

    pub fn fill(
        &mut self,
        cell: &mut String,
        standing: &Standing,
        scale: Scale,
        student: &str,
        column: &str,
    ) {
        let Some(grade) = standing.points().map(|points| scale.apply(points)) else { return };
        let (old, new) = (cell.trim(), show_points(grade));
        if matches!(old, "" | "-") {
            *cell = new;
            return;
        }
        let held = read_points(old);
        if EXEMPT.iter().any(|mark| old.eq_ignore_ascii_case(mark))
            || held.is_some_and(|held| show_points(held) == new)
        {
            return;
        }
        // A grade for no work was given by hand, and a 0 never replaces it.
        let may_lower = self.may_lower && *standing != Standing::NothingHandedIn;
        if may_lower || held.is_some_and(|held| held < grade) {
            self.changed.push(format!("{student}: {old} in {column} becomes {new}"));
            *cell = new;
        } else {
            self.kept.push(format!("{student}: {old} in {column}, where the judge gives {new}"));
        }
    }

    pub fn notes(self) -> Vec<Note> {
        vec![
            Note { title: KEPT, rows: self.kept },
            Note { title: "Changed grades", rows: self.changed },
        ]
    }
}

impl Scale {
    pub const NONE: Self = Self { worth: 0.0, maximum: None };

    fn apply(self, points: f64) -> f64 {
        match self.maximum.filter(|_| self.worth > 0.0) {
            None => points,
            // Moodle skips a grade above the maximum, where rounding could put it.
            Some(most) => (points / self.worth * most).min((most * 100.0 + 1e-6).floor() / 100.0),
        }
    }
}
