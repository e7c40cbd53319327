//! Finds students by their ids, names and teams.

use std::collections::{BTreeSet, HashMap};

use super::names::{rotations, spelling, squeeze};
use crate::model::Student;
use crate::text::is_number;

/// Places in `Roster::students`.
pub type Students = BTreeSet<usize>;

pub struct Index(HashMap<Key, Students>);

#[derive(PartialEq, Eq, Hash)]
enum Key {
    Id(String),
    OtherId(String),
    /// Without the leading zeros, which a spreadsheet drops.
    Number(String),
    Spelling(String),
    Squeezed(String),
    GitHub(String),
    Team(String),
    /// Moodle leaves some punctuation out of a file's name.
    SqueezedTeam(String),
}

impl Index {
    pub fn new(students: &[Student]) -> Self {
        let mut index: HashMap<_, Students> = HashMap::new();
        for (place, student) in students.iter().enumerate() {
            let Student { id, name, other_ids, github_login, team, .. } = student;
            let mut keys = vec![
                Key::Id(fold_id(id)),
                Key::Spelling(spelling(name)),
                Key::GitHub(fold_id(github_login)),
                Key::Team(team.replace('_', " ")),
                Key::SqueezedTeam(squeeze(team)),
            ];
            keys.extend(rotations(name).into_iter().map(Key::Squeezed));
            for id in other_ids.iter().chain([id]).map(|id| fold_id(id)) {
                keys.extend(id.split_once('@').map(|(login, _)| Key::OtherId(login.into())));
                keys.extend(number(&id));
                keys.push(Key::OtherId(id));
            }
            for key in keys {
                index.entry(key).or_default().insert(place);
            }
        }
        let names = [Key::Spelling, Key::Squeezed, Key::Team, Key::SqueezedTeam];
        for kind in names.into_iter().chain([Key::Id, Key::OtherId, Key::GitHub]) {
            index.remove(&kind(String::new()));
        }
        Self(index)
    }

    pub fn knows(&self, name: &str) -> bool {
        !self.0.is_empty() && !self.with_id_or_name(name).is_empty()
    }

    /// The places of the students whom an author of this name may be.
    pub fn fitting(&self, author: &str) -> Students {
        let by_repository = self.with_repository(author).unwrap_or_default().1;
        &self.with_id_or_name(author) | &by_repository
    }

    pub(super) fn with_id_or_name(&self, name: &str) -> Students {
        &self.with_id(name) | &self.with_name(name)
    }

    pub(super) fn with_id(&self, id: &str) -> Students {
        let id = fold_id(id);
        self.first_of(
            [Key::Id(id.clone()), Key::OtherId(id.clone())].into_iter().chain(number(&id)),
        )
    }

    pub(super) fn with_name(&self, name: &str) -> Students {
        self.first_of([Key::Spelling(spelling(name)), Key::Squeezed(squeeze(name))])
    }

    pub(super) fn in_team(&self, team: &str) -> Students {
        self.first_of([Key::Team(team.into()), Key::SqueezedTeam(squeeze(team))])
    }

    /// GitHub Classroom calls a repository `hw3-<login>`. Gives the part before the longest login
    /// that fits, and who has that login.
    pub(super) fn with_repository<'a>(&self, name: &'a str) -> Option<(&'a str, Students)> {
        name.match_indices('-').find_map(|(at, _)| {
            let students = self.0.get(&Key::GitHub(fold_id(&name[at + 1..])))?;
            Some((&name[..at], students.clone()))
        })
    }

    /// A looser key is tried only where the stricter ones find nobody.
    fn first_of(&self, keys: impl IntoIterator<Item = Key>) -> Students {
        keys.into_iter().find_map(|key| self.0.get(&key)).cloned().unwrap_or_default()
    }
}

/// Brightspace puts a `#` before an id, and people an apostrophe, to keep it text.
fn fold_id(id: &str) -> String {
    id.trim_start_matches(['#', '\'']).to_lowercase()
}

fn number(id: &str) -> Option<Key> {
    is_number(id).then(|| Key::Number(id.trim_start_matches('0').into()))
}
